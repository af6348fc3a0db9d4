import { randomUUID } from 'node:crypto';
import { cleanText, JOB_STATUSES, LIMITS } from '@karma-rpa/protocol';
import { statusName } from '@karma-rpa/rpc';
import { JobStatus, type Job } from '@karma-rpa/rpc/dispatch';
import { asFault, Fault, invalidRequest, retryFor } from '@karma-rpa/runtime';
import { z } from 'zod';
import { rawMemberOf, text } from '../http/route.ts';
import { submitJob } from '../jobs/submit.ts';
import { AFTER_DISPATCH_FAULT, AFTER_DISPATCH_OUTAGE, afterJob } from './next.ts';
import { readReports, reportFields } from './reports.ts';
import { answerFields, NOTICE, tool } from './tool.ts';

/** An answer lands in a model's context, and an output may have 4 MiB. */
const OUTPUT_PART_LENGTH = 16_000;
const ERROR_LENGTH = 2500;
/** Under the minute after which hosts give up on a call. */
const MAX_WAIT_SECONDS = 45;
export const OUTAGE_PATIENCE_MS = 3000;

export const jobAnswer = z.object({
  ...answerFields,
  jobId: z.string().optional().describe('Absent if no job was created.'),
  status: z.enum([...JOB_STATUSES, 'refused', 'unknown']).optional(),
  success: z.boolean().optional(),
  mayHaveRun: z
    .boolean()
    .optional()
    .describe('Only false guarantees that the machine did not start the job.'),
  lateResult: z
    .object({ success: z.boolean() })
    .optional()
    .describe('A result that came after the job had ended.'),
  idempotencyKey: z.string().optional(),
  pool: z.string().optional(),
  clientId: z.string().optional().describe("Of a pool's job: the machine that has it."),
  queueDeadline: z.iso.datetime().optional().describe('Of a queued job: when it gives up waiting.'),
  waitingFor: z
    .string()
    .optional()
    .describe('Of a queued job: what keeps it there, as a reason. untrusted.waitingFor says it in words.'),
  retryAfterSeconds: z.int().optional(),
  outputLength: z.int().optional(),
  nextOutputOffset: z
    .int()
    .optional()
    .describe('Set if the output goes on. Pass it to check_status as outputOffset.'),
  untrusted: z
    .object({
      outputJson: z
        .string()
        .optional()
        .describe('The output as JSON text, so that numbers keep their digits.'),
      error: z.string().optional(),
      waitingFor: z.string().optional(),
      ...reportFields,
    })
    .optional(),
});
export type JobAnswer = z.infer<typeof jobAnswer>;

/** The refusals whose message may quote a machine's schema, or its reason for taking no work. */
const QUOTING_A_MACHINE = ['invalid_input', 'client_paused'];

function viewRefusal(job: Job): JobAnswer {
  const { reason, error, mayHaveRun, retryAfterSeconds } = job;
  return {
    ...{ next: afterJob(job), status: 'refused', success: false, reason, mayHaveRun },
    retryAfterSeconds: retryAfterSeconds || undefined,
    ...(QUOTING_A_MACHINE.includes(reason) ? { notice: NOTICE, untrusted: { error } } : { error }),
  };
}

export function viewJob(job: Job, offset = 0): JobAnswer {
  const { outputJson, error } = job.lateResult ?? job;
  let end = offset + OUTPUT_PART_LENGTH;
  if ((outputJson.codePointAt(end - 1) ?? 0) > 0xffff) end--;
  const untrusted = {
    outputJson: outputJson ? outputJson.slice(offset, end) : undefined,
    error: cleanText(error, ERROR_LENGTH) || undefined,
    waitingFor: job.waitingFor?.message,
  };
  const next = afterJob(job);
  const isCut = end < outputJson.length;
  return {
    next: isCut
      ? { ...next, advice: `${next.advice} For more of the output, pass nextOutputOffset to check_status.` }
      : next,
    jobId: job.jobId,
    status: statusName(job.status),
    ...(job.pool && { pool: job.pool, clientId: job.clientId || undefined }),
    ...(job.status === JobStatus.JOB_STATUS_QUEUED && { queueDeadline: job.queueDeadline?.toISOString() }),
    waitingFor: job.waitingFor?.reason,
    success: job.success,
    reason: job.reason || undefined,
    mayHaveRun: job.mayHaveRun,
    lateResult: job.lateResult && { success: job.lateResult.success },
    ...(isCut && { outputLength: outputJson.length, nextOutputOffset: end }),
    ...((outputJson || error || job.waitingFor) && { notice: NOTICE, untrusted }),
  };
}

/** The SDK hands over parsed arguments, in which a long number is already rounded. */
function writtenInput(body: string): string | undefined {
  return ['params', 'arguments', 'input'].reduce<string | undefined>(
    (json, name) => json && rawMemberOf(json, name),
    body,
  );
}

export const dispatchJob = tool({
  name: 'dispatch_job',
  title: 'Dispatch a job',
  description:
    'Starts a capability on a machine, and returns once the job is accepted or queued. Get the result with ' +
    'check_status. A job acts on real systems, and running it twice can do harm: dispatch the same work again ' +
    'only if `next` says so. If this call gives no answer, repeat it with the same idempotencyKey.',
  inputSchema: z.strictObject({
    clientId: z.string().min(1).max(200).optional().describe('From list_capabilities. Give this or pool.'),
    pool: text(LIMITS.labelLength)
      .optional()
      .describe("In place of clientId: one of a machine's pools. The job goes to its least busy machine."),
    capability: text(LIMITS.nameLength).describe("The capability's name."),
    input: z
      .looseObject({})
      .optional()
      .describe("Must fit the capability's schema. Nothing is converted or filled in."),
    inputJson: z
      .string()
      .min(1)
      .refine((json) => json.isWellFormed(), 'must not contain a lone surrogate')
      .optional()
      .describe(
        'In place of input: the input as JSON text. Use it for numbers over 15 digits, or input that is no object.',
      ),
    idempotencyKey: text(LIMITS.idempotencyKeyLength)
      .optional()
      .describe(
        'Always give one that is unique to this piece of work, such as "po-4711-submit". Calls with one key share one job.',
      ),
    queueSeconds: z
      .int()
      .min(0)
      .max(LIMITS.queueSeconds)
      .default(0)
      .describe(
        'How long the job may wait for a machine that is busy, offline or paused. It then starts by itself, even after this conversation. With 0 it starts now or is refused.',
      ),
  }),
  outputSchema: jobAnswer,
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  async call(
    {
      clientId = '',
      pool = '',
      capability,
      queueSeconds,
      input,
      inputJson,
      idempotencyKey = `auto:${randomUUID()}`,
    },
    { dispatch, caller, body, log },
  ): Promise<JobAnswer> {
    if (input && inputJson) throw invalidRequest('Give input or inputJson, not both. Nothing ran.');
    if (!clientId === !pool) throw invalidRequest('Give either clientId or pool. Nothing ran.');
    const request = {
      clientId,
      capability,
      idempotencyKey,
      maxWaitSeconds: 0,
      pool,
      queueSeconds,
      priority: 0,
    };
    try {
      const job = await submitJob(
        dispatch,
        { ...request, inputJson: inputJson ?? writtenInput(body) ?? '' },
        caller,
      );
      return job.jobId === '' ? viewRefusal(job) : { ...viewJob(job), idempotencyKey };
    } catch (error) {
      const { kind, reason } = asFault(error);
      if (kind !== 'unavailable' && kind !== 'internal') throw error;
      if (!(error instanceof Fault)) log.error({ err: error }, 'dispatch_job failed');
      return {
        next: kind === 'internal' ? AFTER_DISPATCH_FAULT : AFTER_DISPATCH_OUTAGE,
        status: 'unknown',
        reason,
        mayHaveRun: true,
        idempotencyKey,
      };
    }
  },
});

export const checkStatus = tool({
  name: 'check_status',
  title: "Check a job's status",
  description:
    "Returns a job's status, its latest progress and, once there are any, its result and files. It never changes the job, so it is always safe to repeat.",
  inputSchema: z.strictObject({
    jobId: z.string().min(1).max(200).describe('From dispatch_job.'),
    waitSeconds: z
      .int()
      .min(0)
      .max(MAX_WAIT_SECONDS)
      .default(0)
      .describe('Waits up to this long for the job to end.'),
    outputOffset: z.int().min(0).default(0).describe('The nextOutputOffset of an earlier answer.'),
  }),
  outputSchema: jobAnswer,
  annotations: { readOnlyHint: true, openWorldHint: true },
  async call({ jobId, waitSeconds, outputOffset }, { dispatch, caller }) {
    const { job } = await retryFor(OUTAGE_PATIENCE_MS, () =>
      waitSeconds === 0
        ? dispatch.getJob({ jobId }, caller)
        : dispatch.waitJob(
            { jobId, maxWaitSeconds: waitSeconds },
            { ...caller, timeoutMs: (waitSeconds + 10) * 1000 },
          ),
    );
    const answer = viewJob(job!, outputOffset);
    const reports = await readReports(dispatch, jobId, caller);
    return reports ? { ...answer, notice: NOTICE, untrusted: { ...answer.untrusted, ...reports } } : answer;
  },
});
