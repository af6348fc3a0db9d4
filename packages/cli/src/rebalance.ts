import { setTimeout as sleep } from 'node:timers/promises';
import { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import type { Gateway } from '@karma-rpa/rpc/registry';
import type { Operator } from './operator.ts';

const TOLERANCE = 0.1;
const MAX_ROUNDS = 10;
/** Longer than it takes a machine to reconnect and its gateway to report it. */
const SETTLE_MS = 4000;
const MAX_SETTLE_CHECKS = 30;

const counts = (gateways: Gateway[]): string => gateways.map(({ connections }) => connections).join(' ');

/**
 * Has the gateways move their surplus away. The load balancer sends some of those machines straight back, so
 * it takes rounds. Resolves with whether every gateway ended within a tenth of the mean.
 */
export async function rebalance(operator: Operator, say: (line: string) => void): Promise<boolean> {
  const list = async (): Promise<Gateway[]> =>
    (await operator.registry.listGateways({})).gateways.filter(({ draining }) => !draining);

  /** Also outwaits a renewal of every lease, since the counts come with those. */
  async function settled(): Promise<Gateway[]> {
    let gateways: Gateway[] = [];
    for (let check = 0, before; check < MAX_SETTLE_CHECKS && before !== counts(gateways); check++) {
      before = counts(gateways);
      await sleep(SETTLE_MS);
      gateways = await list();
    }
    return gateways;
  }

  for (let round = 0, gateways = await list(); ; round++, gateways = await settled()) {
    say(`Machines per gateway: ${counts(gateways)}`);
    const mean = gateways.reduce((sum, { connections }) => sum + connections, 0) / gateways.length;
    const even = gateways.every(
      ({ connections }) => Math.abs(connections - mean) <= Math.max(1, mean * TOLERANCE),
    );
    if (even || round === MAX_ROUNDS) {
      say(
        even
          ? 'The gateways are even.'
          : 'Still uneven: machines are busy, or the load balancer sends them back.',
      );
      return even;
    }
    // It tells the others through Redis. Without Redis, the rounds reach them one by one.
    const fullest = gateways.reduce((a, b) => (b.connections > a.connections ? b : a));
    const gateway = operator.dial(fullest.grpcAddress).calls(GatewayServiceService);
    await gateway.rebalance({ maxConnections: Math.round(mean), gatewayIds: gateways.map(({ id }) => id) });
  }
}
