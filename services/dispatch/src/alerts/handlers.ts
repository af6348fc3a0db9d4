import type { Handlers } from '@karma-rpa/rpc';
import type { JobEvent, JobSourceServiceService } from '@karma-rpa/rpc/sources';
import { withoutNulls, type Sql } from '@karma-rpa/runtime/postgres';
import { readRestsToReport } from '../db/failures.ts';
import { readEndings, readJobFeed } from '../db/job-feed.ts';
import { readLongWaits } from '../db/long-waits.ts';
import { readMissedRuns } from '../db/missed-runs.ts';
import type { Job } from '../job/job.ts';
import { viewJob } from '../job/view.ts';

function toEvent(job: Job): JobEvent {
  const view = viewJob(job);
  return {
    jobId: job.id,
    clientId: job.clientId ?? undefined,
    pool: job.pool ?? undefined,
    capability: job.capability,
    status: job.status,
    reason: job.reason ?? undefined,
    mayHaveRun: view.mayHaveRun,
    safeToRetry: view.safeToRetry,
    needsLook: view.needsLook,
    attempt: view.attempt,
    maxAttempts: view.maxAttempts,
    retriedAs: view.retriedAs || undefined,
    verdict: view.verdict || undefined,
    lateSuccess: view.lateResult?.success,
  };
}

/** What the notifier asks of dispatch. */
export function alertSourceHandlers(sql: Sql): Handlers<JobSourceServiceService> {
  return {
    async listJobEvents(request) {
      const { rows, next } = await readJobFeed(sql, request);
      return { events: rows.map(toEvent), next };
    },

    async listEndings(request) {
      const { rows, next } = await readEndings(sql, request);
      return { endings: rows, next };
    },

    listRestingClients: async ({ workspaceId }) => ({ rests: await readRestsToReport(sql, workspaceId) }),

    listLongWaits: async (request) => ({ waits: await readLongWaits(sql, request) }),

    async listMissedRuns(request) {
      const { rows, next } = await readMissedRuns(sql, request);
      return { runs: rows.map(withoutNulls), next };
    },
  };
}
