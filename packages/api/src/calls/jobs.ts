// A job's shape. A field that is added to `jobRequest` and to `job` reaches REST, MCP, the command line and the docs,
// under the name that dispatch.proto has for it.
import { CANCELLATIONS, END_REASONS, JOB_STATUSES, VERDICTS } from '@karma-rpa/protocol/lifecycle';
import { DEFAULT_QUEUED_ATTEMPTS, LIMITS } from '@karma-rpa/protocol/limits';
import { z } from 'zod';
import type { Calls } from '../call.ts';
import { REFUSAL_MEANINGS } from '../failures.ts';
import * as field from '../fields.ts';
import { inputFile } from './files.ts';

export const jobStatus = z.enum(JOB_STATUSES);
const key = field.text(LIMITS.idempotencyKeyLength);
const queueSeconds = z.int().min(0).max(LIMITS.queueSeconds);
export const verdict = z.enum(VERDICTS);

export const jobRequest = z.strictObject({
  clientId: field.opaque.optional().describe('Give this or `pool`.'),
  pool: field.text(LIMITS.labelLength).optional().describe('A label, in place of `clientId`.'),
  capability: field.capabilityName,
  input: z.unknown().optional().describe("Must fit the capability's `inputSchema`. `{}` if left out."),
  fileIds: z
    .array(z.guid())
    .max(LIMITS.filesPerJob)
    .optional()
    .describe('Files from `POST /files`, which the machine fetches before the job starts.'),
  idempotencyKey: key
    .optional()
    .describe('Calls with the same key, client or pool, capability, input and files share one job.'),
  maxWaitSeconds: z
    .int()
    .min(1)
    .max(LIMITS.maxWaitSeconds)
    .optional()
    .describe('The call waits for the outcome, and the job ends `timed_out` this long after its offer.'),
  wait: z
    .boolean()
    .optional()
    .describe('With false, `maxWaitSeconds` still times the job out, but the call does not wait for that.'),
  queueSeconds: queueSeconds
    .default(0)
    .describe('How long the job may wait for a machine. With 0, a job that cannot start now is refused.'),
  priority: z
    .int()
    .min(-LIMITS.priority)
    .max(LIMITS.priority)
    .default(0)
    .describe('In the queue, higher goes first.'),
  maxAttempts: z
    .int()
    .min(1)
    .max(LIMITS.attempts)
    .optional()
    .describe(
      `How often the job may start, while it fails transiently. By default ${DEFAULT_QUEUED_ATTEMPTS} with \`queueSeconds\`, and otherwise 1.`,
    ),
  reference: field
    .text(LIMITS.referenceLength)
    .optional()
    .describe("What people call the job, such as an order's number. Lists show it, and a search finds it."),
  notBefore: field.givenTime
    .optional()
    .describe(
      'The job is queued until then, a year ahead at most. `queueSeconds` counts from then, and is a day by default.',
    ),
  callbackUrl: field.webUrl.optional().describe('Is sent the outcome, and any late result.'),
});

export const namesOneTarget = z.refine<{ clientId?: string; pool?: string }>(
  ({ clientId, pool }) => (clientId === undefined) !== (pool === undefined),
  'must have either clientId or pool',
);

const outcome = {
  success: z.boolean(),
  output: field.json("The machine's output, digit for digit. Null if there is none, and in lists."),
  error: z.string().nullable(),
  reason: z.enum(END_REASONS).nullable(),
  cost: z.object({ total: z.number(), billed: z.number() }).nullable(),
};

export const waitingFor = z
  .object({
    reason: z
      .string()
      .describe(
        'The reason that a job which cannot wait is refused with, `client_resting`, `retry_backoff`, `not_before`, `batch_paused` or `restored`.',
      ),
    message: z.string().describe('For people. It may quote a machine or an admin, so show it as text.'),
    until: z
      .string()
      .meta({ format: 'date-time' })
      .optional()
      .describe('When that is over, for `not_before` and `outside_opening_hours`.'),
  })
  .meta({ id: 'WaitingFor' });

export const job = z
  .object({
    jobId: field.id,
    reference: z.string().nullable(),
    clientId: field.id.nullable().describe("Null for a pool's job that no machine has been offered."),
    pool: z.string().nullable(),
    capability: z.string(),
    status: jobStatus,
    waitingFor: waitingFor.nullable().describe('What keeps it in the queue.'),
    ...outcome,
    mayHaveRun: z
      .boolean()
      .describe('False guarantees that no machine has started the job, and that none will. Doubt is true.'),
    safeToRetry: z
      .boolean()
      .describe('True guarantees that the job has ended and changed nothing. Doubt is false.'),
    lateResult: z
      .object({ ...outcome, receivedAt: field.time })
      .nullable()
      .describe('A result that arrived after the job had ended.'),
    holdsSlot: z.boolean(),
    needsLook: z
      .boolean()
      .describe('It is held after a restore, or no admin has checked its unknown outcome or late result.'),
    verdict: verdict.nullable().describe('What an admin found when it needed a look.'),
    attempt: z.int().describe('The attempt that runs, comes next or was the last, from 1.'),
    maxAttempts: z.int(),
    retryOf: field.id.nullable().describe('The job that this one runs again.'),
    retriedAs: field.id.nullable().describe('The job that runs this one again.'),
    batchId: field.id.nullable().describe('The batch that it comes from.'),
    scheduleId: field.id.nullable().describe('The schedule that it comes from.'),
    inputFiles: z.array(inputFile).describe('The files that it brings, by name.'),
    callbackUrl: z.string().nullable(),
    priority: z.int(),
    createdAt: field.time,
    notBefore: field.time.nullable(),
    queueDeadline: field.time.nullable().describe('When it gives up waiting, if it was allowed to wait.'),
    offeredAt: field.time.nullable(),
    acceptedAt: field.time.nullable(),
    cancelRequestedAt: field.time.nullable(),
    endedAt: field.time.nullable(),
  })
  .meta({ id: 'Job' });

export type Job = z.output<typeof job>;

export const cancellation = z
  .enum(CANCELLATIONS)
  .describe('`requested`: the machine is asked to stop. `unsupported`: it cannot, so the job goes on.');

const actor = z.object({ id: field.id, type: z.string().nullable(), name: z.string().nullable() });
const STEPS = [
  'created',
  'offered',
  'accepted',
  'attempt_failed',
  'cancel_requested',
  'ended',
  'late_result',
] as const;

const earlierAttempt = z.object({
  attempt: z.int(),
  clientId: field.id,
  clientName: z.string().nullable(),
  error: z.string().describe('It comes from a machine, so show it as text.'),
  output: field.json("The machine's output, digit for digit. Null if there is none, or it is over 256 KiB."),
  offeredAt: field.time.nullable(),
  acceptedAt: field.time.nullable(),
  endedAt: field.time,
});

export const jobFilters = {
  search: z
    .union([key, z.literal('')], `must be text of ${LIMITS.idempotencyKeyLength} characters at most`)
    .optional()
    .describe('A part of the reference, in any letter case; or a whole idempotency key or job id.'),
  clientId: z.guid().optional(),
  pool: field.text(LIMITS.labelLength).optional(),
  status: jobStatus.optional(),
  holdsSlot: field.onlyTrue.optional(),
  needsLook: field.onlyTrue.optional(),
  capability: field.capabilityName.optional(),
  reason: z.enum(END_REASONS).optional(),
  idempotencyKey: key.optional(),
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

export const EXPORT_TYPES = {
  csv: 'text/csv',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
} as const;

const JOB_SUCCESSES = {
  200: 'The job has ended, whatever its outcome',
  202: 'The job is queued or under way',
};

export const jobCalls = {
  'POST /jobs': {
    operationId: 'dispatchJob',
    summary: 'Dispatch a job. It returns once the job is accepted or queued, unless it waits for the outcome',
    needs: 'write',
    body: jobRequest.check(namesOneTarget),
    bodyLimit: { bytes: LIMITS.inputBytes + 64 * 1024, reason: 'invalid_input' },
    answer: job,
    successes: JOB_SUCCESSES,
    refusals: REFUSAL_MEANINGS,
  },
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
  'GET /jobs/{id}': {
    operationId: 'getJob',
    summary: 'Get a job, or wait for its end first',
    needs: 'read',
    query: z.strictObject({
      waitSeconds: field.count
        .min(1)
        .max(LIMITS.maxWaitSeconds)
        .optional()
        .describe(
          'Answers once the job has ended, after this long, or when a server stops. It never changes the job.',
        ),
    }),
    answer: job,
    errors: ['job_not_found'],
  },
  'GET /jobs/{id}/details': {
    operationId: 'getJobDetails',
    summary: "Get a job's input, caller, earlier attempts and timeline",
    needs: 'read',
    answer: z.object({
      input: field.json("The caller's input, digit for digit."),
      idempotencyKey: z.string().nullable(),
      maxWaitSeconds: z.int().nullable(),
      clientName: z.string().nullable(),
      caller: actor,
      cancelledBy: actor.nullable().describe('Who cancelled it, or asked its machine to stop.'),
      attempts: z
        .array(earlierAttempt)
        .describe('Those that failed transiently and were followed by another.'),
      timeline: z.array(
        z.object({
          event: z.enum([...STEPS, 'slot_released', 'checked']),
          at: field.time,
          attempt: z.int().optional().describe('On the steps of each attempt, if there are several.'),
          clientName: z.string().optional().describe("With `attempt`: that attempt's client."),
          by: z.string().optional(),
          verdict: verdict.optional(),
          note: z.string().optional(),
        }),
      ),
    }),
    errors: ['job_not_found'],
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
  'POST /jobs/{id}/cancel': {
    operationId: 'cancelJob',
    summary: 'End a queued job, or ask the machine to stop one that it runs',
    needs: 'write',
    answer: job.extend({ cancellation }),
    errors: ['job_not_found'],
  },
  'POST /jobs/{id}/retry': {
    operationId: 'retryJob',
    summary:
      'Run an ended job again as a new job, with its input and target. A repeat answers with the same new job',
    needs: 'write',
    body: z
      .strictObject({
        confirm: z
          .boolean()
          .describe('Needed for a job that is not `safeToRetry`: its work may be done twice.'),
        queueSeconds: queueSeconds.describe(
          'By default as long as the first job could wait, and an hour at least.',
        ),
      })
      .partial(),
    answer: job,
    successes: JOB_SUCCESSES,
    errors: ['job_not_found', 'job_not_ended', 'confirmation_required'],
    refusals: REFUSAL_MEANINGS,
  },
  'POST /jobs/{id}/check': {
    operationId: 'checkJob',
    summary: 'Give a job that needs a look its verdict',
    needs: 'admin',
    body: z
      .strictObject({
        verdict: verdict.describe(
          '`not_done` makes the job `safeToRetry`. By default `left`, which claims nothing.',
        ),
        note: field.text(LIMITS.descriptionLength),
        sawLateResult: z.boolean(),
      })
      .partial(),
    answer: job,
    errors: ['job_not_found', 'late_result_unseen', 'job_held', 'job_not_ended', 'verdict_given'],
  },
  'POST /jobs/{id}/release': {
    operationId: 'releaseSlot',
    summary: 'Free the slot of a job that its machine no longer runs. Its status does not change',
    needs: 'admin',
    answer: job,
    errors: ['job_not_found'],
  },
} satisfies Calls;
