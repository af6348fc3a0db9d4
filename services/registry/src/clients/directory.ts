import { asId, DEFAULT_PAGE_SIZE } from '@karma-rpa/protocol';
import { isInScope, withinList } from '@karma-rpa/rpc';
import type { CountClientsResponse } from '@karma-rpa/rpc/overview';
import type {
  Client,
  ClientDetail,
  ListClientsRequest,
  ListClientsResponse,
  Scope,
} from '@karma-rpa/rpc/registry';
import { BY_NAME, cutPage, readPageToken } from '@karma-rpa/runtime/paging';
import { withoutNulls, type Database } from '@karma-rpa/runtime/postgres';
import type { Actor } from '../audit/store.ts';
import { listCapabilities } from '../capabilities/store.ts';
import type { Sightings } from '../connections/sightings.ts';
import { HOLDS_LOCK } from '../connections/store.ts';
import { clientNotFound } from './lifecycle.ts';
import { IS_PAUSED, PAUSES } from './pause.ts';
import { wordPatterns } from './search.ts';

interface Row extends Client, Pick<ClientDetail, 'fingerprintJson' | 'revocationJson'> {
  /** Set while the connection is open, when its latest sighting is in Redis. */
  openConnectionId?: string;
  gatewayId?: string;
}

/** With a client `c`, its connection `n`, that one's gateway `g`, and the gateways' lease in `$2`. */
export const ONLINE = `coalesce(${HOLDS_LOCK} AND g.seen_at > now() - $2 * interval '1 ms', false)`;

/** With the same. What a client said before it left is no longer the reason. */
export const UNAVAILABLE = `CASE WHEN ${ONLINE} THEN c.unavailable END`;

const selectClients = (extraColumns = ''): string => `
  SELECT c.id, c.workspace_id AS "workspaceId", c.name, c.status, c.created_at AS "createdAt",
    CASE WHEN cardinality(scope.capabilities) = 0 THEN c.capability_count ELSE (
      SELECT count(*)::integer FROM registry.capabilities WHERE client_id = c.id AND name = ANY (scope.capabilities)
    ) END AS "capabilityCount",
    (
      SELECT count(*) FROM registry.approved_definitions d
      WHERE d.client_id = c.id AND d.changed AND ${withinList('d.name', 'scope.capabilities')}
    ) AS "changedCapabilityCount",
    c.max_concurrent_jobs AS "maxConcurrentJobs", c.max_jobs_per_hour AS "maxJobsPerHour",
    coalesce(c.max_concurrent_jobs, w.max_concurrent_jobs) AS "effectiveMaxConcurrentJobs",
    coalesce(c.max_jobs_per_hour, w.max_jobs_per_hour) AS "effectiveMaxJobsPerHour",
    ${ONLINE} AS online, ${UNAVAILABLE} AS unavailable,
    c.labels, ${PAUSES} AS pauses,
    coalesce(n.last_seen_at, greatest(n.opened_at, g.seen_at)) AS "lastSeenAt",
    n.address, n.health_json AS "healthJson", n.gateway_id AS "gatewayId",
    CASE WHEN n.closed_at IS NULL THEN n.id END AS "openConnectionId" ${extraColumns}
  FROM registry.clients c
  JOIN scope ON ${withinList('c.id', 'scope.client_ids')}
  JOIN registry.workspaces w ON w.id = c.workspace_id
  LEFT JOIN registry.connections n ON n.id = c.connection_id
  LEFT JOIN registry.gateways g ON g.id = n.gateway_id
  WHERE c.workspace_id = $1`;

/** Clients as admins see them, with their presence. */
export class ClientDirectory {
  constructor(
    private readonly db: Database,
    private readonly sightings: Sightings,
    readonly gatewayLeaseMs: number,
  ) {}

  async get(workspaceId: string, id: string, scope?: Scope): Promise<ClientDetail> {
    const details = `, coalesce(n.fingerprint_json, c.fingerprint_json) AS "fingerprintJson",
      c.revocation_json AS "revocationJson"`;
    const [client] = await this.select(
      `${selectClients(details)} AND c.id = $3`,
      workspaceId,
      [asId(id)],
      scope,
    );
    if (!client) throw clientNotFound();
    const { fingerprintJson, revocationJson } = client;
    const published = await listCapabilities(this.db.sql, client.id);
    return {
      client,
      fingerprintJson,
      revocationJson,
      capabilities: published.filter(({ name }) =>
        isInScope(scope, { clientId: client.id, capability: name }),
      ),
    };
  }

  async list(
    workspaceId: string,
    { page, status, online, search, label, paused }: ListClientsRequest,
    scope: Scope | undefined,
  ): Promise<ListClientsResponse> {
    const size = page?.size ?? DEFAULT_PAGE_SIZE;
    const [afterName, afterId] = readPageToken(page?.token ?? '', BY_NAME) ?? [];
    const fetched = await this.select(
      `${selectClients()}
         AND ($3::text IS NULL OR (c.name, c.id) > ($3, $4))
         AND ($5::text IS NULL OR c.status = $5)
         AND ($6::boolean IS NULL OR ${ONLINE} = $6)
         AND (c.name ~ ALL ($8::text[]) OR c.id = $9)
         AND ($10::text IS NULL OR (c.labels <> '{}' AND c.labels @> ARRAY[$10]))
         AND ($11::boolean IS NULL OR ${IS_PAUSED} = $11)
       ORDER BY c.name, c.id LIMIT $7`,
      workspaceId,
      [
        afterName,
        afterId,
        status,
        online,
        size + 1,
        wordPatterns(search),
        asId(search?.trim()),
        label,
        paused,
      ],
      scope,
    );
    const { rows, nextPageToken } = cutPage(fetched, size, BY_NAME);
    return { clients: rows, nextPageToken };
  }

  async count({ workspaceId, scope }: Actor): Promise<CountClientsResponse> {
    const [counts] = await this.db.sql<CountClientsResponse>(
      `SELECT count(*) AS total, count(*) FILTER (WHERE ${ONLINE}) AS online,
         count(*) FILTER (WHERE c.status = 'active' AND NOT ${ONLINE}) AS offline,
         count(*) FILTER (WHERE c.status = 'pending') AS pending,
         count(*) FILTER (WHERE c.status = 'revoked') AS revoked
       FROM registry.clients c
       LEFT JOIN registry.connections n ON n.id = c.connection_id
       LEFT JOIN registry.gateways g ON g.id = n.gateway_id
       WHERE c.workspace_id = $1 AND ${withinList('c.id', '$3::uuid[]')}`,
      [workspaceId, this.gatewayLeaseMs, scope?.clientIds ?? []],
    );
    return counts!;
  }

  private async select(
    text: string,
    workspaceId: string,
    parameters: unknown[],
    scope?: Scope,
  ): Promise<Row[]> {
    const values = [
      workspaceId,
      this.gatewayLeaseMs,
      ...parameters,
      scope?.clientIds ?? [],
      scope?.capabilities ?? [],
    ];
    const withScope = `WITH scope (client_ids, capabilities) AS (SELECT $${values.length - 1}::uuid[], $${values.length}::text[])`;
    const rows = (await this.db.sql<Row>(`${withScope} ${text}`, values)).map(withoutNulls);
    return Promise.all(
      rows.map(async (row) => ({
        ...row,
        pauses: row.pauses.map((pause) => ({ ...pause, pausedAt: new Date(pause.pausedAt!) })),
        ...(row.openConnectionId && (await this.sightings.latest(row.gatewayId!, row.openConnectionId))),
      })),
    );
  }
}
