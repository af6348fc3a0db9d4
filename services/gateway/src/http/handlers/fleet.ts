import type { Pool } from '@karma-rpa/rpc/fleet';
import type { Backends, Decoded } from '../../backends.ts';
import { listing, toLimit, toNote, type Handlers } from '../handler.ts';

function viewPool(pool: Decoded<Pool>): Decoded<Pool> & { paused: boolean } {
  return { ...pool, paused: pool.pausedAt !== undefined };
}

export function fleetHandlers({ fleet, review }: Backends): Handlers<'fleet'> {
  return {
    'GET /pools': listing(fleet.listPools, (page) => page.pools.map(viewPool)),
    async 'PATCH /pools/{label}'({ params, body: { paused, pauseNote }, caller }) {
      const { pool } = await fleet.updatePool({ ...params, paused, pauseNote: toNote(pauseNote) }, caller);
      return viewPool(pool!);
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
