// The calls that find, count and export jobs, and their filters.
import { END_REASONS } from '@karma-rpa/protocol/lifecycle';
import { LIMITS } from '@karma-rpa/protocol/limits';
import { z } from 'zod';
import type { Calls } from '../call.ts';
import * as field from '../fields.ts';
import { EXPORT_TYPES, job, jobKey, jobStatus } from './jobs.ts';

export const jobFilters = {
  search: z
    .union([jobKey, z.literal('')], `must be text of ${LIMITS.idempotencyKeyLength} characters at most`)
    .optional()
    .describe('A part of the reference, in any letter case; or a whole idempotency key or job id.'),
  clientId: z.guid().optional(),
  pool: field.text(LIMITS.labelLength).optional(),
  status: jobStatus.optional(),
  holdsSlot: field.onlyTrue.optional(),
  needsLook: field.onlyTrue.optional(),
  capability: field.capabilityName.optional(),
  reason: z.enum(END_REASONS).optional(),
  idempotencyKey: jobKey.optional(),
  batchId: z.guid().optional(),
  scheduleId: z.guid().optional(),
  since: field.givenTime.optional().describe('Created at or after this.'),
  until: field.givenTime.optional().describe('Created before this.'),
  endedSince: field.givenTime.optional().describe('Ended at or after this.'),
  endedUntil: field.givenTime.optional().describe('Ended before this.'),
  errorPattern: field
    .text(200)
    .optional()
    .describe("An error with its ids and numbers masked, as the overview's top errors spell it."),
};

const jobList = field.list(job.extend({ clientName: z.string().nullable() }), {
  ...jobFilters,
  withTotal: field.flag
    .optional()
    .describe('Also counts the matches: up to 10,000, or with `search` 1,000 at most.'),
});

export type JobQuery = z.output<typeof jobList.query>;

export const jobListCalls = {
  'GET /jobs': {
    operationId: 'listJobs',
    summary: 'List jobs, newest first, without their outputs',
    needs: 'read',
    query: jobList.query,
    answer: jobList.answer.extend({
      total: z.int().optional().describe('With `withTotal`: how many jobs match, on all pages.'),
      totalCapped: z.boolean().optional().describe('There are more than were counted.'),
    }),
  },
  'GET /job-export': {
    operationId: 'exportJobs',
    summary: 'Download the jobs that a list would give as a table, without their inputs and outputs',
    needs: 'read',
    query: z.strictObject({
      ...jobFilters,
      format: z.enum(['csv', 'xlsx']).default('csv'),
      separator: z
        .enum([',', ';'])
        .default(',')
        .describe('Of a CSV. With `;`, numbers have a decimal comma.'),
    }),
    givesFile: Object.values(EXPORT_TYPES),
  },
  'GET /job-counts': {
    operationId: 'countJobs',
    summary: 'Count the jobs that need a look, up to 999',
    needs: 'read',
    answer: z.object({
      needsLook: z.int(),
      capped: z.boolean().describe('There are more than were counted.'),
    }),
  },
} satisfies Calls;
