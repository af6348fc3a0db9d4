import type { Handlers } from '@karma-rpa/rpc';
import type { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import type { Connections } from '../sockets/connections/connections.ts';
import { probe } from '../sockets/connections/probe.ts';
import type { Notices } from '../sockets/notices.ts';

/** What the registry, other gateways and the operator ask of this gateway. */
export function clusterHandlers(connections: Connections, notices: Notices): Handlers<GatewayServiceService> {
  return {
    probe: async ({ connectionId, timeoutMs }) => ({
      answered: await probe(connections.get(connectionId), timeoutMs),
    }),
    async detach({ sessionIds }) {
      notices.handlers.detachSessions(sessionIds);
      return {};
    },
    async rebalance(request) {
      notices.send('rebalance', request);
      return {};
    },
  };
}
