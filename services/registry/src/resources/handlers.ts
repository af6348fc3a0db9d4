import { randomUUID } from 'node:crypto';
import { DEFAULT_PAGE_SIZE, LIMITS } from '@karma-rpa/protocol';
import type { Handlers, IncomingCall } from '@karma-rpa/rpc';
import type { FleetServiceService } from '@karma-rpa/rpc/fleet';
import { Fault, invalidRequest } from '@karma-rpa/runtime';
import { BY_NAME, cutPage, readPageToken } from '@karma-rpa/runtime/paging';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { Not, type EntityManager } from 'typeorm';
import { audit, type Actor } from '../audit/store.ts';
import { Resources, Workspaces, type Resource } from '../db/entities.ts';
import { editList } from '../names/edit-list.ts';
import { requireSingleNames } from '../names/single-names.ts';
import { authorize } from '../workspaces/authorize.ts';
import { getResource, listResources, tieCapabilities } from './store.ts';

type ResourceHandlers = Pick<
  Handlers<FleetServiceService>,
  'createResource' | 'getResource' | 'listResources' | 'updateResource' | 'deleteResource'
>;

async function save(orm: EntityManager, resource: Omit<Resource, 'createdAt'>): Promise<void> {
  const { id, workspaceId, name, seats, maxJobsPerHour } = resource;
  if (seats === null && maxJobsPerHour === null) {
    throw invalidRequest('A resource needs a limit: seats, maxJobsPerHour or both.');
  }
  if (await orm.existsBy(Resources, { workspaceId, name, id: Not(id) })) {
    throw new Fault(
      'conflict',
      'resource_name_taken',
      `This workspace already has a resource named "${name}".`,
    );
  }
  await orm.save(Resources, resource);
}

export function resourceHandlers(db: Database): ResourceHandlers {
  /** A workspace's changes take turns, so that a name or a capability that was found free still is. */
  async function change<T>(
    call: IncomingCall,
    work: (orm: EntityManager, sql: Sql, actor: Actor) => Promise<T>,
  ): Promise<T> {
    const actor = await authorize(db, call, 'admin');
    return db.transaction(async (orm, sql) => {
      await orm.findOne(Workspaces, {
        where: { id: actor.workspaceId },
        lock: { mode: 'for_no_key_update' },
      });
      return work(orm, sql, actor);
    });
  }

  return {
    createResource: ({ name, seats = null, maxJobsPerHour = null, capabilities }, call) =>
      change(call, async (orm, sql, actor) => {
        await requireSingleNames(sql, actor.workspaceId, 'capability', 'capabilities', capabilities);
        const id = randomUUID();
        await save(orm, { id, workspaceId: actor.workspaceId, name, seats, maxJobsPerHour });
        await tieCapabilities(sql, actor, id, capabilities);
        await audit(orm, actor, 'resource.created', id, { name, seats, maxJobsPerHour, capabilities });
        return { resource: await getResource(sql, actor, id) };
      }),

    getResource: async ({ id }, call) => ({
      resource: await getResource(db.sql, await authorize(db, call, 'read'), id),
    }),

    async listResources({ page }, call) {
      const actor = await authorize(db, call, 'read');
      const size = page?.size ?? DEFAULT_PAGE_SIZE;
      const [afterName = ''] = readPageToken(page?.token ?? '', BY_NAME) ?? [];
      const { rows, nextPageToken } = cutPage(
        await listResources(db.sql, actor, afterName, size + 1),
        size,
        BY_NAME,
      );
      return { resources: rows, nextPageToken };
    },

    updateResource: (request, call) =>
      change(call, async (orm, sql, actor) => {
        const { id, ...before } = await getResource(sql, actor, request.id);
        const settings = {
          name: request.name ?? before.name,
          seats: (request.seats ?? before.seats) || null,
          maxJobsPerHour: (request.maxJobsPerHour ?? before.maxJobsPerHour) || null,
        };
        const edit = { add: request.addCapabilities, remove: request.removeCapabilities };
        const capabilities =
          request.capabilities?.names ??
          editList('capabilities', before.capabilities, edit, LIMITS.namedCapabilities);
        const given = request.capabilities?.names ?? edit.add;
        await requireSingleNames(sql, actor.workspaceId, 'capability', 'capabilities', given);
        await save(orm, { id, workspaceId: actor.workspaceId, ...settings });
        if (capabilities) await tieCapabilities(sql, actor, id, capabilities);
        await audit(orm, actor, 'resource.updated', id, { ...settings, capabilities });
        return { resource: await getResource(sql, actor, id) };
      }),

    deleteResource: (request, call) =>
      change(call, async (orm, sql, actor) => {
        const { id, name } = await getResource(sql, actor, request.id);
        await orm.delete(Resources, id);
        await audit(orm, actor, 'resource.deleted', id, { name });
        return {};
      }),
  };
}
