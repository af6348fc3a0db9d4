// A result can come for a job that, by our books, no machine has: its client rejected it, or a restore forgot its offer.
import { ReceiptKind, ReportKind } from '@karma-rpa/rpc/gateway';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { lockWorkspace } from '../admission/ledger-store.ts';
import type { Policy } from '../admission/policy.ts';
import type { Job } from '../db/entities.ts';
import type { ReportHandler } from '../delivery/link.ts';
import type { JobOfClient } from '../jobs/answer-store.ts';
import { markHeldJobs } from './held-store.ts';
import { IS_HELD, takeFromLanes } from './lane-store.ts';

type ReportedJob = Pick<Job, 'workspaceId' | 'callerId' | 'clientId' | 'capability'>;

/** The job `j` is in the queue, or ended there. */
const IS_ON_NO_MACHINE = 'j.offered_at IS NULL AND j.accepted_at IS NULL';

async function findPossiblyRun(sql: Sql, { jobId, clientId }: JobOfClient): Promise<ReportedJob | undefined> {
  const [job] = await sql<ReportedJob>(
    `SELECT j.workspace_id AS "workspaceId", j.api_key_id AS "callerId", j.client_id AS "clientId", j.capability
     FROM dispatch.jobs j LEFT JOIN dispatch.lanes l ON l.id = j.lane_id AND j.status = 'queued'
     WHERE j.id = $1 AND ${IS_ON_NO_MACHINE} AND coalesce(j.client_id, $2) = $2
       AND ($2 = ANY (j.rejected_by) OR j.restore IS NOT NULL OR ${IS_HELD})`,
    [jobId, clientId],
  );
  return job;
}

function assignToReporter(
  db: Database,
  workspaceId: string,
  { jobId, clientId }: JobOfClient,
): Promise<void> {
  return db.transaction(async (_orm, sql) => {
    await lockWorkspace(sql, workspaceId);
    await markHeldJobs(sql, [jobId]);
    const [job] = await sql<{ laneId: string; wasQueued: boolean }>(
      `UPDATE dispatch.jobs j
       SET status = CASE status WHEN 'queued' THEN 'running' ELSE status END, client_id = $2, accepted_at = now(),
           wait_deadline = NULL, silence_deadline = now() + interval '1 minute'
       WHERE id = $1 AND ${IS_ON_NO_MACHINE} RETURNING lane_id AS "laneId", status = 'running' AS "wasQueued"`,
      [jobId, clientId],
    );
    if (job?.wasQueued) await takeFromLanes(sql, [job.laneId]);
  });
}

/**
 * If the client may have run the job, the job becomes that client's. The result then settles it, so that it does not run
 * again, or is kept as its late result.
 */
export function orClaimQueuedJob(db: Database, policy: Policy, store: ReportHandler): ReportHandler {
  async function isOfWorkspace(clientId: string, job: ReportedJob): Promise<boolean> {
    return Boolean((await policy.resolveAgain({ ...job, clientId, pool: '' }))?.clients.length);
  }

  return async (report) => {
    const receipt = await store(report);
    if (receipt !== ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB || report.kind !== ReportKind.REPORT_KIND_RESULT)
      return receipt;
    const job = await findPossiblyRun(db.sql, report);
    if (!job || !(job.clientId || (await isOfWorkspace(report.clientId, job)))) return receipt;
    await assignToReporter(db, job.workspaceId, report);
    return store(report);
  };
}
