import { LIMITS } from '@karma-rpa/protocol/limits';
import { z } from 'zod';
import type { Calls } from '../call.ts';
import { capabilityName, id } from '../fields.ts';
import { jobRequest, namesOneTarget, waitingFor } from './jobs.ts';

const line = z.object({
  clientId: id.nullable(),
  clientName: z.string().nullable(),
  pool: z.string().nullable(),
  capability: z.string(),
  queued: z.int(),
  waitingFor: waitingFor.nullable().describe('Of its first job.'),
});

export const queueCalls = {
  'GET /queue': {
    operationId: 'getQueue',
    summary: 'Count the queued jobs by client or pool, and capability',
    needs: 'read',
    query: z.strictObject({
      clientId: z.guid().optional().describe('Only the jobs that name this client.'),
      capability: capabilityName.optional(),
      callerId: z.guid().optional().describe('Only the jobs that this API key or user queued.'),
    }),
    answer: z.object({
      queued: z.int(),
      maxQueued: z.int(),
      held: z.int().describe('How many of them are held after a restore of the database.'),
      items: z.array(line).describe(`The longest first, ${LIMITS.pageSize} at most.`),
    }),
  },
  'POST /queue/cancel': {
    operationId: 'cancelQueuedJobs',
    summary: 'Cancel the queued jobs of a client or a pool',
    needs: 'write',
    body: jobRequest.pick({ clientId: true, pool: true, capability: true }).partial().check(namesOneTarget),
    answer: z.object({ cancelled: z.int() }),
  },
  'POST /queue/held/release': {
    operationId: 'releaseHeldJobs',
    summary: 'Let one or all of the jobs start that are held after a restore of the database',
    needs: 'admin',
    body: z.strictObject({ jobId: z.guid().optional().describe('All of them if left out.') }),
    answer: z.object({ released: z.int() }),
    errors: ['job_not_found'],
  },
  'POST /queue/held/cancel': {
    operationId: 'cancelHeldJobs',
    summary: 'Cancel every job that is held after a restore of the database',
    needs: 'admin',
    answer: z.object({ cancelled: z.int() }),
  },
} satisfies Calls;
