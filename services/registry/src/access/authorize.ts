import {
  apiKeyOf,
  invalidApiKey,
  requirePermission,
  type IncomingCall,
  type Permission,
} from '@karma-rpa/rpc';
import type { Scope } from '@karma-rpa/rpc/registry';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { Actor } from './actor.ts';
import { readBearerSecret } from './workspace-tokens.ts';

/** The query for whom a bearer stands for: an API key or, if it is a workspace token, a signed-in member. */
export function callerQuery(hash: string, workspaceId: string): string {
  return `
    SELECT workspace_id, 'api_key' AS type, id, name, permission, client_ids, capabilities
    FROM registry.api_keys WHERE secret_hash = ${hash} AND ${workspaceId} IS NULL
    UNION ALL
    SELECT m.workspace_id, 'user', u.id, u.email, m.permission, '{}', '{}'
    FROM registry.logins l
    JOIN registry.members m ON m.user_id = l.user_id AND m.workspace_id = ${workspaceId}
    JOIN registry.users u ON u.id = l.user_id
    WHERE l.pass_hash = ${hash} AND l.idle_until > now()
    LIMIT 1`;
}

const FIND_CALLER = `
  SELECT workspace_id AS "workspaceId", type, id, name, permission, client_ids AS "clientIds", capabilities
  FROM (${callerQuery('$1', '$2::uuid')}) caller`;

/** Who is calling. Every later statement is confined to this actor's workspace. */
export async function authorize(
  { sql }: Pick<Database, 'sql'>,
  call: IncomingCall,
  needed: Permission,
): Promise<Actor> {
  const { hash, workspaceId } = readBearerSecret(apiKeyOf(call));
  const [caller] = await sql<Actor & Scope & { permission: Permission }>(FIND_CALLER, [hash, workspaceId]);
  if (!caller) throw invalidApiKey();
  const { permission, clientIds, capabilities, ...actor } = caller;
  requirePermission(permission, needed);
  return { ...actor, scope: { clientIds, capabilities } };
}
