import { Peer, type Calls, type Security } from '@karma-rpa/rpc';
import { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import type { Connection } from './store.ts';

const IDLE_CHANNEL_MS = 60_000;
const TRANSIT_MS = 500;

/** Asks the gateway that holds a connection whether its machine is alive. */
export class Prober {
  private readonly channels = new Map<
    string,
    { calls: Calls<GatewayServiceService>; idle: NodeJS.Timeout }
  >();

  constructor(
    private readonly security: Security,
    private readonly probeTimeoutMs: number,
  ) {}

  /** A gateway that cannot be reached counts as a connection that does not answer. */
  async answers(connection: Connection): Promise<boolean> {
    const request = { connectionId: connection.id, timeoutMs: this.probeTimeoutMs };
    const response = await this.gatewayOf(connection)
      ?.probe(request, { timeoutMs: this.probeTimeoutMs + TRANSIT_MS })
      .catch(() => undefined);
    return response?.answered === true;
  }

  private gatewayOf({ gatewayId, gatewayAddress }: Connection): Calls<GatewayServiceService> | undefined {
    if (!gatewayAddress) return undefined;
    let channel = this.channels.get(gatewayId);
    if (!channel) {
      const peer = new Peer(gatewayAddress, this.security);
      const idle = setTimeout(() => {
        this.channels.delete(gatewayId);
        peer.close();
      }, IDLE_CHANNEL_MS + this.probeTimeoutMs);
      channel = { calls: peer.calls(GatewayServiceService), idle };
      this.channels.set(gatewayId, channel);
    }
    channel.idle.refresh();
    return channel.calls;
  }
}
