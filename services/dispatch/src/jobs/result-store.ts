import type { Report } from '@karma-rpa/rpc/gateway';
import { columns, type Sql } from '@karma-rpa/runtime/postgres';
import { IS_UNDER_WAY, JOB_COLUMNS, LISTED_COLUMNS } from '../db/entities.ts';
import { noteUnstarted, RETURNING_JOB, type ChangedJob } from './change.ts';

const RESULT_FIELDS = ['reason', 'outputJson', 'error', 'costTotal', 'costBilled', 'unstarted'] as const;

/** We have the output already, and Postgres need not unpack it and send it back. */
const RETURNING_WITHOUT_OUTPUTS = RETURNING_JOB.replace(JOB_COLUMNS, LISTED_COLUMNS);

/**
 * Only the client that a job was offered to can settle it, and the first result wins. A job that never started gives up
 * its idempotency key, unless it is cancelled: a retry must not bring that one back.
 */
export async function settleWithResults(sql: Sql, reports: Report[]): Promise<ChangedJob[]> {
  const results = reports.map(({ result }) => result!);
  const [reasons, outputs, ...rest] = columns(results, ...RESULT_FIELDS, 'interrupted');
  // The largest results come alone. As an array's element, one would be escaped here and parsed there.
  const isAlone = reports.length === 1;
  const jobs = await sql<ChangedJob & { position: number }>(
    `UPDATE dispatch.jobs j
     SET status = CASE r.reason WHEN '' THEN 'succeeded' WHEN 'cancelled' THEN 'cancelled' ELSE 'failed' END,
         reason = nullif(r.reason, ''), has_result = true, output_json = r.output_json, error = r.error,
         cost_total = r.cost_total, cost_billed = r.cost_billed, interrupted = r.interrupted,
         ${noteUnstarted('r.unstarted', `(r.reason = 'cancelled' OR j.cancel_requested_at IS NOT NULL)`)},
         holds_slot = false, accepted_at = coalesce(j.accepted_at, now()), ended_at = now()
     FROM unnest($1::uuid[], $2::uuid[], $3::text[], ${isAlone ? 'ARRAY[$4::text]' : '$4::text[]'},
         $5::text[], $6::float8[], $7::float8[], $8::boolean[], $9::boolean[]) WITH ORDINALITY
       AS r (id, client_id, reason, output_json, error, cost_total, cost_billed, unstarted, interrupted, position)
     WHERE j.id = r.id AND j.client_id = r.client_id AND ${IS_UNDER_WAY}
     ${RETURNING_WITHOUT_OUTPUTS}, r.position`,
    [...columns(reports, 'jobId', 'clientId'), reasons, isAlone ? outputs![0] : outputs, ...rest],
  );
  for (const job of jobs) job.outputJson = results[job.position - 1]!.outputJson;
  return jobs;
}

/** `repeat`: we have this very result. `surplus`: there is no room for a third. `raced`: ask again. */
export type LateFate = 'kept' | 'repeat' | 'surplus' | 'unknown' | 'raced';

/**
 * Keeps a result for a job that has ended, beside its status. That makes the job one that may have run, so a result
 * which agrees that it never started is no news.
 */
export async function keepLateResult(
  sql: Sql,
  { jobId, clientId, result }: Report,
): Promise<{ fate: LateFate; kept: ChangedJob[] }> {
  const theResult = `(nullif($3, ''), $4::text, $5::text, $6::float8, $7::float8)`;
  const [row] = await sql<ChangedJob & { fate: LateFate }>(
    `WITH job AS (
       SELECT j.id, CASE
         WHEN ${IS_UNDER_WAY} THEN 'raced'
         WHEN unstarted AND $8 THEN 'repeat'
         WHEN $9 AND (has_result OR late_at IS NOT NULL) THEN 'repeat'
         WHEN has_result AND NOT unstarted
           AND (reason, output_json, error, cost_total, cost_billed) IS NOT DISTINCT FROM ${theResult} THEN 'repeat'
         WHEN late_at IS NULL THEN 'kept'
         WHEN (late_reason, late_output_json, late_error, late_cost_total, late_cost_billed)
           IS NOT DISTINCT FROM ${theResult} THEN 'repeat'
         ELSE 'surplus'
       END AS fate
       FROM dispatch.jobs j WHERE id = $1 AND client_id = $2 AND (offered_at IS NOT NULL OR accepted_at IS NOT NULL) FOR UPDATE
     ), kept AS (
       UPDATE dispatch.jobs j
       SET (late_reason, late_output_json, late_error, late_cost_total, late_cost_billed) = ${theResult},
           late_at = now(), holds_slot = false
       FROM job WHERE j.id = job.id AND job.fate = 'kept'
       ${RETURNING_JOB}
     )
     SELECT fate, kept.* FROM job LEFT JOIN kept ON true`,
    [jobId, clientId, ...RESULT_FIELDS.map((field) => result![field]), result!.isStandIn],
  );
  return { fate: row?.fate ?? 'unknown', kept: row?.fate === 'kept' ? [row] : [] };
}
