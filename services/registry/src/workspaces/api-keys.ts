import { randomUUID } from 'node:crypto';
import { asId } from '@karma-rpa/protocol';
import type { Handlers, Permission } from '@karma-rpa/rpc';
import type { AdminServiceService, CreateApiKeyResponse, Scope } from '@karma-rpa/rpc/registry';
import { createOnce, Fault, invalidRequest } from '@karma-rpa/runtime';
import { BY_NAME, pageOf } from '@karma-rpa/runtime/paging';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { In, type EntityManager } from 'typeorm';
import { audit, type Actor } from '../audit/store.ts';
import { clientNotFound } from '../clients/lifecycle.ts';
import { newSecret } from '../credentials/secrets.ts';
import { ApiKeys, Clients, Workspaces } from '../db/entities.ts';
import { countInvitationsByKey, endInvitations } from '../members/invitations.ts';
import { requireSingleNames } from '../names/single-names.ts';
import { authorize } from './authorize.ts';

const REPEATED =
  'An earlier request has created this API key. If you did not get the key, revoke it and create another.';

async function checkScope(
  orm: EntityManager,
  { workspaceId }: Actor,
  permission: Permission,
  asked?: Scope,
): Promise<Scope> {
  const clientIds = [...new Set(asked?.clientIds.map((id) => id.toLowerCase()))];
  const capabilities = [...new Set(asked?.capabilities)];
  if (permission === 'admin' && clientIds.length + capabilities.length > 0) {
    throw invalidRequest(
      'An admin key cannot be narrowed, because it could create a wider one. Give it read or write permission.',
    );
  }
  if ((await orm.countBy(Clients, { workspaceId, id: In(clientIds) })) < clientIds.length)
    throw clientNotFound();
  return { clientIds, capabilities };
}

export async function createApiKey(
  orm: EntityManager,
  actor: Actor,
  name: string,
  permission: Permission,
  asked?: Scope,
): Promise<CreateApiKeyResponse> {
  const scope = await checkScope(orm, actor, permission, asked);
  const { secret, hash } = newSecret('apiKey');
  const id = randomUUID();
  const { workspaceId } = actor;
  await orm.insert(ApiKeys, {
    id,
    workspaceId,
    name,
    permission,
    secretHash: hash,
    hint: secret.slice(-4),
    ...scope,
  });
  const narrowing = Object.entries(scope).filter(([, list]) => (list as string[]).length > 0);
  await audit(orm, actor, 'api_key.created', id, { name, permission, ...Object.fromEntries(narrowing) });
  return {
    apiKey: { ...(await orm.findOneByOrFail(ApiKeys, { id })), scope, pendingInvitations: 0 },
    secret,
  };
}

async function revokeApiKey(
  orm: EntityManager,
  sql: Sql,
  actor: Actor,
  id: string | undefined,
): Promise<void> {
  const { workspaceId } = actor;
  // Two admins who revoke each other's keys take turns, so that one key survives.
  await orm.findOne(Workspaces, { where: { id: workspaceId }, lock: { mode: 'for_no_key_update' } });
  const key = id && (await orm.findOneBy(ApiKeys, { id, workspaceId }));
  if (!key) throw new Fault('not_found', 'api_key_not_found', 'This workspace has no such API key.');
  await endInvitations(orm, sql, actor, { id: key.id, name: key.name });
  await orm.delete(ApiKeys, { id: key.id });
  if (!(await orm.existsBy(ApiKeys, { workspaceId, permission: 'admin' }))) {
    throw new Fault(
      'conflict',
      'last_admin_key',
      "This is the workspace's last admin key. Create another first.",
    );
  }
  await audit(orm, actor, 'api_key.revoked', key.id, { name: key.name });
}

export function apiKeyHandlers(
  db: Database,
): Pick<Handlers<AdminServiceService>, 'createApiKey' | 'listApiKeys' | 'revokeApiKey'> {
  return {
    async createApiKey({ name, permission, scope, idempotencyKey }, call) {
      const actor = await authorize(db, call, 'admin');
      await requireSingleNames(
        db.sql,
        actor.workspaceId,
        'capability',
        'capabilities',
        scope?.capabilities ?? [],
      );
      return db.transaction(async (orm, sql) => {
        const created = await createApiKey(orm, actor, name, permission as Permission, scope);
        await createOnce(sql, 'registry.api_keys', created.apiKey!.id, idempotencyKey, REPEATED);
        return created;
      });
    },

    async listApiKeys({ page }, call) {
      const { workspaceId } = await authorize(db, call, 'admin');
      const query = db.orm.createQueryBuilder(ApiKeys, 'row').where({ workspaceId });
      const { rows, nextPageToken } = await pageOf(query, BY_NAME, page);
      const invited = await countInvitationsByKey(db.sql, workspaceId);
      const apiKeys = rows.map((row) => ({
        ...row,
        scope: row,
        pendingInvitations: invited.get(row.id) ?? 0,
      }));
      return { apiKeys, nextPageToken };
    },

    async revokeApiKey({ id }, call) {
      const actor = await authorize(db, call, 'admin');
      await db.transaction((orm, sql) => revokeApiKey(orm, sql, actor, asId(id)));
      return {};
    },
  };
}
