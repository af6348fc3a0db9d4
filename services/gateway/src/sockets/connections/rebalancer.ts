import type { Connection } from './connection.ts';
import type { Connections } from './connections.ts';
import type { Lease } from './lease.ts';

export const REBALANCE_TICK_MS = 50;
const HOLD_MS = 3000;

/**
 * A machine whose jobs overlap is never idle. So while it is leaving, its new offers are held back for 3 s in
 * every 6, which lets short jobs run out, and keeps any offer well within the 10 s that dispatch waits.
 */
export function isHoldingOffers({ leavingSince }: Connection): boolean {
  return leavingSince !== undefined && (performance.now() - leavingSince) % (2 * HOLD_MS) < HOLD_MS;
}

/**
 * Sends machines to other gateways at a measured pace, each only when it is idle: a client that reconnects by
 * hand would report a running job on its old socket, and the result would be lost.
 */
export class Rebalancer {
  private readonly waiting = new Set<Connection>();
  private readonly leaving = new Set<Connection>();
  private allowance = 0;

  constructor(
    private readonly connections: Connections,
    private readonly lease: Lease,
    private readonly movesPerSecond: number,
  ) {}

  /** The machines whose turn has come, and which are still busy. */
  get stillBusy(): Connection[] {
    return [...this.leaving];
  }

  add(connection: Connection): void {
    if (connection.phase === 'open' && !this.leaving.has(connection)) this.waiting.add(connection);
  }

  /** Picks the machines beyond that number to leave, idle ones first. */
  keepAtMost(count: number): void {
    const staying = [...this.connections.all()].filter(
      (connection) =>
        connection.phase === 'open' && !this.waiting.has(connection) && !this.leaving.has(connection),
    );
    staying.sort((a, b) => Number(b.isIdle) - Number(a.isIdle));
    for (const connection of staying.slice(0, Math.max(0, staying.length - count))) this.add(connection);
  }

  runOnce(): void {
    // Without the registry, a machine that we close could not come back.
    if (!this.lease.isCurrent) return;
    this.allowance = (this.allowance % 1) + (this.movesPerSecond * REBALANCE_TICK_MS) / 1000;
    for (const connection of this.waiting) {
      if (this.allowance < 1) break;
      this.allowance--;
      this.waiting.delete(connection);
      this.leaving.add(connection);
      connection.leavingSince = performance.now();
    }
    for (const connection of this.leaving) {
      if (connection.phase === 'open' && connection.isIdle) this.connections.move(connection);
      if (connection.phase === 'closed') this.leaving.delete(connection);
    }
  }
}
