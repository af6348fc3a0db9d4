import { Peer, type Security } from '@karma-rpa/rpc';
import { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import { LRUCache } from 'lru-cache';
import type { Connection } from './store.ts';

const IDLE_CHANNEL_MS = 60_000;
const TRANSIT_MS = 500;

/** Asks the gateway that holds a connection whether its machine is alive. */
export class Prober {
  /** By id, since a new gateway at an old address must not inherit a channel's back-off. */
  private readonly gateways: LRUCache<string, Peer, string>;

  constructor(
    security: Security,
    private readonly timeoutMs: number,
  ) {
    this.gateways = new LRUCache({
      ttl: IDLE_CHANNEL_MS + timeoutMs,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      memoMethod: (_id, _stale, { context: address }) => new Peer(address, security),
      dispose: (peer) => peer.close(),
    });
  }

  /** A gateway that cannot be reached counts as a connection that does not answer. */
  async answers({ id, gatewayId, gatewayAddress }: Connection): Promise<boolean> {
    if (!gatewayAddress) return false;
    const { timeoutMs } = this;
    const { probe } = this.gateways.memo(gatewayId, { context: gatewayAddress }).calls(GatewayServiceService);
    const asked = probe({ connectionId: id, timeoutMs }, { timeoutMs: timeoutMs + TRANSIT_MS });
    return (await asked.catch(() => undefined))?.answered === true;
  }
}
