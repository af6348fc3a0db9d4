import type { Caller } from '../job/caller.ts';
import type { Job } from '../job/job.ts';
import { laneOfNewJob } from '../job/lane.ts';
import type { JobRequest } from '../job/request.ts';
import { ITS_TURN } from '../job/waiting-for.ts';
import { createJobs } from './bookings.ts';
import { markHeldJobs } from './held.ts';
import type { JobWriter } from './lifecycle.ts';

/**
 * Puts the jobs of a batch or a schedule straight into the queue, where the refill holds them to policy, schemas and
 * limits. Each request needs a `queueMs`, and any idempotency key must be free. It needs the workspace's lock.
 *
 * Jobs that were accepted in another database, `writtenIn`, are held: that one may have run them.
 */
export async function queueJobs(
  writer: JobWriter,
  caller: Pick<Caller, 'workspaceId' | 'apiKeyId'>,
  requests: JobRequest[],
  writtenIn?: string,
): Promise<Job[]> {
  const jobs = await createJobs(
    writer,
    () => Promise.resolve(),
    requests.map((request) => ({
      request,
      caller,
      lane: { ...laneOfNewJob(caller, request, [], ITS_TURN), writtenIn },
    })),
  );
  if (writtenIn)
    await markHeldJobs(
      writer.sql,
      jobs.map(({ id }) => id),
    );
  return jobs;
}
