import { CANCELLATIONS, END_REASONS, JOB_STATUSES, LIMITS, type RefusalReason } from '@karma-rpa/protocol';
import { WIRE_STATUS, type Calls } from '@karma-rpa/rpc';
import {
  DispatchJobRequest,
  JobStatus,
  type DispatchServiceService,
  type Job,
} from '@karma-rpa/rpc/dispatch';
import type { OverviewServiceService } from '@karma-rpa/rpc/overview';
import { asFault, isInternal, isUnavailable } from '@karma-rpa/runtime';
import { z } from 'zod';
import { hasEnded, submitJob } from '../../jobs/submit.ts';
import { viewJob } from '../../jobs/view.ts';
import * as answers from '../answers.ts';
import { failure, InDoubt } from '../errors.ts';
import { clientOrPool, namesOneTarget, ONE_TARGET } from '../job-target.ts';
import { pageOf, paging, Reply, route, text, type Route } from '../route.ts';

const REFUSAL_STATUS: Record<RefusalReason, number> = {
  invalid_input: 400,
  capability_not_approved: 403,
  client_not_found: 404,
  capability_not_found: 404,
  client_not_active: 409,
  client_revoked: 409,
  client_offline: 409,
  client_paused: 409,
  no_matching_client: 409,
  idempotency_conflict: 409,
  concurrency_limit: 429,
  rate_limit: 429,
  resource_limit: 429,
  queue_full: 429,
};

function refusalsByStatus(): Record<number, string[]> {
  const reasons: Record<number, string[]> = {};
  for (const [reason, status] of Object.entries(REFUSAL_STATUS)) (reasons[status] ??= []).push(reason);
  return reasons;
}

function replyToRefusal({ reason, error, mayHaveRun, blockingJobIds, retryAfterSeconds }: Job): Reply {
  const { status, body } = failure(REFUSAL_STATUS[reason as RefusalReason], reason, error, {
    mayHaveRun,
    blockingJobIds: blockingJobIds.length > 0 ? blockingJobIds : undefined,
    retryAfterSeconds: retryAfterSeconds || undefined,
  });
  return new Reply(status, body, retryAfterSeconds ? { 'retry-after': String(retryAfterSeconds) } : {});
}

export function jobRoutes(
  dispatch: Calls<DispatchServiceService>,
  overview: Calls<OverviewServiceService>,
): Route[] {
  return [
    route({
      method: 'post',
      path: '/jobs',
      operationId: 'dispatchJob',
      summary: 'Dispatch a job, and wait for its outcome if maxWaitSeconds is given',
      answer: answers.job,
      successes: { 200: 'The job has ended, whatever its outcome', 202: 'The job is queued or under way' },
      errors: refusalsByStatus(),
      body: z
        .strictObject({
          ...clientOrPool,
          capability: text(LIMITS.nameLength),
          input: z
            .unknown()
            .optional()
            .describe("Any JSON that fits the capability's inputSchema. {} if left out."),
          idempotencyKey: text(LIMITS.idempotencyKeyLength)
            .optional()
            .describe('Calls with the same key, client or pool, capability and input share one job.'),
          maxWaitSeconds: z.int().min(1).max(LIMITS.maxWaitSeconds).optional(),
          wait: z
            .boolean()
            .optional()
            .describe(
              'With false, maxWaitSeconds still times the job out, but the call does not wait for that.',
            ),
          queueSeconds: z
            .int()
            .min(0)
            .max(LIMITS.queueSeconds)
            .optional()
            .describe(
              'How long the job may wait for a machine. Without it, a job that cannot start now is refused.',
            ),
          priority: z
            .int()
            .min(-LIMITS.priority)
            .max(LIMITS.priority)
            .optional()
            .describe('In the queue, higher goes first. 0 if left out.'),
        })
        .refine(namesOneTarget, ONE_TARGET),
      bodyLimit: { bytes: LIMITS.inputBytes + 64 * 1024, reason: 'invalid_input' },
      async handle({ body, rawMember, caller, signal }) {
        const fields: Partial<DispatchJobRequest> = { ...body, inputJson: rawMember('input') };
        const request = DispatchJobRequest.fromPartial(fields);
        try {
          const job = await submitJob(dispatch, request, { ...caller, signal }, body.wait);
          if (job.jobId === '') return replyToRefusal(job);
          return new Reply(hasEnded(job) ? 200 : 202, { success: true, data: viewJob(job) });
        } catch (error) {
          const fault = asFault(error);
          throw isUnavailable(fault) || isInternal(fault) ? new InDoubt(fault) : fault;
        }
      },
    }),
    route({
      method: 'get',
      path: '/jobs',
      operationId: 'listJobs',
      summary: 'List jobs, newest first, without their outputs',
      answer: answers.page(answers.job.extend({ clientName: z.string().nullable() })),
      query: z.strictObject({
        ...paging,
        clientId: z.guid().optional(),
        pool: clientOrPool.pool,
        status: z.enum(JOB_STATUSES).optional(),
        holdsSlot: z.literal('true').optional(),
        needsLook: z.literal('true').optional(),
        capability: text(LIMITS.nameLength).optional(),
        reason: z.enum(END_REASONS).optional(),
        idempotencyKey: text(LIMITS.idempotencyKeyLength).optional(),
        since: z.iso.datetime({ offset: true }).optional().describe('Created at or after this.'),
        until: z.iso.datetime({ offset: true }).optional().describe('Created before this.'),
      }),
      async handle({ query, caller }) {
        const request = {
          clientId: query.clientId ?? '',
          pool: query.pool ?? '',
          status: query.status ? WIRE_STATUS[query.status] : JobStatus.JOB_STATUS_UNSPECIFIED,
          holdingSlot: query.holdsSlot !== undefined,
          needsLook: query.needsLook !== undefined,
          capability: query.capability ?? '',
          reason: query.reason ?? '',
          idempotencyKey: query.idempotencyKey ?? '',
          since: query.since ? new Date(query.since) : undefined,
          until: query.until ? new Date(query.until) : undefined,
          pageSize: query.limit,
          pageToken: query.cursor,
        };
        const { jobs, nextPageToken } = await dispatch.listJobs(request, caller);
        const { names } = await overview.findNames({ ids: jobs.map(({ clientId }) => clientId) }, caller);
        const items = jobs.map((job) => ({ ...viewJob(job), clientName: names[job.clientId]?.name ?? null }));
        return pageOf(items, nextPageToken);
      },
    }),
    route({
      method: 'get',
      path: '/jobs/:id',
      operationId: 'getJob',
      summary: 'Get a job, or with waitSeconds wait for its end first',
      query: z.strictObject({
        waitSeconds: z.coerce
          .number()
          .int()
          .min(1)
          .max(LIMITS.maxWaitSeconds)
          .optional()
          .describe(
            'Answers once the job has ended, after this long, or when a server stops. It never changes the job.',
          ),
      }),
      answer: answers.job,
      errors: { 404: ['job_not_found'] },
      async handle({ params, query: { waitSeconds }, caller, signal }) {
        const jobId = params.id!;
        const { job } = await (waitSeconds
          ? dispatch.waitJob(
              { jobId, maxWaitSeconds: waitSeconds },
              { ...caller, signal, timeoutMs: (waitSeconds + 5) * 1000 },
            )
          : dispatch.getJob({ jobId }, caller));
        return viewJob(job!);
      },
    }),
    route({
      method: 'post',
      path: '/jobs/:id/cancel',
      operationId: 'cancelJob',
      summary: 'End a queued job, or ask the machine to stop one that it runs',
      answer: answers.job.extend({
        cancellation: z
          .enum(CANCELLATIONS)
          .describe(
            '`requested`: the machine is asked to stop. `unsupported`: it cannot, so the job goes on.',
          ),
      }),
      errors: { 404: ['job_not_found'] },
      async handle({ params, caller }) {
        const { job, cancellation } = await dispatch.cancelJob({ jobId: params.id! }, caller);
        return { ...viewJob(job!), cancellation };
      },
    }),
    route({
      method: 'post',
      path: '/jobs/:id/release',
      operationId: 'releaseSlot',
      summary: 'Free the slot of a job that its machine no longer runs',
      answer: answers.job,
      errors: { 404: ['job_not_found'] },
      handle: async ({ params, caller }) =>
        viewJob((await dispatch.releaseSlot({ jobId: params.id! }, caller)).job!),
    }),
  ];
}
