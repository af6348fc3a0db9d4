import { LIMITS } from '@karma-rpa/protocol';
import { withinList } from '@karma-rpa/rpc';
import type { CountJobsResponse, GetJobDetailsResponse, RecentJob, SeatHolder } from '@karma-rpa/rpc/review';
import { withoutNulls, type Sql } from '@karma-rpa/runtime/postgres';
import { PER_CLIENT, type Tally } from '../admission/ledger-store.ts';
import type { Viewer } from '../admission/policy.ts';
import type { Job } from '../db/entities.ts';
import { COUNTS_IN_STATS, RECENT_JOBS } from '../jobs/read-store.ts';

export async function readDetails(sql: Sql, jobId: string): Promise<GetJobDetailsResponse | undefined> {
  const [details] = await sql<GetJobDetailsResponse>(
    `SELECT id AS "jobId", coalesce(client_id::text, '') AS "clientId", api_key_id AS "callerId",
       input_json AS "inputJson", idempotency_key AS "idempotencyKey", max_wait_ms / 1000 AS "maxWaitSeconds",
       nullif(offered_at, created_at) AS "offeredAt", cancel_requested_at AS "cancelRequestedAt", cancelled_by AS "cancelledBy",
       created_at AS "createdAt", accepted_at AS "acceptedAt", ended_at AS "endedAt", late_at AS "lateAt"
     FROM dispatch.jobs WHERE id = $1`,
    [jobId],
  );
  return details && withoutNulls(details);
}

/** A check covers the job as it was read, so a late result that crosses it puts the job back on the list. */
export async function markChecked(sql: Sql, { id, lateAt }: Job): Promise<void> {
  await sql(
    `UPDATE dispatch.jobs SET checked = $2 WHERE id = $1 AND checked IS DISTINCT FROM 'late_result'`,
    [id, lateAt ? 'late_result' : 'outcome'],
  );
}

/** Every open console asks, so the count stops here. */
const MAX_COUNT = 999;

export async function countNeedingLook(sql: Sql, { workspaceId, scope }: Viewer): Promise<CountJobsResponse> {
  const [row] = await sql<{ count: number }>(
    `SELECT count(*) FROM (
       SELECT FROM dispatch.jobs WHERE workspace_id = $1 AND needs_look
         AND ${withinList('client_id', '$2::uuid[]')} AND ${withinList('capability', '$3::text[]')}
       ORDER BY created_at LIMIT ${MAX_COUNT + 1}
     ) counted`,
    [workspaceId, scope?.clientIds ?? [], scope?.capabilities ?? []],
  );
  return { needsLook: Math.min(row!.count, MAX_COUNT), capped: row!.count > MAX_COUNT };
}

export function readRecentJobs(sql: Sql, { scope }: Viewer, clientId: string): Promise<RecentJob[]> {
  return sql(
    `SELECT id AS "jobId", capability, status, created_at AS "createdAt",
       (extract(epoch FROM ended_at - offered_at) * 1000)::float8 AS "durationMs"
     FROM dispatch.jobs WHERE client_id = $1 AND ${COUNTS_IN_STATS} AND ${withinList('capability', '$2::text[]')}
     ORDER BY number DESC LIMIT ${RECENT_JOBS}`,
    [clientId, scope?.capabilities ?? []],
  );
}

/**
 * Offers are numbered in the order of time, so halving the range finds the hour's first one in a few dozen lookups,
 * however many followed it.
 */
export async function countLastHour(sql: Sql, { owner, number }: Tally, id: string): Promise<number> {
  const [row] = await sql<{ count: number }>(
    `WITH RECURSIVE range (old, young) AS (
       SELECT 0::bigint, coalesce(max(${number}), 0) + 1 FROM dispatch.jobs WHERE ${owner} = $1
       UNION ALL
       SELECT CASE WHEN is_young THEN old ELSE middle END, CASE WHEN is_young THEN middle ELSE young END
       FROM range, LATERAL (SELECT (old + young) / 2) AS half (middle), LATERAL (
         SELECT (
           SELECT offered_at > now() - interval '1 hour' FROM dispatch.jobs
           WHERE ${owner} = $1 AND ${number} <= middle ORDER BY ${number} DESC LIMIT 1
         )
       ) AS probe (is_young)
       WHERE young - old > 1
     )
     SELECT max(young) - min(young) AS count FROM range`,
    [id],
  );
  return row!.count;
}

/** A key that is narrowed to capabilities learns only of their share. */
export async function countClientsLastHour(sql: Sql, { scope }: Viewer, clientId: string): Promise<number> {
  const total = await countLastHour(sql, PER_CLIENT, clientId);
  if (!scope?.capabilities.length) return total;
  const [row] = await sql<{ count: number }>(
    `SELECT count(*) FROM (
       SELECT capability FROM dispatch.jobs WHERE client_id = $1 AND number IS NOT NULL ORDER BY number DESC LIMIT $2
     ) hour WHERE capability = ANY ($3)`,
    [clientId, total, scope.capabilities],
  );
  return row!.count;
}

export async function countSeatsInUse(
  sql: Sql,
  workspaceId: string,
  capabilities: string[],
): Promise<number> {
  const [row] = await sql<{ count: number }>(
    'SELECT count(*) FROM dispatch.jobs WHERE workspace_id = $1 AND capability = ANY ($2) AND holds_slot',
    [workspaceId, capabilities],
  );
  return row!.count;
}

export function readSeatHolders(
  sql: Sql,
  { workspaceId, scope }: Viewer,
  capabilities: string[],
): Promise<SeatHolder[]> {
  return sql(
    `SELECT * FROM (
       SELECT id AS "jobId", client_id AS "clientId", capability, status, offered_at FROM dispatch.jobs
       WHERE workspace_id = $1 AND capability = ANY ($2) AND holds_slot AND ${withinList('client_id', '$3::uuid[]')}
     ) holders ORDER BY offered_at LIMIT ${LIMITS.pageSize}`,
    [workspaceId, capabilities, scope?.clientIds ?? []],
  );
}
