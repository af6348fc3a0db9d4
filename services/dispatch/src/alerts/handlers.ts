import type { Handlers } from '@karma-rpa/rpc';
import type { JobEvent, JobSourceServiceService } from '@karma-rpa/rpc/sources';
import type { Sql } from '@karma-rpa/runtime/postgres';
import { readJobFeed, type FeedJob } from '../db/job-feed.ts';
import { mayHaveRun } from '../job/job.ts';

function toEvent(job: FeedJob): JobEvent {
  const { id: jobId, clientId, capability, status, reason } = job;
  const lateSuccess = job.lateAt ? !job.lateReason : undefined;
  return {
    jobId,
    clientId: clientId ?? undefined,
    pool: job.pool ?? undefined,
    capability,
    status,
    reason: reason ?? undefined,
    mayHaveRun: mayHaveRun(job),
    lateSuccess,
  };
}

/** What the notifier asks of dispatch. */
export function alertSourceHandlers(sql: Sql): Handlers<JobSourceServiceService> {
  return {
    async listJobEvents(request) {
      const { rows, next } = await readJobFeed(sql, request);
      return { events: rows.map(toEvent), next };
    },
  };
}
