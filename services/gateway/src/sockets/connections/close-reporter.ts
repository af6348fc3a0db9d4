import type { Calls } from '@karma-rpa/rpc';
import type { ClosedConnection, MachineServiceService } from '@karma-rpa/rpc/registry';

const MAX_PER_CALL = 2000;

/** Tells the registry of closed connections: at once if it can, and otherwise with each renewal of the lease. */
export class CloseReporter {
  private readonly unreported = new Map<string, ClosedConnection>();
  private flushing?: Promise<void>;

  constructor(
    private readonly registry: Calls<MachineServiceService>,
    private readonly gatewayId: string,
  ) {}

  get isEmpty(): boolean {
    return this.unreported.size === 0;
  }

  add(closed: ClosedConnection): void {
    const id = closed.last!.connectionId;
    if (!this.unreported.has(id)) this.unreported.set(id, closed);
    void this.flush();
  }

  flush(): Promise<void> {
    this.flushing ??= this.report()
      .catch(() => undefined)
      .finally(() => (this.flushing = undefined));
    return this.flushing;
  }

  private async report(): Promise<void> {
    await new Promise(setImmediate);
    while (!this.isEmpty) {
      const connections = [...this.unreported.values()].slice(0, MAX_PER_CALL);
      await this.registry.closeConnections({ gatewayId: this.gatewayId, connections }, { timeoutMs: 2500 });
      for (const { last } of connections) this.unreported.delete(last!.connectionId);
    }
  }
}
