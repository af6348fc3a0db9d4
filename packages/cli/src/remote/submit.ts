import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isOpen, leavesKeyFree, type RawJson } from '@karma-rpa/protocol';
import yoctoSpinner from 'yocto-spinner';
import { path, Refused, ServerFault, Unanswered, type Answer, type Api } from './api.ts';
import { reportError } from './command.ts';
import { CommandError, EXIT } from '../exit.ts';
import type { Job } from './job-view.ts';
import { printable } from './terminal.ts';

/** A long wait is cut into attempts, so that a frozen gateway costs one of them and not the whole wait. */
const ATTEMPT_MS = 30_000;
/** Beyond Max Wait: for admission, the machine's ack and the verdict. */
const ALLOWANCE_MS = 30_000;
const POLL_SECONDS = 20;
/** Beyond Max Wait: for the server to time the job out. */
const VERDICT_MS = 5000;
const SPINNER_DELAY_MS = 500;

export interface Submission {
  clientId?: string;
  pool?: string;
  capability: string;
  input: RawJson;
  idempotencyKey?: string;
  maxWaitSeconds?: number;
  queueSeconds?: number;
  priority?: number;
}

/** What a submission has learned so far. */
interface Progress {
  idempotencyKey: string;
  job?: Job;
  /** Whether an attempt to start the job got no answer. */
  lost: boolean;
}

function inDoubt({ idempotencyKey, job }: Progress, reason: string, cause: string): CommandError {
  const advice = `The job may have run. To learn its outcome safely, repeat the command with --idempotency-key ${idempotencyKey}`;
  return new CommandError(reason, `${cause}\n${advice}`, EXIT.mayHaveRun, {
    mayHaveRun: true,
    idempotencyKey,
    jobId: job?.jobId,
  });
}

/** Only a job's refusal says `mayHaveRun`. Any other refusal is of the request, such as for a bad key. */
export function asJobRefusal({ reason, message, details }: Refused): CommandError {
  const { mayHaveRun } = details as { mayHaveRun?: boolean };
  if (mayHaveRun === undefined) return new CommandError(reason, message);
  return mayHaveRun
    ? new CommandError(reason, message, EXIT.mayHaveRun, details)
    : new CommandError(reason, `${message}\nThe job did not run.`, EXIT.didNotRun, details);
}

/** Each attempt carries the same key, so all of them find one job, under the first one's deadline. */
async function post(api: Api, submission: Submission, progress: Progress): Promise<Answer<Job>> {
  const body = { ...submission, idempotencyKey: progress.idempotencyKey, wait: false };
  const giveUpAt = performance.now() + (body.maxWaitSeconds ?? 0) * 1000 + ALLOWANCE_MS;
  const leftMs = (): number => Math.max(1, giveUpAt - performance.now());
  for (let pauseMs = 100; ; pauseMs = Math.min(pauseMs * 2, 1000)) {
    try {
      return await api.call<Job>('POST', '/jobs', body, Math.min(ATTEMPT_MS, leftMs()));
    } catch (error) {
      if (error instanceof ServerFault) throw inDoubt(progress, error.reason, error.message);
      if (error instanceof Refused) {
        throw progress.lost ? inDoubt(progress, error.reason, error.message) : asJobRefusal(error);
      }
      if (!(error instanceof Unanswered) || (error.neverSent && !progress.lost)) throw error;
      progress.lost = true;
      if (leftMs() <= pauseMs) throw inDoubt(progress, error.reason, error.message);
      await sleep(pauseMs);
    }
  }
}

/** Polls by id: a job that ends without having run gives up its key, so a repeated request would start another. */
async function awaitEnd(
  api: Api,
  started: Answer<Job>,
  { maxWaitSeconds = 0, queueSeconds = 0 }: Submission,
  progress: Progress,
): Promise<Answer<Job>> {
  const after = (seconds: number): number => performance.now() + seconds * 1000 + VERDICT_MS;
  const queueEnd = after(queueSeconds + maxWaitSeconds);
  let runEnd: number | undefined;
  let answer = started;
  while (isOpen(answer.data.status)) {
    if (answer.data.status === 'running') runEnd ??= after(maxWaitSeconds);
    const leftMs = (runEnd ?? queueEnd) - performance.now();
    const waitSeconds = Math.max(1, Math.min(POLL_SECONDS, Math.ceil(leftMs / 1000)));
    try {
      const route = path`/jobs/${answer.data.jobId}?waitSeconds=${String(waitSeconds)}`;
      answer = await api.call<Job>('GET', route, undefined, waitSeconds * 1000 + VERDICT_MS * 2);
      progress.job = answer.data;
      if (leftMs <= 0) break;
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (!(error instanceof Unanswered) || leftMs + ALLOWANCE_MS <= VERDICT_MS)
        throw inDoubt(progress, error.reason, error.message);
      await sleep(500);
    }
  }
  return answer;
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

/**
 * Starts a job and, if it has a Max Wait, waits for its end, riding out lost connections. If it is interrupted, it
 * leaves the key to go on with.
 */
export async function submit(api: Api, submission: Submission, asJson: boolean): Promise<Answer<Job>> {
  const progress: Progress = {
    idempotencyKey: submission.idempotencyKey ?? `cli:${randomUUID()}`,
    lost: false,
  };
  const stopProgress = showProgress(progress);
  const interrupt = (): void => {
    stopProgress();
    const toStop = progress.job ? ` To stop it: karma-rpa jobs cancel ${progress.job.jobId}` : '';
    reportError(
      inDoubt(progress, 'aborted', `Stopped waiting, which does not stop the job.${toStop}`),
      asJson,
    );
    process.exit();
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    let answer = await post(api, submission, progress);
    progress.job = answer.data;
    if (submission.maxWaitSeconds) answer = await awaitEnd(api, answer, submission, progress);
    // A gateway that is cut off from us may yet pass on the attempt that it never answered.
    if (progress.lost && leavesKeyFree(answer.data))
      throw inDoubt(progress, answer.data.reason!, answer.data.error!);
    return answer;
  } finally {
    stopProgress();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
