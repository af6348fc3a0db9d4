import type { Sql } from '@karma-rpa/runtime/postgres';
import type { JobOfClient } from '../jobs/answer-store.ts';
import { RETURNING_JOB, type ChangedJob } from '../jobs/change.ts';

/**
 * Notes the request, if the client may still be at work on the job. For a client that cannot stop one, it is noted
 * only while the offer is open: if that is declined, the job must not move on to another machine.
 */
export function requestCancel(
  sql: Sql,
  { jobId, clientId }: JobOfClient,
  canCancel: boolean,
  callerId: string,
): Promise<ChangedJob[]> {
  return sql(
    `UPDATE dispatch.jobs j
     SET cancel_requested_at = coalesce(cancel_requested_at, CASE WHEN $3 OR status = 'dispatched' THEN now() END),
         cancelled_by = coalesce(cancelled_by, CASE WHEN $3 OR status = 'dispatched' THEN $4::uuid END)
     WHERE id = $1 AND client_id = $2 AND due_at IS NOT NULL
     ${RETURNING_JOB}`,
    [jobId, clientId, canCancel, callerId],
  );
}

/** Only accepted jobs: a notice that overtook its offer would mean nothing to the machine. */
export function readJobsToStop(sql: Sql): Promise<JobOfClient[]> {
  return sql(
    `SELECT id AS "jobId", client_id AS "clientId" FROM dispatch.jobs
     WHERE cancel_requested_at IS NOT NULL AND due_at IS NOT NULL AND accepted_at IS NOT NULL`,
  );
}
