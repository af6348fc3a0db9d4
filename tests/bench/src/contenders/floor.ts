import { randomUUID } from 'node:crypto';
import type { Identity } from '../actors/machine.ts';
import type { RelayApi } from '../actors/relay.ts';
import { startActor, type Actor } from '../processes/actor.ts';
import { withCaller, type Bench, type JobContender } from '../rounds.ts';
import { startFleet } from './karma.ts';

export async function startBareServer(
  bench: Bench,
  machines: number,
): Promise<{ server: Actor<RelayApi>; identities: Identity[] }> {
  const server = startActor<RelayApi>(bench, 'relay', 'server');
  const url = await server.call('listenForMachines');
  return { server, identities: Array.from({ length: machines }, () => ({ url, clientId: randomUUID() })) };
}

export async function startFloor(bench: Bench): Promise<JobContender> {
  const { server, identities } = await startBareServer(bench, bench.sizes.workers);
  const processes = [server, await startFleet(bench, identities)];
  const clientIds = identities.map(({ clientId }) => clientId);
  const to = { address: await server.call('listenForCallers'), apiKey: 'none', clientIds };
  return withCaller(bench, { name: 'Floor, no storage', processes, isOurs: false }, { via: 'unary', to });
}
