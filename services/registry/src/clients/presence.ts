import type { ListPresenceRequest, ListPresenceResponse, Presence } from '@karma-rpa/rpc/sources';
import { withoutNulls, type Sql } from '@karma-rpa/runtime/postgres';
import { IS_PAUSED, JOIN_CONNECTION, ONLINE } from '../db/client-state.ts';

// A gateway that died without a word took its machines with it when it last renewed its lease.
const PRESENCE = `
  SELECT id AS "clientId", name, online, paused, resumed_at AS "resumedAt",
    CASE WHEN absent THEN connection_id END AS "outageId", CASE WHEN absent THEN since END AS "offlineSince"
  FROM (
    SELECT c.id, c.name, c.connection_id, seen.online, c.status = 'active' AND n.id IS NOT NULL AND NOT seen.online AS absent,
      ${IS_PAUSED} AS paused, c.resumed_at, coalesce(n.closed_at, greatest(n.opened_at, g.seen_at)) AS since
    FROM registry.clients c ${JOIN_CONNECTION},
    LATERAL (SELECT ${ONLINE} AS online) seen
    WHERE c.workspace_id = $1
  ) client
  WHERE id = ANY ($3) OR ($4 AND absent)`;

/** For the notifier, which tells of outages. */
export async function listPresence(
  sql: Sql,
  gatewayLeaseMs: number,
  { workspaceId, clientIds, withOffline }: ListPresenceRequest,
): Promise<ListPresenceResponse> {
  const [workspace] = await sql<{ workspaceName: string; now: Date }>(
    'SELECT name AS "workspaceName", now() FROM registry.workspaces WHERE id = $1',
    [workspaceId],
  );
  const clients = await sql<Presence>(PRESENCE, [workspaceId, gatewayLeaseMs, clientIds, withOffline]);
  return { ...workspace!, clients: clients.map(withoutNulls) };
}
