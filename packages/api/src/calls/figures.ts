import { LIMITS } from '@karma-rpa/protocol/limits';
import { DEFAULT_PERIOD, MAX_PERIOD_DAYS, NIGHT, PERIODS, RANKED, STEPS } from '@karma-rpa/protocol/periods';
import { z } from 'zod';
import type { Calls } from '../call.ts';
import { capabilityName, givenTime, id, label, time, timeZone } from '../fields.ts';

const runs = {
  runs: z.int().describe('Attempts that were offered to a machine, so a job can have none or several.'),
  failedRuns: z.int().describe('Those that failed or timed out, but for business failures.'),
  busyMs: z.number().describe('From offer to end, over all runs.'),
};

const sums = {
  jobs: z.int().describe('How many ended.'),
  succeeded: z.int(),
  failed: z.int(),
  timedOut: z.int(),
  cancelled: z.int(),
  ...runs,
  cost: z
    .object({ total: z.number(), billed: z.number() })
    .describe('With earlier attempts and late results.'),
};

const client = z.object({
  clientId: id,
  clientName: z.string().nullable(),
  ...runs,
  failed: z.int().describe('Jobs that ended so with this client.'),
  timedOut: z.int(),
});

const error = z.object({
  capability: z.string(),
  reason: z.string(),
  summary: z.string().describe('For people: the pattern, or the example where that says more.'),
  pattern: z
    .string()
    .nullable()
    .describe("The error, with `#` for each id or number. Null for those beyond a day's limit of patterns."),
  jobs: z.int(),
  example: z
    .string()
    .describe('The error of the newest such job. It comes from a machine, so show it as text.'),
  exampleJobId: id,
});

const step = z.object({
  since: time,
  until: time,
  ...sums,
  peakQueued: z.int(),
  longestWaitSeconds: z.int().describe('The greatest age that a queued job had.'),
});

const LARGEST = `The most jobs first, ${LIMITS.pageSize} at most.`;

export const figureCalls = {
  'GET /figures': {
    operationId: 'getFigures',
    summary: 'Sum up a period: outcomes, the queue, machines, errors and cost',
    needs: 'read',
    query: z.strictObject({
      period: z
        .enum(PERIODS)
        .optional()
        .describe(
          `\`${DEFAULT_PERIOD}\` unless \`since\` is given. Last night is from ${NIGHT.fromHour}:00 yesterday to ${NIGHT.toHour}:00 today.`,
        ),
      since: givenTime
        .optional()
        .describe('In place of a period. It is rounded down to a quarter of an hour.'),
      until: givenTime
        .optional()
        .describe(`Now if left out, and ${MAX_PERIOD_DAYS} days after \`since\` at most. It is rounded up.`),
      timeZone: timeZone.optional().describe('Where days and hours begin. UTC if left out.'),
      capability: capabilityName.optional(),
      pool: label.optional().describe('Only the jobs that were sent to this pool.'),
    }),
    answer: z.object({
      since: time,
      until: time,
      step: z.enum(STEPS).describe('The length of each entry of `series`.'),
      countedUntil: time.nullable().describe('What happened later is not in the figures yet.'),
      countingHistory: z
        .boolean()
        .describe('The start of the period is still being counted, as after an upgrade.'),
      totals: z.object(sums),
      series: z.array(step),
      capabilities: z.array(z.object({ capability: z.string(), ...sums })).describe(LARGEST),
      pools: z
        .array(
          z.object({ pool: z.string().nullable().describe('Null for jobs that named a client.'), ...sums }),
        )
        .describe(LARGEST),
      busiest: z.array(client).describe(`The ${RANKED} clients with the most runs.`),
      failing: z.array(client).describe(`The ${RANKED} clients with the most failed runs.`),
      errors: z.array(error).describe(`The ${RANKED} most common among jobs that failed or timed out.`),
      queue: z
        .object({
          queued: z.int(),
          planned: z
            .int()
            .describe('Those that wait for their start time, for opening hours or for a paused batch.'),
          longestWaitSeconds: z.int().describe('The age of the oldest of the others.'),
        })
        .describe('As it is now, whatever the period.'),
    }),
  },
} satisfies Calls;
