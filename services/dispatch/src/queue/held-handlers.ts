import { onBehalfOf, type Calls, type Handlers } from '@karma-rpa/rpc';
import type { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { AdminServiceService } from '@karma-rpa/rpc/registry';
import type { Policy } from '../access/policy.ts';
import { getJob } from '../db/jobs.ts';
import { countJobs, readLanes, type CountedLane } from '../db/lanes.ts';
import type { Caller } from '../job/caller.ts';
import { releaseHeldJobs } from '../lifecycle/held.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';
import { endQueuedJobs } from '../lifecycle/queue.ts';

/**
 * An admin's word on the jobs that are held after a restore. The record comes first: a crash in between leaves a
 * record of an attempt, never an act without one.
 */
export function heldHandlers(
  lifecycle: Lifecycle,
  policy: Policy,
  admin: Calls<AdminServiceService>,
): Pick<Handlers<DispatchServiceService>, 'releaseHeldJobs' | 'cancelHeldJobs'> {
  const heldLanes = async ({ workspaceId }: Caller): Promise<CountedLane[]> =>
    (await readLanes(lifecycle.sql, workspaceId)).filter(({ held }) => held);

  return {
    async releaseHeldJobs(request, call) {
      const caller = await policy.authorize(call, 'admin');
      const job =
        request.jobId === undefined ? undefined : await getJob(lifecycle.sql, caller, request.jobId);
      const lanes = await heldLanes(caller);
      const count = job ? Number(job.status === 'queued' && job.restore === 'held') : countJobs(lanes);
      if (count === 0) return { released: 0 };
      await admin.recordHeldJobsAct({ act: 'released', jobId: job?.id, count }, onBehalfOf(call));
      let released = 0;
      for (const lane of lanes) released += await releaseHeldJobs(lifecycle, lane, job?.id);
      return { released };
    },

    async cancelHeldJobs(_request, call) {
      const caller = await policy.authorize(call, 'admin');
      const lanes = await heldLanes(caller);
      if (lanes.length === 0) return { cancelled: 0 };
      await admin.recordHeldJobsAct({ act: 'cancelled', count: countJobs(lanes) }, onBehalfOf(call));
      const [laneIds, ending] = [
        lanes.map(({ id }) => id),
        { reason: 'cancelled', by: caller.apiKeyId } as const,
      ];
      return { cancelled: await endQueuedJobs(lifecycle, caller.workspaceId, ['lanes', laneIds], ending) };
    },
  };
}
