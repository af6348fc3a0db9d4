import type { Pool, Tally } from '@karma-rpa/rpc/fleet';
import type { Backends, Decoded } from '../../backends.ts';
import { listing, toLimit, toNote, type Handlers } from '../handler.ts';

function viewPool(pool: Decoded<Pool>): Decoded<Pool> & { paused: boolean } {
  return { ...pool, paused: pool.pausedAt !== undefined };
}

function withTally<Counted extends { tally: Tally | undefined }>(
  counted: Counted,
): Counted & { tally: Tally } {
  return { ...counted, tally: counted.tally! };
}

export function fleetHandlers({ fleet, review }: Backends): Handlers<'fleet'> {
  return {
    'GET /pools': listing(fleet.listPools, (page) => page.pools.map(viewPool)),
    async 'PATCH /pools/{label}'({ params, body: { paused, pauseNote }, caller }) {
      const { pool } = await fleet.updatePool({ ...params, paused, pauseNote: toNote(pauseNote) }, caller);
      return viewPool(pool!);
    },
    'GET /capabilities': listing(fleet.listFleetCapabilities, (page) => page.capabilities.map(withTally)),
    async 'GET /capabilities/{name}'({ params, query, caller }) {
      const found = await fleet.getFleetCapability({ ...params, ...query }, caller);
      return {
        ...withTally(found),
        versions: found.versions.map(withTally),
        pools: found.pools.map(withTally),
      };
    },
    async 'PUT /pools/{label}/capabilities/{name}/approval'({ params, body, caller }) {
      const decided = await fleet.setPoolApproval({ ...params, ...body, capability: params.name }, caller);
      return { ...params, ...body, ...withTally(decided) };
    },
    async 'POST /resources'({ body, caller }) {
      const limits = { seats: body.seats ?? undefined, maxJobsPerHour: body.maxJobsPerHour ?? undefined };
      return (await fleet.createResource({ ...body, ...limits }, caller)).resource!;
    },
    'GET /resources': listing(fleet.listResources, (page) => page.resources),
    'GET /resources/{id}': async ({ params, caller }) => (await fleet.getResource(params, caller)).resource!,
    async 'GET /resources/{id}/use'({ params, caller }) {
      const { id, capabilities } = (await fleet.getResource(params, caller)).resource!;
      return review.getResourceUse({ resourceId: id, capabilities }, caller);
    },
    async 'PATCH /resources/{id}'({ params, body, caller }) {
      const changes = {
        ...body,
        seats: toLimit(body.seats),
        maxJobsPerHour: toLimit(body.maxJobsPerHour),
        capabilities: body.capabilities && { names: body.capabilities },
        addCapabilities: body.addCapabilities ?? [],
        removeCapabilities: body.removeCapabilities ?? [],
      };
      return (await fleet.updateResource({ ...params, ...changes }, caller)).resource!;
    },
    'DELETE /resources/{id}': ({ params, caller }) => fleet.deleteResource(params, caller).then(() => params),
  };
}
