import { apiKeyOf, type Calls, type Handlers } from '@karma-rpa/rpc';
import type { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { AdminServiceService } from '@karma-rpa/rpc/registry';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { Policy, Viewer } from '../admission/policy.ts';
import { getJob } from '../jobs/read-store.ts';
import type { Waiters } from '../waiting/waiters.ts';
import { releaseHeldJobs } from './held-store.ts';
import { endQueuedJobs } from './job-store.ts';
import { countJobs, readLanes, type CountedLane } from './lane-store.ts';

/**
 * An admin's word on the jobs that are held after a restore. The record comes first: a crash in between leaves a
 * record of an attempt, never an act without one.
 */
export function heldHandlers(
  db: Database,
  policy: Policy,
  waiters: Waiters,
  admin: Calls<AdminServiceService>,
): Pick<Handlers<DispatchServiceService>, 'releaseHeldJobs' | 'cancelHeldJobs'> {
  const heldLanes = async ({ workspaceId }: Viewer): Promise<CountedLane[]> =>
    (await readLanes(db.sql, workspaceId)).filter(({ held }) => held);

  return {
    async releaseHeldJobs(request, call) {
      const viewer = await policy.authorize(call, 'admin');
      const job = request.jobId === undefined ? undefined : await getJob(db.sql, viewer, request.jobId);
      const lanes = await heldLanes(viewer);
      const count = job ? Number(job.status === 'queued' && job.restore === 'held') : countJobs(lanes);
      if (count === 0) return { released: 0 };
      await admin.recordHeldJobsAct({ act: 'released', jobId: job?.id, count }, { apiKey: apiKeyOf(call) });
      let released = 0;
      for (const lane of lanes)
        released += await releaseHeldJobs(db, lane, job?.id, (jobs) => waiters.changed(jobs));
      return { released };
    },

    async cancelHeldJobs(_request, call) {
      const viewer = await policy.authorize(call, 'admin');
      const lanes = await heldLanes(viewer);
      if (lanes.length === 0) return { cancelled: 0 };
      await admin.recordHeldJobsAct(
        { act: 'cancelled', count: countJobs(lanes) },
        { apiKey: apiKeyOf(call) },
      );
      const cancelled = await endQueuedJobs(
        db,
        viewer.workspaceId,
        ['lanes', lanes.map(({ id }) => id)],
        { reason: 'cancelled', by: viewer.apiKeyId },
        (jobs) => waiters.changed(jobs),
      );
      return { cancelled };
    },
  };
}
