import type { RebalanceRequest } from '@karma-rpa/rpc/gateway';
import type { CloseOrder } from '@karma-rpa/rpc/registry';
import type { Logger } from '@karma-rpa/runtime';
import { connectRedis, connectRedisSubscriber } from '@karma-rpa/runtime/redis';
import { createAdapter } from '@socket.io/redis-adapter';
import type { Server } from 'socket.io';
import type { Connections } from './connections/connections.ts';
import { findSession, sendPacket } from './connections/engine-io.ts';
import type { Rebalancer } from './connections/rebalancer.ts';

interface Payloads {
  /** They were revoked, reissued, deleted or superseded. Each renewal of a gateway's lease repeats it. */
  closeConnections: CloseOrder[];
  /** The gateway that forwards these sessions is stopping, and repeats this until they are gone. */
  detachSessions: string[];
  /** How many machines a gateway may keep. The operator's command repeats it until the gateways are even. */
  rebalance: RebalanceRequest;
}

export function redisAdapter(url: string, log: Logger): ReturnType<typeof createAdapter> {
  const redis = connectRedis(url, log);
  // The adapter never handles a failed publish, which would end the process.
  const publisher = {
    publish: (channel: string, message: string | Buffer) => redis.publish(channel, message).catch(() => 0),
    on: redis.on.bind(redis),
    off: redis.off.bind(redis),
    listenerCount: redis.listenerCount.bind(redis),
  };
  return createAdapter(publisher, connectRedisSubscriber(url, log), { key: 'karma:gateway' });
}

/**
 * What concerns sockets on any gateway, and travels through the Redis adapter. None is acked, because the adapter's
 * acks wait for every gateway, frozen ones too. So a notice may be lost, and must do no harm twice.
 */
export class Notices {
  readonly handlers: { [Name in keyof Payloads]: (payload: Payloads[Name]) => void };

  constructor(
    private readonly io: Server,
    connections: Connections,
    rebalancer: Rebalancer,
    gatewayId: string,
  ) {
    function detach(sessionId: string): void {
      const session = findSession(io, sessionId);
      const connection = connections.ofSession(sessionId);
      // Ending a long poll is enough: the next one takes another path.
      if (session?.transport.name === 'polling') sendPacket(session, 'noop');
      else if (connection) rebalancer.add(connection);
      else session?.close();
    }

    this.handlers = {
      closeConnections: (orders) => orders.forEach((order) => connections.applyCloseOrder(order)),
      detachSessions: (sessionIds) => sessionIds.forEach(detach),
      rebalance: ({ maxConnections, gatewayIds }) =>
        gatewayIds.includes(gatewayId) && rebalancer.keepAtMost(maxConnections),
    };
    for (const [name, handler] of Object.entries(this.handlers)) io.on(name, handler);
  }

  /** To every gateway. This one needs no Redis to hear it. */
  send<Name extends keyof Payloads>(name: Name, payload: Payloads[Name]): void {
    this.io.serverSideEmit<string>(name, payload);
    this.handlers[name](payload);
  }
}
