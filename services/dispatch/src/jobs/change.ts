import { IS_UNDER_WAY, JOB_COLUMNS, type Job } from '../db/entities.ts';

/** A job after a write. */
export interface ChangedJob extends Job {
  /** Whether that write is the one that ended it. */
  justEnded: boolean;
  /** Set if the job has let go of something while its workspace has a queue. */
  madeRoom: 'slot' | 'seat' | null;
}

export const RETURNING_JOB = `RETURNING ${JOB_COLUMNS}, j.ended_at = now()::timestamptz(3) AS "justEnded",
  CASE WHEN NOT j.holds_slot AND j.number IS NOT NULL AND EXISTS (
    SELECT FROM dispatch.lanes l WHERE l.workspace_id = j.workspace_id
  ) THEN CASE WHEN j.resource_id IS NULL THEN 'slot' ELSE 'seat' END END AS "madeRoom"`;

/** The assignments that end the job `j` if it is under way, and leave an ended one as it is: a job ends once. */
export function endIfOpen(statusSql: string, reasonSql: string): string {
  return `status = CASE WHEN ${IS_UNDER_WAY} THEN ${statusSql} ELSE j.status END,
    reason = CASE WHEN ${IS_UNDER_WAY} THEN ${reasonSql} ELSE j.reason END,
    ended_at = coalesce(j.ended_at, now())`;
}

/**
 * The assignments for the job `j` if it ends with proof that it did not start. It gives up its idempotency key, unless
 * it was cancelled: a retry must not bring that back. No proof covers an offer that a restore may have forgotten.
 */
export function noteUnstarted(provenSql: string, cancelledSql: string): string {
  const proven = `(${provenSql} AND j.restore IS NULL)`;
  return `unstarted = j.unstarted OR ${proven},
    idempotency_key = CASE WHEN NOT ${proven} OR ${cancelledSql} THEN j.idempotency_key END`;
}
