import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { LIMITS } from '@karma-rpa/protocol';
import { Api, TestStack } from '@karma-rpa/testkit';
import type { FleetApi } from '../actors/fleet.ts';
import type { Identity } from '../actors/machine.ts';
import type { Dispatch } from '../actors/ways.ts';
import { startActor, type Actor } from '../processes/actor.ts';
import type { Process } from '../processes/usage.ts';
import type { Bench } from '../rounds.ts';

/** A temporary stack with one replica of each service, and every setting as shipped. */
export interface Site {
  stack: TestStack;
  workspaceId: string;
  api: Api;
  /** Its services and stores. */
  processes: Process[];
}

/** With machines that take jobs, whose process is among its own. */
export interface WorkingSite extends Site {
  fleet: Actor<FleetApi>;
  dispatch: Dispatch;
}

export async function startSite({ scope, probes, say }: Bench, gateways = 1): Promise<Site> {
  const starting = TestStack.start({ gateways, notifiers: 1, env: probes.env, say });
  scope.defer(() => starting.then((stack) => stack.dispose()).catch(() => undefined));
  const stack = await starting;
  const { dispatchers, registries, notifiers, postgres, redis, state } = stack;
  const processes = [...dispatchers, ...stack.gateways, ...registries, ...notifiers, postgres!, redis!].map(
    ({ program, pid }) => ({ name: program.name.replace(/-\d+$/, ''), pid: pid! }),
  );
  return { stack, workspaceId: state.workspaceId!, api: new Api(stack.url, state.apiKey), processes };
}

/** Enrolled clients, spread over the gateways. Their limits are checked like any other, and never reached. */
export async function seedClients(
  { stack, workspaceId }: Site,
  name: string,
  count: number,
): Promise<Identity[]> {
  const identities = Array.from({ length: count }, (_, index) => ({
    url: stack.gateways[index % stack.gateways.length]!.url,
    clientId: randomUUID(),
    credential: `karma_cred_${randomBytes(32).toString('base64url')}`,
  }));
  await stack.sql(
    `INSERT INTO registry.clients
       (id, workspace_id, name, status, credential_id, credential_hash, max_concurrent_jobs, max_jobs_per_hour)
     SELECT id, $1, $2 || ' ' || lpad(place::text, 6, '0'), 'active', gen_random_uuid(), hash, $3, $4
     FROM unnest($5::uuid[], $6::text[]) WITH ORDINALITY AS client (id, hash, place)`,
    [
      ...[workspaceId, name, LIMITS.concurrentJobs, LIMITS.jobsPerHour],
      identities.map(({ clientId }) => clientId),
      identities.map(({ credential }) => createHash('sha256').update(credential).digest('hex')),
    ],
  );
  return identities;
}

export async function startFleet(bench: Bench, identities: Identity[], overMs = 0): Promise<Actor<FleetApi>> {
  const fleet = startActor<FleetApi>(bench, 'fleet', 'machines');
  await fleet.call('connect', identities, overMs);
  return fleet;
}

export async function startWorkingSite(bench: Bench, gateways = 1): Promise<WorkingSite> {
  const site = await startSite(bench, gateways);
  const { stack } = site;
  const identities = await seedClients(site, 'Busy', bench.sizes.workers);
  const fleet = await startFleet(bench, identities);
  const clientIds = identities.map(({ clientId }) => clientId);
  const dispatch = { address: stack.dispatchers[0]!.grpc, apiKey: stack.state.apiKey!, clientIds };
  return { ...site, processes: [...site.processes, fleet], fleet, dispatch };
}

export async function patchWorkers({ api, dispatch }: WorkingSite, change: object): Promise<void> {
  await Promise.all(dispatch.clientIds.map((id) => api.ok('PATCH', `/clients/${id}`, change)));
}

export async function countRows({ stack }: Site, from: string): Promise<number> {
  const [row] = await stack.sql<{ count: number }>(`SELECT count(*)::integer FROM ${from}`);
  return row!.count;
}
