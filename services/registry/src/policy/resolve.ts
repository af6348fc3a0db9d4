import { asId } from '@karma-rpa/protocol';
import { withinList } from '@karma-rpa/rpc';
import { Resolution, type ClientPolicy, type Route, type Scope, type Target } from '@karma-rpa/rpc/registry';
import { columns, type Sql } from '@karma-rpa/runtime/postgres';
import { readBearerSecret } from '../accounts/pass.ts';
import { IS_APPROVED, IS_CHECKED } from '../capabilities/store.ts';
import { IS_PAUSED, PAUSE_NOTE } from '../clients/pause.ts';
import { HOLDS_LOCK } from '../connections/store.ts';
import { callerQuery } from '../workspaces/authorize.ts';

// A gateway's lease plays no part in a route: dispatch knows from its own link whether the gateway answers.
const ROUTE_COLUMNS = `g.id AS "gatewayId", g.grpc_address AS "gatewayAddress", n.id AS "connectionId", c.fence`;
const ROUTE_JOINS = `
  LEFT JOIN registry.connections n ON n.id = c.connection_id
  LEFT JOIN registry.gateways g ON g.id = n.gateway_id`;
const IS_ROUTED = `${HOLDS_LOCK} AND g.id IS NOT NULL`;

const CALLER = `
  (${callerQuery('t.key_hash', 't.workspace_id')})
  UNION ALL
  SELECT workspace_id, 'api_key', id, name, permission, client_ids, capabilities
  FROM registry.api_keys WHERE id = t.caller_id AND workspace_id = t.workspace_id
  UNION ALL
  SELECT workspace_id, 'user', user_id, '', permission, '{}', '{}'
  FROM registry.members WHERE user_id = t.caller_id AND workspace_id = t.workspace_id
  LIMIT 1`;

const CLIENTS = `
  SELECT * FROM registry.clients WHERE id = t.client_id
  UNION ALL
  SELECT * FROM registry.clients WHERE t.pool <> '' AND labels <> '{}' AND labels @> ARRAY[t.pool]`;

const RESOURCE = `
  SELECT json_build_object(
    'id', r.id, 'name', r.name, 'seats', coalesce(r.seats, 0), 'maxJobsPerHour', coalesce(r.max_jobs_per_hour, 0),
    'capabilities', ARRAY(SELECT capability FROM registry.resource_capabilities WHERE resource_id = r.id)) AS resource
  FROM registry.resource_capabilities tie JOIN registry.resources r ON r.id = tie.resource_id
  WHERE tie.workspace_id = k.workspace_id AND tie.capability = t.capability
  LIMIT 1`;

const RESOLVE = `
  SELECT t.position, k.workspace_id AS "workspaceId", k.id AS "apiKeyId", k.permission,
    k.client_ids AS "clientIds", k.capabilities, r.resource,
    c.id AS "clientId", c.status, coalesce(c.credential_id::text, '') AS "credentialId", c.can_cancel AS "canCancel",
    p.name IS NOT NULL AS published, ${IS_APPROVED} AS approved,
    CASE WHEN p.schema_hash IS NOT NULL AND ${IS_CHECKED} THEN p.schema_hash ELSE '' END AS "inputSchemaHash",
    coalesce(c.max_concurrent_jobs, w.max_concurrent_jobs) AS "maxConcurrentJobs",
    coalesce(c.max_jobs_per_hour, w.max_jobs_per_hour) AS "maxJobsPerHour",
    ${IS_PAUSED} AS paused, coalesce(${PAUSE_NOTE}, '') AS "pauseNote",
    coalesce(c.unavailable, '') AS unavailable, coalesce(a.approval = 'blocked', false) AS blocked,
    ${IS_ROUTED} AS routed, coalesce(n.moving_until > now(), false) AS moving, ${ROUTE_COLUMNS}
  FROM unnest($1::text[], $2::uuid[], $3::uuid[], $4::uuid[], $5::text[], $6::text[])
    WITH ORDINALITY AS t (key_hash, workspace_id, caller_id, client_id, pool, capability, position)
  JOIN LATERAL (${CALLER}) k ON true
  JOIN registry.workspaces w ON w.id = k.workspace_id
  LEFT JOIN LATERAL (${RESOURCE}) r ON true
  LEFT JOIN LATERAL (${CLIENTS}) c ON c.workspace_id = k.workspace_id AND ${withinList('c.id', 'k.client_ids')}
  LEFT JOIN registry.capabilities p ON p.client_id = c.id AND p.name = t.capability
    AND ${withinList('p.name', 'k.capabilities')}
  LEFT JOIN registry.approvals a ON a.client_id = c.id AND a.name = t.capability
  ${ROUTE_JOINS}`;

type Row = Omit<Resolution, 'clients' | 'scope'> &
  Scope &
  Omit<ClientPolicy, 'route'> &
  Route & { position: number; routed: boolean };

const NOBODY = Resolution.create();

/** Who each caller is, and which clients its target stands for. */
export async function resolveTargets(sql: Sql, targets: Target[]): Promise<Resolution[]> {
  const bearers = new Map(
    [...new Set(targets.map(({ apiKey }) => apiKey))].map((key) => [key, readBearerSecret(key)]),
  );
  const callers = targets.map(({ apiKey, callerId, workspaceId }) =>
    callerId ? { hash: undefined, workspaceId } : bearers.get(apiKey)!,
  );
  const rows = await sql<Row>(RESOLVE, [
    ...columns(callers, 'hash', 'workspaceId'),
    targets.map(({ callerId }) => asId(callerId)),
    targets.map(({ clientId }) => asId(clientId)),
    ...columns(targets, 'pool', 'capability'),
  ]);
  const resolutions = new Map<number, Resolution>();
  for (const row of rows) {
    // Each message takes its own fields from the row.
    const resolution = resolutions.get(row.position) ?? {
      workspaceId: row.workspaceId,
      apiKeyId: row.apiKeyId,
      permission: row.permission,
      scope: row,
      resource: row.resource ?? undefined,
      clients: [],
      partial: false,
    };
    resolutions.set(row.position, resolution);
    if (row.clientId) resolution.clients.push(Object.assign(row, { route: row.routed ? row : undefined }));
  }
  return targets.map((_target, index) => resolutions.get(index + 1) ?? NOBODY);
}

export async function findRoutes(sql: Sql, clientIds: string[]): Promise<Record<string, Route>> {
  const rows = await sql<Route & { clientId: string }>(
    `SELECT c.id AS "clientId", ${ROUTE_COLUMNS} FROM registry.clients c ${ROUTE_JOINS}
     WHERE c.id = ANY ($1) AND ${IS_ROUTED}`,
    [clientIds],
  );
  return Object.fromEntries(rows.map((row) => [row.clientId, row]));
}
