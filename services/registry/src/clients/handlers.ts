import { asId, LIMITS } from '@karma-rpa/protocol';
import type { Handlers, IncomingCall } from '@karma-rpa/rpc';
import type { AdminServiceService } from '@karma-rpa/rpc/registry';
import { createOnce, Fault } from '@karma-rpa/runtime';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import type { EntityManager } from 'typeorm';
import { audit, type Actor } from '../audit/store.ts';
import { catalogHandlers } from '../capabilities/catalog.ts';
import { orderConnectionsClosed } from '../connections/store.ts';
import { Clients, type Client } from '../db/entities.ts';
import { editList } from '../names/edit-list.ts';
import { requireSingleNames } from '../names/single-names.ts';
import { authorize } from '../workspaces/authorize.ts';
import type { ClientDirectory } from './directory.ts';
import { createClient, issueRegistration, lockClient, revokeClient } from './lifecycle.ts';
import { noteRelabelling, pauseClient, resumeClient } from './pause.ts';

type ClientHandlers = Pick<
  Handlers<AdminServiceService>,
  | 'registerClient'
  | 'getClient'
  | 'listClients'
  | 'listCapabilities'
  | 'updateClient'
  | 'revokeClient'
  | 'reissueClient'
  | 'deleteClient'
>;

interface Change {
  orm: EntityManager;
  sql: Sql;
  actor: Actor;
  client: Client;
}

/** Runs an admin's change to one client in a transaction, with that client locked. */
export async function changeClient<T>(
  db: Database,
  call: IncomingCall,
  id: string,
  work: (change: Change) => Promise<T>,
): Promise<T> {
  const actor = await authorize(db, call, 'admin');
  return db.transaction(async (orm, sql) =>
    work({ orm, sql, actor, client: await lockClient(orm, actor, id) }),
  );
}

const REPEATED =
  'An earlier request has created this client. If you did not get its token, reissue the client.';

const asOverride = (limit: number | undefined): number | null | undefined => (limit === 0 ? null : limit);

export function clientHandlers(db: Database, directory: ClientDirectory, tokenTtlMs: number): ClientHandlers {
  return {
    async registerClient({ workspaceId, name, labels, idempotencyKey }, call) {
      const actor = await authorize(db, call, 'admin');
      if (workspaceId !== undefined && asId(workspaceId) !== actor.workspaceId) {
        throw new Fault(
          'forbidden',
          'permission_denied',
          'workspaceId is not the workspace of this API key or X-Karma-Workspace header.',
        );
      }
      await requireSingleNames(db.sql, actor.workspaceId, 'label', 'labels', labels);
      return db.transaction(async (orm, sql) => {
        const id = await createClient(orm, actor, name, labels);
        await createOnce(sql, 'registry.clients', id, idempotencyKey, REPEATED);
        return { registration: await issueRegistration(sql, id, tokenTtlMs) };
      });
    },

    async getClient({ id }, call) {
      const { workspaceId, scope } = await authorize(db, call, 'read');
      return { detail: await directory.get(workspaceId, id, scope) };
    },

    async listClients(request, call) {
      const { workspaceId, scope } = await authorize(db, call, 'read');
      return directory.list(workspaceId, request, scope);
    },

    ...catalogHandlers(db, directory.gatewayLeaseMs),

    async updateClient(request, call) {
      const { id, name, maxConcurrentJobs, maxJobsPerHour, paused, pauseNote } = request;
      const edit = { add: request.addLabels, remove: request.removeLabels };
      const workspaceId = await changeClient(db, call, id, async ({ orm, sql, actor, client }) => {
        await requireSingleNames(
          sql,
          actor.workspaceId,
          'label',
          'labels',
          request.labels?.names ?? edit.add,
        );
        const changes = {
          name,
          maxConcurrentJobs: asOverride(maxConcurrentJobs),
          maxJobsPerHour: asOverride(maxJobsPerHour),
          labels: request.labels?.names ?? editList('labels', client.labels, edit, LIMITS.labels),
        };
        if (changes.labels) await noteRelabelling(sql, client.id);
        if (Object.values(changes).some((value) => value !== undefined)) {
          await orm.update(Clients, client.id, changes);
          await audit(orm, actor, 'client.updated', client.id, changes);
        }
        if (paused) {
          await pauseClient(sql, client.id, pauseNote);
          await audit(orm, actor, 'client.paused', client.id, { note: pauseNote || undefined });
        } else if (paused === false && (await resumeClient(sql, client.id))) {
          await audit(orm, actor, 'client.resumed', client.id);
        }
        return client.workspaceId;
      });
      return { detail: await directory.get(workspaceId, id) };
    },

    async revokeClient({ id }, call) {
      const { workspaceId, ended } = await changeClient(
        db,
        call,
        id,
        async ({ orm, sql, actor, client }) => ({
          workspaceId: client.workspaceId,
          // Revoking again must not overwrite the evidence of a duplicate.
          ended:
            client.status === 'revoked'
              ? []
              : await revokeClient(orm, sql, actor, client, { reason: 'admin' }),
        }),
      );
      return { detail: await directory.get(workspaceId, id), endedConnectionIds: ended };
    },

    reissueClient: ({ id }, call) =>
      changeClient(db, call, id, async ({ orm, sql, actor, client }) => {
        await audit(orm, actor, 'client.reissued', client.id, { name: client.name });
        return {
          registration: await issueRegistration(sql, client.id, tokenTtlMs),
          endedConnectionIds: await orderConnectionsClosed(sql, client.id, 'client_revoked'),
        };
      }),

    deleteClient: ({ id }, call) =>
      changeClient(db, call, id, async ({ orm, sql, actor, client }) => {
        await orm.delete(Clients, client.id);
        await audit(orm, actor, 'client.deleted', client.id, { name: client.name });
        return { endedConnectionIds: await orderConnectionsClosed(sql, client.id, 'client_revoked') };
      }),
  };
}
