import { LIMITS } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import { CancelQueuedJobsRequest, type DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { OverviewServiceService } from '@karma-rpa/rpc/overview';
import { z } from 'zod';
import * as answers from '../answers.ts';
import { clientOrPool, namesOneTarget, ONE_TARGET } from '../job-target.ts';
import { route, text, type Route } from '../route.ts';

const line = z.object({
  clientId: answers.id.nullable(),
  clientName: z.string().nullable(),
  pool: z.string().nullable(),
  capability: z.string(),
  queued: z.int(),
  waitingFor: answers.waitingFor.nullable().describe('Of its first job.'),
});

/** A full queue is cancelled or released a thousand jobs at a time. */
const PATIENT = { timeoutMs: 120_000 };

export function queueRoutes(
  dispatch: Calls<DispatchServiceService>,
  overview: Calls<OverviewServiceService>,
): Route[] {
  return [
    route({
      method: 'get',
      path: '/queue',
      operationId: 'getQueue',
      summary: 'Count the queued jobs by client or pool, and capability',
      answer: z.object({
        queued: z.int(),
        maxQueued: z.int(),
        held: z.int().describe('How many of them are held after a restore of the database.'),
        items: z.array(line).describe(`The longest first, ${LIMITS.pageSize} at most.`),
      }),
      query: z
        .strictObject({
          clientId: z.guid().describe('Only the jobs that name this client.'),
          capability: text(LIMITS.nameLength),
          callerId: z.guid().describe('Only the jobs that this API key or user queued.'),
        })
        .partial(),
      async handle({ query, caller }) {
        const { lines, ...counts } = await dispatch.getQueue(query, caller);
        const { names } = await overview.findNames({ ids: lines.map(({ clientId }) => clientId) }, caller);
        const items = lines.map(({ clientId, pool, waitingFor, ...rest }) => ({
          clientId: clientId || null,
          clientName: names[clientId]?.name ?? null,
          pool: pool || null,
          ...rest,
          waitingFor: waitingFor ?? null,
        }));
        return { ...counts, items };
      },
    }),
    route({
      method: 'post',
      path: '/queue/cancel',
      operationId: 'cancelQueuedJobs',
      summary: 'Cancel the queued jobs of a client or a pool',
      answer: z.object({ cancelled: z.int() }),
      body: z
        .strictObject({ ...clientOrPool, capability: text(LIMITS.nameLength).optional() })
        .refine(namesOneTarget, ONE_TARGET),
      handle: ({ body, caller }) =>
        dispatch.cancelQueuedJobs(CancelQueuedJobsRequest.fromPartial(body), { ...caller, ...PATIENT }),
    }),
    route({
      method: 'post',
      path: '/queue/held/release',
      operationId: 'releaseHeldJobs',
      summary: 'Let one or all of the jobs start that are held after a restore of the database',
      answer: z.object({ released: z.int() }),
      errors: { 404: ['job_not_found'] },
      body: z.strictObject({ jobId: z.guid().optional().describe('All of them if left out.') }),
      handle: ({ body, caller }) => dispatch.releaseHeldJobs(body, { ...caller, ...PATIENT }),
    }),
    route({
      method: 'post',
      path: '/queue/held/cancel',
      operationId: 'cancelHeldJobs',
      summary: 'Cancel every job that is held after a restore of the database',
      answer: z.object({ cancelled: z.int() }),
      handle: ({ caller }) => dispatch.cancelHeldJobs({}, { ...caller, ...PATIENT }),
    }),
  ];
}
