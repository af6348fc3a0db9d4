import type { Report } from '@karma-rpa/rpc/gateway';
import { columns } from '@karma-rpa/runtime/postgres';
import type { JobWriter } from './lifecycle.ts';
import {
  applies,
  changedJob,
  changedJobWithoutOutputs,
  effects,
  effectsWith,
  onEvent,
  type ChangedJob,
} from './statement.ts';

const RESULT_FIELDS = ['reason', 'outputJson', 'error', 'costTotal', 'costBilled'] as const;

/** We have the output already, so Postgres need not unpack it and send it back. */
function settleStatement(name: 'result' | 'unstarted_result', outputs: string): string {
  return onEvent(name)`
    UPDATE dispatch.jobs j
    SET ${effectsWith(`nullif(r.reason, '')`)}, has_result = true, output_json = r.output_json, error = r.error,
        cost_total = r.cost_total, cost_billed = r.cost_billed, interrupted = r.interrupted,
        accepted_at = coalesce(j.accepted_at, now())
    FROM unnest($1::uuid[], $2::uuid[], $3::text[], ${outputs}, $5::text[], $6::float8[], $7::float8[], $8::boolean[])
      WITH ORDINALITY AS r (id, client_id, reason, output_json, error, cost_total, cost_billed, interrupted, position)
    WHERE j.id = r.id AND j.client_id = r.client_id AND ${applies}
    RETURNING ${changedJobWithoutOutputs}, r.position`;
}

const SETTLE = (['result', 'unstarted_result'] as const).map((name) => ({
  isUnstarted: name === 'unstarted_result',
  ofMany: settleStatement(name, '$4::text[]'),
  // The largest results come alone. As an array's element, one would be escaped here and parsed there.
  ofOne: settleStatement(name, 'ARRAY[$4::text]'),
}));

/** Only the client that a job was offered to can settle it. Takes one report a job, and returns those that ended theirs. */
export async function settleWithResults(writer: JobWriter, all: Report[]): Promise<Report[]> {
  const winners: Report[] = [];
  for (const { isUnstarted, ofMany, ofOne } of SETTLE) {
    const reports = all.filter(({ result }) => result!.unstarted === isUnstarted);
    if (reports.length === 0) continue;
    const results = reports.map(({ result }) => result!);
    const [reasons, outputs, ...rest] = columns(results, ...RESULT_FIELDS, 'interrupted');
    const isAlone = reports.length === 1;
    await writer.write<ChangedJob & { position: number }>(
      isAlone ? ofOne : ofMany,
      [...columns(reports, 'jobId', 'clientId'), reasons, isAlone ? outputs![0] : outputs, ...rest],
      (jobs) => {
        for (const job of jobs) {
          job.outputJson = results[job.position - 1]!.outputJson;
          winners.push(reports[job.position - 1]!);
        }
        return jobs;
      },
    );
  }
  return winners;
}

/** `repeat`: we have this very result. `surplus`: there is no room for a third. `raced`: ask again. */
export type LateResultOutcome = 'kept' | 'repeat' | 'surplus' | 'unknown' | 'raced';

const KEEP_LATE = onEvent('late_result')`
  WITH sent AS (
    SELECT nullif($3, '') AS reason, $4::text AS output, $5::text AS error, $6::float8 AS total, $7::float8 AS billed
  ), job AS (
    SELECT j.id, CASE
      WHEN NOT ${applies} THEN 'raced'
      WHEN unstarted AND $8 THEN 'repeat'
      WHEN $9 AND (has_result OR late_at IS NOT NULL) THEN 'repeat'
      WHEN has_result AND NOT unstarted
        AND (j.reason, output_json, j.error, cost_total, cost_billed) IS NOT DISTINCT FROM ROW(sent.*) THEN 'repeat'
      WHEN late_at IS NULL THEN 'kept'
      WHEN (late_reason, late_output_json, late_error, late_cost_total, late_cost_billed)
        IS NOT DISTINCT FROM ROW(sent.*) THEN 'repeat'
      ELSE 'surplus'
    END AS outcome
    FROM dispatch.jobs j, sent
    WHERE id = $1 AND client_id = $2 AND (offered_at IS NOT NULL OR accepted_at IS NOT NULL) FOR UPDATE OF j
  ), kept AS (
    UPDATE dispatch.jobs j
    SET ${effects}, (late_reason, late_output_json, late_error, late_cost_total, late_cost_billed) = ROW(sent.*)
    FROM job, sent WHERE j.id = job.id AND job.outcome = 'kept'
    RETURNING ${changedJob}
  )
  SELECT outcome, kept.* FROM job LEFT JOIN kept ON true`;

/**
 * Keeps a result for a job that has ended, beside its status. That makes the job one that may have run, so a result
 * which agrees that it never started is no news.
 */
export async function keepLateResult(
  writer: JobWriter,
  { jobId, clientId, result }: Report,
): Promise<LateResultOutcome> {
  const [row] = await writer.write<ChangedJob & { outcome: LateResultOutcome }>(
    KEEP_LATE,
    [jobId, clientId, ...RESULT_FIELDS.map((field) => result![field]), result!.unstarted, result!.isStandIn],
    (rows) => rows.filter(({ outcome }) => outcome === 'kept'),
  );
  return row?.outcome ?? 'unknown';
}
