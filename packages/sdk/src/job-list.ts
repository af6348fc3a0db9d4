import { JobStatus, type Job as WireJob, type ListJobsRequest } from '@karma-rpa/rpc/dispatch';
import { toJob } from './answers.ts';
import { KarmaError } from './errors.ts';
import type { JobPage, JobQuery, JobSummary } from './listings.ts';
import { optionalText, optionalTime, toListRequest } from './requests.ts';

function toWireStatus(status: JobQuery['status']): JobStatus {
  const wire =
    JobStatus[`JOB_STATUS_${String(status ?? 'unspecified').toUpperCase()}` as keyof typeof JobStatus];
  if (wire === undefined) throw new KarmaError('invalid_request', `"${status}" is no status of a job.`);
  return wire;
}

/** @internal */
export function toListJobsRequest(query: JobQuery): ListJobsRequest {
  return {
    ...toListRequest(query),
    status: toWireStatus(query.status),
    clientId: optionalText('clientId', query.clientId),
    pool: optionalText('pool', query.pool),
    capability: optionalText('capability', query.capability),
    reason: optionalText('reason', query.reason),
    batchId: optionalText('batchId', query.batchId),
    scheduleId: optionalText('scheduleId', query.scheduleId),
    since: optionalTime('since', query.since),
    until: optionalTime('until', query.until),
    endedSince: optionalTime('endedSince', query.endedSince),
    endedUntil: optionalTime('endedUntil', query.endedUntil),
    needsLook: query.needsLook ?? false,
    withTotal: query.withTotal ?? false,
    ...{ holdingSlot: false, idempotencyKey: '', errorPattern: '' },
  };
}

/** @internal */
export function toJobPage(
  page: { jobs: WireJob[]; nextPageToken: string; total: number; totalCapped: boolean },
  { withTotal }: JobQuery,
): JobPage {
  return {
    items: page.jobs.map((job) => ({ ...toJob(job, 'string'), capability: job.capability }) as JobSummary),
    nextPageToken: page.nextPageToken || null,
    total: withTotal ? page.total : null,
    totalCapped: page.totalCapped,
  };
}
