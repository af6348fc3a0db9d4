import type { Database } from '@karma-rpa/runtime/postgres';
import type { Policy } from '../admission/policy.ts';
import type { JobOfClient } from '../jobs/answer-store.ts';
import { assignToReporter, findPossiblyRun } from './held-store.ts';

/**
 * For a result of a job that is queued. If its client may have run the job, the job becomes that client's, so that the
 * result settles it and it does not run again. Returns whether it did.
 */
export async function claimQueuedJob(db: Database, policy: Policy, reported: JobOfClient): Promise<boolean> {
  const job = await findPossiblyRun(db.sql, reported);
  if (!job) return false;
  // A pool's job names no client, and the one that reports must be of its workspace.
  const resolution = await policy.resolveAgain({ ...job, clientId: reported.clientId, pool: '' });
  if (!resolution?.clients.length) return false;
  await assignToReporter(db, job.workspaceId, reported);
  return true;
}
