import type { JobQuery } from '@karma-rpa/api';
import { WIRE_STATUS, type CallOptions } from '@karma-rpa/rpc';
import { ListJobsRequest, type ListJobsResponse } from '@karma-rpa/rpc/dispatch';
import type { Backends } from '../backends.ts';
import { viewJob, type JobView } from './view.ts';

export type ListedJobView = JobView & { clientName: string | undefined };

export function toListRequest({ status, holdsSlot, limit, cursor, ...filters }: JobQuery): ListJobsRequest {
  return ListJobsRequest.fromPartial({
    ...filters,
    status: status && WIRE_STATUS[status],
    holdingSlot: holdsSlot,
    pageSize: limit,
    pageToken: cursor,
  });
}

/** A page of jobs, with their clients' names. */
export async function listJobs(
  { dispatch, overview }: Backends,
  query: JobQuery,
  caller: CallOptions,
): Promise<Omit<ListJobsResponse, 'jobs'> & { jobs: ListedJobView[] }> {
  const page = await dispatch.listJobs(toListRequest(query), caller);
  const { names } = await overview.findNames({ ids: page.jobs.map(({ clientId }) => clientId) }, caller);
  return {
    ...page,
    jobs: page.jobs.map((job) => ({ clientName: names[job.clientId]?.name, ...viewJob(job) })),
  };
}
