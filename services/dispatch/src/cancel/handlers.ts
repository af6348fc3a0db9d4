import { isOpen, type Cancellation } from '@karma-rpa/protocol';
import { apiKeyOf, type Handlers } from '@karma-rpa/rpc';
import type { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { Policy } from '../admission/policy.ts';
import type { Job } from '../db/entities.ts';
import { getJob } from '../jobs/read-store.ts';
import { viewJob } from '../jobs/view.ts';
import { endQueuedJobs } from '../queue/job-store.ts';
import type { Waiters } from '../waiting/waiters.ts';
import { requestCancel } from './store.ts';

export function cancelHandlers(
  db: Database,
  policy: Policy,
  waiters: Waiters,
): Pick<Handlers<DispatchServiceService>, 'cancelJob'> {
  /** Undefined if the job must be read again: it has just ended, or has moved since it was read. */
  async function cancel(job: Job, apiKey: string, by: string): Promise<[Job, Cancellation] | undefined> {
    if (job.status === 'queued') {
      await endQueuedJobs(db, job.workspaceId, ['job', job.id], { reason: 'cancelled', by }, (jobs) =>
        waiters.changed(jobs),
      );
      return undefined;
    }
    if (!isOpen(job.status) && !job.holdsSlot)
      return [job, job.status === 'cancelled' ? 'cancelled' : 'already_ended'];

    const clientId = job.clientId!;
    const { clients } = await policy.resolve({ apiKey, clientId }, 'write');
    const canCancel = clients[0]?.canCancel === true;
    const changed = await requestCancel(db.sql, { jobId: job.id, clientId }, canCancel, by);
    waiters.changed(changed);
    return changed[0] && [changed[0], canCancel ? 'requested' : 'unsupported'];
  }

  return {
    async cancelJob({ jobId }, call) {
      const viewer = await policy.authorize(call, 'write');
      for (;;) {
        const outcome = await cancel(await getJob(db.sql, viewer, jobId), apiKeyOf(call), viewer.apiKeyId);
        if (outcome) return { job: viewJob(outcome[0]), cancellation: outcome[1] };
      }
    },
  };
}
