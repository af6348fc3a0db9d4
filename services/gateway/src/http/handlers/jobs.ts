import { REFUSAL_MEANINGS } from '@karma-rpa/api';
import { jsonMember, type RefusalReason } from '@karma-rpa/protocol';
import { statusName, WIRE_STATUS, type Peer } from '@karma-rpa/rpc';
import { ListJobsRequest, type Job } from '@karma-rpa/rpc/dispatch';
import { asFault, isInternal, isUnavailable } from '@karma-rpa/runtime';
import type { Backends } from '../../backends.ts';
import { openDownload } from '../../files/download.ts';
import { hasEnded, isRefusal, submitJob } from '../../jobs/submit.ts';
import { viewJob } from '../../jobs/view.ts';
import { Failed, InDoubt } from '../errors.ts';
import { Accepted, pageOf, type Handlers } from '../handler.ts';

function answerRefusal({ reason, error, mayHaveRun, blockingJobIds, retryAfterSeconds }: Job): Failed {
  const [status] = REFUSAL_MEANINGS[reason as RefusalReason];
  return new Failed(status, reason, error, {
    mayHaveRun,
    blockingJobIds: blockingJobIds.length > 0 ? blockingJobIds : undefined,
    retryAfterSeconds: retryAfterSeconds || undefined,
  });
}

export function jobHandlers({ dispatch, overview, review }: Backends, dispatchPeer: Peer): Handlers<'jobs'> {
  return {
    async 'POST /jobs'({ body, bodyText, caller, signal }) {
      try {
        const request = { inputJson: jsonMember(bodyText, 'input'), ...body };
        const job = await submitJob(dispatch, request, { signal, ...caller });
        if (isRefusal(job)) return answerRefusal(job);
        return hasEnded(job) ? viewJob(job) : new Accepted(viewJob(job));
      } catch (error) {
        const fault = asFault(error);
        throw isUnavailable(fault) || isInternal(fault) ? new InDoubt(fault) : fault;
      }
    },
    async 'GET /jobs'({ query: { status, holdsSlot, limit, cursor, ...filters }, caller }) {
      const request = ListJobsRequest.fromPartial({
        ...filters,
        status: status && WIRE_STATUS[status],
        holdingSlot: holdsSlot,
        pageSize: limit,
        pageToken: cursor,
      });
      const { jobs, nextPageToken } = await dispatch.listJobs(request, caller);
      const { names } = await overview.findNames({ ids: jobs.map(({ clientId }) => clientId) }, caller);
      const items = jobs.map((job) => ({ clientName: names[job.clientId]?.name, ...viewJob(job) }));
      return pageOf(items, nextPageToken);
    },
    async 'GET /jobs/{id}'({ params: { id: jobId }, query: { waitSeconds }, caller, signal }) {
      if (!waitSeconds) return viewJob((await dispatch.getJob({ jobId }, caller)).job!);
      const options = { signal, timeoutMs: (waitSeconds + 5) * 1000, ...caller };
      return viewJob((await dispatch.waitJob({ jobId, maxWaitSeconds: waitSeconds }, options)).job!);
    },
    async 'GET /jobs/{id}/details'({ params, caller }) {
      const job = await review.getJobDetails({ jobId: params.id }, caller);
      const [{ names }, { acts }] = await Promise.all([
        overview.findNames({ ids: [job.clientId, job.callerId, job.cancelledBy ?? ''] }, caller),
        overview.listJobActs({ jobId: job.jobId }, caller),
      ]);
      const steps = {
        created: job.createdAt,
        offered: job.offeredAt,
        accepted: job.acceptedAt,
        cancel_requested: job.cancelRequestedAt,
        ended: job.endedAt,
        late_result: job.lateAt,
      };
      const events = Object.entries(steps).flatMap(([event, at]) => (at ? { event, at } : []));
      const [sentBy, cancelledBy] = [job.callerId, job.cancelledBy].map((id) =>
        id ? { id, type: names[id]?.type, name: names[id]?.name } : null,
      );
      return {
        ...job,
        clientName: names[job.clientId]?.name,
        caller: sentBy!,
        cancelledBy,
        timeline: [...events, ...acts].sort((a, b) => a.at!.getTime() - b.at!.getTime()),
      };
    },
    'GET /job-counts': ({ caller }) => review.countJobs({}, caller),
    async 'POST /jobs/{id}/cancel'({ params, caller }) {
      const { job, cancellation } = await dispatch.cancelJob({ jobId: params.id }, caller);
      return { ...viewJob(job!), cancellation };
    },
    async 'POST /jobs/{id}/check'({ params, body, caller }) {
      await review.checkJob({ jobId: params.id, ...body }, caller);
      return viewJob((await dispatch.getJob({ jobId: params.id }, caller)).job!);
    },
    'POST /jobs/{id}/release': async ({ params, caller }) =>
      viewJob((await dispatch.releaseSlot({ jobId: params.id }, caller)).job!),
    async 'GET /jobs/{id}/progress'({ params, query: { cursor, limit }, caller }) {
      const page = await dispatch.getJobProgress({ jobId: params.id, cursor, pageSize: limit }, caller);
      return { ...page, status: statusName(page.status)! };
    },
    async 'GET /jobs/{id}/files'({ params, caller }) {
      const { files, refused } = await dispatch.listJobFiles({ jobId: params.id }, caller);
      return { items: files, refused };
    },
    'GET /jobs/{id}/files/{fileId}': ({ params: { id, fileId }, query, caller, signal }) =>
      openDownload(dispatchPeer, { jobId: id, fileId }, query.inline ?? false, { signal, ...caller }),
  };
}
