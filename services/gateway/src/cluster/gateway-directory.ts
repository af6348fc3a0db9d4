import { setTimeout as sleep } from 'node:timers/promises';
import type { Calls } from '@karma-rpa/rpc';
import type { ClusterServiceService, Gateway } from '@karma-rpa/rpc/registry';

const MIN_REFRESH_INTERVAL_MS = 100;
/** Long, because after an outage of Postgres live gateways are missing from the list for a moment. */
const FORGET_AFTER_MS = 600_000;

/** The other gateways. A name from a session id is looked up here, and never used as an address. */
export class GatewayDirectory {
  /** Until then, a poll for another gateway would be told that its session is unknown, which closes it. */
  isListed = false;
  private readonly known = new Map<string, { gateway: Gateway; listedAt: number }>();
  private nextRefresh?: Promise<void>;

  constructor(private readonly registry: Calls<ClusterServiceService>) {}

  async find(id: string): Promise<Gateway | undefined> {
    if (!this.known.has(id)) await this.refreshSoon();
    return this.known.get(id)?.gateway;
  }

  async refresh(): Promise<void> {
    const { gateways } = await this.registry.listGateways({}, { timeoutMs: 2000 });
    this.isListed = true;
    const now = performance.now();
    for (const gateway of gateways) this.known.set(gateway.id, { gateway, listedAt: now });
    for (const [id, { listedAt }] of this.known) if (now - listedAt > FORGET_AFTER_MS) this.known.delete(id);
  }

  /** Made-up session ids, however many, share one call to the registry. */
  private refreshSoon(): Promise<void> {
    this.nextRefresh ??= sleep(MIN_REFRESH_INTERVAL_MS)
      .then(() => {
        this.nextRefresh = undefined;
        return this.refresh();
      })
      .catch(() => undefined);
    return this.nextRefresh;
  }
}
