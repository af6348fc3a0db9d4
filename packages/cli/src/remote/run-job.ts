import { randomUUID } from 'node:crypto';
import type { Body, Job } from '@karma-rpa/api';
import { followJob, isSafeToRetry, pollSeconds, retry, Submission } from '@karma-rpa/protocol';
import yoctoSpinner from 'yocto-spinner';
import { CommandError, EXIT } from '../exit.ts';
import { failureOf, isUnanswered, reportError, toCommandError } from './failures.ts';
import { failureCodeOf } from './job-view.ts';
import { printable } from './terminal.ts';
import { uploadFiles } from './upload-files.ts';
import type { Api } from './workspace-api.ts';

/** A long wait is cut into attempts, so that a frozen gateway costs one of them and not the whole wait. */
const ATTEMPT_MS = 30_000;
/** Beyond Max Wait: for admission, the machine's ack and the verdict. */
const ALLOWANCE_MS = 30_000;
const POLL_SECONDS = 20;
/** Beyond Max Wait: for the server to time the job out. */
const VERDICT_MS = 5000;
const SPINNER_DELAY_MS = 500;

type JobRequest = Body<'POST /jobs'>;

/** What a run has learned so far. */
interface Progress {
  idempotencyKey: string;
  job?: Job;
}

function inDoubt(
  { idempotencyKey, job }: Progress,
  { reason, message, details }: CommandError,
): CommandError {
  const advice = `The job may have run. To learn its outcome safely, repeat the command with --idempotency-key ${idempotencyKey}`;
  return new CommandError(reason, `${message}\n${advice}`, EXIT.mayHaveRun, {
    mayHaveRun: true,
    safeToRetry: false,
    idempotencyKey,
    jobId: job?.jobId,
    requestId: details.requestId,
  });
}

/** Only a job's refusal says `mayHaveRun`. Any other refusal is of the request, such as for a bad key. */
export function asJobRefusal(
  { reason, message, details }: CommandError,
  mayHaveRun = details.mayHaveRun as boolean | undefined,
): CommandError {
  if (mayHaveRun === undefined) return new CommandError(reason, message, EXIT.failed, details);
  const safeToRetry = isSafeToRetry({ mayHaveRun, safeToRetry: details.safeToRetry === true });
  const assurance = mayHaveRun ? 'Nothing was changed.' : 'The job did not run.';
  const worth = { mayHaveRun, safeToRetry };
  return new CommandError(reason, safeToRetry ? `${message}\n${assurance}` : message, failureCodeOf(worth), {
    ...details,
    ...worth,
  });
}

function start(api: Api, request: JobRequest, submission: Submission): Promise<Job> {
  const body = { ...request, wait: false };
  const giveUpAt = performance.now() + (body.maxWaitSeconds ?? 0) * 1000 + ALLOWANCE_MS;
  const leftMs = (): number => Math.max(1, Math.ceil(giveUpAt - performance.now()));
  return submission.send(
    () => api.call('POST /jobs', { body, signal: AbortSignal.timeout(Math.min(ATTEMPT_MS, leftMs())) }),
    failureOf,
    // A server that was never reached is more likely mistyped than away.
    (pauseMs) => submission.mayHaveJob && leftMs() > pauseMs,
  );
}

function poll(api: Api, id: string, endsAt: number): Promise<Job> {
  return retry(
    () => {
      const waitSeconds = pollSeconds(endsAt, POLL_SECONDS);
      const signal = AbortSignal.timeout(waitSeconds * 1000 + VERDICT_MS * 2);
      return api.call('GET /jobs/{id}', { params: { id }, query: { waitSeconds }, signal });
    },
    (error) => isUnanswered(error) && performance.now() < endsAt + ALLOWANCE_MS - VERDICT_MS,
  );
}

/** Returns what stops it. Off a terminal nothing is shown. */
function showProgress(progress: Progress): () => void {
  if (!process.stderr.isTTY) return () => undefined;
  const spinner = yoctoSpinner({ handleSignals: false });
  const startedAt = performance.now();
  const timer = setInterval(() => {
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    // A poll tells of a start only when it is over, so "queued" may be out of date.
    const { status, waitingFor } = progress.job ?? {};
    const queued = waitingFor ? `Queued as ${printable(waitingFor.reason)}` : 'Queued';
    const what = status === 'queued' ? `${queued}; waiting for the outcome` : 'Waiting for the machine';
    spinner.text = `${what} (${seconds} s). Ctrl-C ends the wait, not the job.`;
    if (!spinner.isSpinning) spinner.start();
  }, SPINNER_DELAY_MS);
  return () => {
    clearInterval(timer);
    spinner.stop();
  };
}

function uploadFor(api: Api, { idempotencyKey }: JobRequest, paths: string[]): Promise<string[]> {
  return uploadFiles(api, paths).catch((caught: unknown) => {
    const error = toCommandError(caught, api.target.url);
    // The user's own key may have a job from an earlier command.
    throw idempotencyKey ? error : asJobRefusal(error, false);
  });
}

/**
 * Starts a job and, if it has a Max Wait, waits for its end, riding out lost connections. If it is interrupted, it
 * leaves the key to go on with.
 */
export async function runJob(
  api: Api,
  { filePaths, ...request }: JobRequest & { filePaths?: string[] },
  asJson: boolean,
): Promise<Job> {
  if (filePaths) request.fileIds = await uploadFor(api, request, filePaths);
  const { idempotencyKey = `cli:${randomUUID()}`, queueSeconds, maxWaitSeconds, notBefore } = request;
  const progress: Progress = { idempotencyKey };
  const submission = new Submission();
  const stopProgress = showProgress(progress);
  const interrupt = (): void => {
    stopProgress();
    const toStop = progress.job ? ` To stop it: karma-rpa jobs cancel ${progress.job.jobId}` : '';
    const stopped = new CommandError('aborted', `Stopped waiting, which does not stop the job.${toStop}`);
    reportError(inDoubt(progress, stopped), asJson);
    process.exit();
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    let job = (progress.job = await start(api, { ...request, idempotencyKey }, submission));
    const next = async (endsAt: number): Promise<Job> => (progress.job = await poll(api, job.jobId, endsAt));
    if (maxWaitSeconds)
      job = await followJob(next, job, { queueSeconds, maxWaitSeconds, notBefore }, VERDICT_MS);
    if (submission.doubts(job)) throw new CommandError(job.reason!, job.error!);
    return submission.qualify(job);
  } catch (caught) {
    const error = toCommandError(caught, api.target.url);
    throw progress.job || submission.mayHaveJob ? inDoubt(progress, error) : asJobRefusal(error);
  } finally {
    stopProgress();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
