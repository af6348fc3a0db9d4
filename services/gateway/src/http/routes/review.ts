import { JOB_STATUSES, LIMITS } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import type { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { OverviewServiceService } from '@karma-rpa/rpc/overview';
import type { ReviewServiceService } from '@karma-rpa/rpc/review';
import { z } from 'zod';
import { viewJob } from '../../jobs/view.ts';
import * as answers from '../answers.ts';
import { pageOf, paging, rawOrNull, route, text, toPage, type Route } from '../route.ts';

const clientCounts = z.record(z.enum(['total', 'online', 'offline', 'pending', 'revoked']), z.int());

const activity = z.object({
  jobsLastHour: z.int().describe('What counts against the hourly limit.'),
  recentJobs: z.array(
    z.object({
      jobId: answers.id,
      capability: z.string(),
      status: z.enum(JOB_STATUSES),
      createdAt: answers.time,
      durationMs: z.number(),
    }),
  ),
});

const actor = z.object({ id: answers.id, type: z.string().nullable(), name: z.string().nullable() });

const jobDetails = z.object({
  input: z.unknown().describe("The caller's input, digit for digit."),
  idempotencyKey: z.string().nullable(),
  maxWaitSeconds: z.int().nullable(),
  clientName: z.string().nullable(),
  caller: actor,
  cancelledBy: actor.nullable().describe('Who cancelled it, or asked its machine to stop.'),
  timeline: z.array(
    z.object({
      event: z.enum([
        'created',
        'offered',
        'accepted',
        'cancel_requested',
        'ended',
        'late_result',
        'slot_released',
        'checked',
      ]),
      at: answers.time,
      by: z.string().optional(),
      note: z.string().optional(),
    }),
  ),
});

/** What people need to look into clients and jobs, and programs seldom do. */
export function reviewRoutes(
  review: Calls<ReviewServiceService>,
  overview: Calls<OverviewServiceService>,
  dispatch: Calls<DispatchServiceService>,
): Route[] {
  return [
    route({
      method: 'get',
      path: '/client-counts',
      operationId: 'countClients',
      summary: 'Count clients by state',
      answer: clientCounts,
      handle: ({ caller }) => overview.countClients({}, caller),
    }),
    route({
      method: 'get',
      path: '/clients/:id/activity',
      operationId: 'getClientActivity',
      summary: "Get a client's recent jobs and its use of the hourly limit",
      answer: activity,
      errors: { 404: ['client_not_found'] },
      handle: ({ params, caller }) => review.getClientActivity({ clientId: params.id! }, caller),
    }),
    route({
      method: 'get',
      path: '/capability-names',
      operationId: 'listCapabilityNames',
      summary: 'List the names that clients publish, each once',
      answer: answers.page(z.object({ name: z.string() })),
      query: z.strictObject({
        ...paging,
        search: z.string().optional().describe('Words that must all occur in the name, in any letter case.'),
      }),
      async handle({ query, caller }) {
        const page = await overview.listCapabilityNames({ ...query, page: toPage(query) }, caller);
        return pageOf(
          page.names.map((name) => ({ name })),
          page.nextPageToken,
        );
      },
    }),
    route({
      method: 'get',
      path: '/job-counts',
      operationId: 'countJobs',
      summary: 'Count the jobs that need a look',
      answer: z.object({
        needsLook: z.int(),
        capped: z.boolean().describe('There are more than were counted.'),
      }),
      handle: ({ caller }) => review.countJobs({}, caller),
    }),
    route({
      method: 'get',
      path: '/jobs/:id/details',
      operationId: 'getJobDetails',
      summary: "Get a job's input, caller and timeline",
      answer: jobDetails,
      errors: { 404: ['job_not_found'] },
      async handle({ params, caller }) {
        const job = await review.getJobDetails({ jobId: params.id! }, caller);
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
        const actorOf = (id: string): object => ({ id, type: null, name: null, ...names[id] });
        return {
          input: rawOrNull(job.inputJson),
          idempotencyKey: job.idempotencyKey ?? null,
          maxWaitSeconds: job.maxWaitSeconds ?? null,
          clientName: names[job.clientId]?.name ?? null,
          caller: actorOf(job.callerId),
          cancelledBy: job.cancelledBy ? actorOf(job.cancelledBy) : null,
          timeline: [...events, ...acts].sort((a, b) => a.at!.getTime() - b.at!.getTime()),
        };
      },
    }),
    route({
      method: 'post',
      path: '/jobs/:id/check',
      operationId: 'checkJob',
      summary: 'Mark a job that needs a look as checked',
      answer: answers.job,
      errors: { 404: ['job_not_found'], 409: ['late_result_unseen', 'job_held'] },
      body: z.strictObject({ note: text(LIMITS.descriptionLength), sawLateResult: z.boolean() }).partial(),
      async handle({ params, body, caller }) {
        await review.checkJob({ jobId: params.id!, ...body }, caller);
        return viewJob((await dispatch.getJob({ jobId: params.id! }, caller)).job!);
      },
    }),
  ];
}
