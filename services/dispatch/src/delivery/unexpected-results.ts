import type { Policy } from '../access/policy.ts';
import { findPossiblyRun } from '../db/queued-jobs.ts';
import type { JobOfClient } from '../job/job.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';
import { claimJob } from '../lifecycle/queue.ts';

/**
 * A result can come for a job that, by our books, no machine has: its client rejected it, or a restore forgot its offer.
 * If the client may have run the job, the job becomes that client's. The result can then settle it, so that it does not
 * run again, or be kept as its late result.
 */
export async function claimIfPossiblyRun(
  lifecycle: Lifecycle,
  policy: Policy,
  report: JobOfClient,
): Promise<boolean> {
  const job = await findPossiblyRun(lifecycle.sql, report);
  if (!job) return false;
  // A pool's job names no client, so nothing has yet shown that this one is of its workspace.
  if (!job.clientId) {
    const resolution = await policy.resolveAgain({ ...job, clientId: report.clientId, pool: '' });
    if (!resolution?.clients.length) return false;
  }
  await claimJob(lifecycle, job.workspaceId, report);
  return true;
}
