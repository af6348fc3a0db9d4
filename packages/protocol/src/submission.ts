// How every caller starts a job at most once and learns its outcome: the SDK, the gateway, the command line and the
// console. Each brings its own transport and patience. Times are on the monotonic clock, `performance.now()`.
import { isOpen, leavesKeyFree, type JobStatus } from './lifecycle.ts';
import { queueSecondsOf, RETRY_WAIT_SECONDS } from './limits.ts';
import { retry } from './retry.ts';

const ATTEMPT_FAILURES = {
  /** It never left the caller. */
  unsent: { isRepeatable: true, mayHaveJob: false },
  /** It got no answer. A replica that is cut off from the caller may admit it at any later time. */
  lost: { isRepeatable: true, mayHaveJob: true },
  /** Dispatch itself reported an outage. It may have stored the job, but it is done with this attempt. */
  outage: { isRepeatable: true, mayHaveJob: true },
  /** The server met a fault of its own, which a repeat would meet again. */
  fault: { isRepeatable: false, mayHaveJob: true },
  /** The server said no, and started nothing for this attempt. */
  refused: { isRepeatable: false, mayHaveJob: false },
};

export type AttemptFailure = keyof typeof ATTEMPT_FAILURES;

interface Ending {
  reason: string | null;
  mayHaveRun: boolean;
  /** A server from before this field leaves it unset. */
  safeToRetry?: boolean;
}

/** Whether an answer guarantees that nothing was changed. */
export function isSafeToRetry({ mayHaveRun, safeToRetry }: Omit<Ending, 'reason'>): boolean {
  return safeToRetry === true || !mayHaveRun;
}

/** The attempts to start one job. All must carry one idempotency key, so that a repeat finds an earlier one's job. */
export class Submission {
  /**
   * Whether a failed attempt may have started a job. If so, no later error proves that nothing ran: one such as for
   * a key that was just revoked comes before any look for an earlier attempt's job.
   */
  mayHaveJob = false;
  private hasLostAttempt = false;

  /** For an attempt that `send` did not see: one before a reload, or one that the transport repeated by itself. */
  note(failure: AttemptFailure): void {
    this.mayHaveJob ||= ATTEMPT_FAILURES[failure].mayHaveJob;
    this.hasLostAttempt ||= failure === 'lost';
  }

  /** Repeats the attempt while that can help and `isPatient`. It throws the last error: see `mayHaveJob` then. */
  send<Answer>(
    attempt: () => Promise<Answer>,
    failureOf: (error: unknown) => AttemptFailure,
    isPatient: (pauseMs: number) => boolean,
  ): Promise<Answer> {
    return retry(attempt, (error, pauseMs) => {
      const failure = failureOf(error);
      this.note(failure);
      return ATTEMPT_FAILURES[failure].isRepeatable && isPatient(pauseMs);
    });
  }

  /** Whether this answer's "changed nothing" is no guarantee: it leaves the key free, and a lost attempt may yet take it. */
  doubts(job: Ending): boolean {
    return this.hasLostAttempt && leavesKeyFree(job);
  }

  /** The same for attempts to retry a job. Those all find its one new job, so only a refusal leaves room for another. */
  doubtsRetry({ jobId }: { jobId: string | null }): boolean {
    return this.hasLostAttempt && !jobId;
  }

  /**
   * An answer that is not in doubt, as it holds for all attempts together. A failed one may have started a job that
   * failed transiently and gave up the key, unseen. Then nothing was changed, but "did not run" would be untrue.
   */
  qualify<Job extends Ending>(job: Job): Job {
    return this.mayHaveJob && !job.mayHaveRun ? { ...job, mayHaveRun: true, safeToRetry: true } : job;
  }
}

/**
 * One long poll of a job, by its id and never by repeating the request: a job that is safe to retry gives up
 * its key, so a repeat would start another. `endsAt` is fixed, so a lost replica neither restarts nor lengthens a wait.
 */
export type Poll<Job> = (endsAt: number) => Promise<Job>;

/** How long the next poll may ask the server to wait. */
export function pollSeconds(endsAt: number, maxSeconds: number): number {
  return Math.max(1, Math.min(maxSeconds, Math.round((endsAt - performance.now()) / 1000)));
}

/** Polls at least once, and then until `isDone` or the time is up. */
export async function pollJob<Job>(
  poll: Poll<Job>,
  endsAt: number,
  isDone: (job: Job) => boolean,
): Promise<Job> {
  for (;;) {
    const job = await poll(endsAt);
    // A poll takes whole seconds.
    if (isDone(job) || endsAt - performance.now() < 500) return job;
  }
}

/**
 * The job once it has ended, or as it stands when the time in the queue and the Max Wait of one of its attempts are
 * over. `verdictMs` is added for the server to time it out.
 */
export async function followJob<Job extends { status: string; attempt?: number | null }>(
  poll: Poll<Job>,
  started: Job,
  request: { queueSeconds?: number; maxWaitSeconds: number; notBefore?: Date | string },
  verdictMs: number,
): Promise<Job> {
  const after = (seconds: number): number => performance.now() + seconds * 1000 + verdictMs;
  const { maxWaitSeconds, notBefore } = request;
  const untilDue = notBefore ? Math.max(0, new Date(notBefore).getTime() - Date.now()) / 1000 : 0;
  const queueSeconds = untilDue + queueSecondsOf(request);
  let job = started;
  while (isOpen(job.status as JobStatus)) {
    const { attempt } = job;
    const isOver = (now: Job): boolean =>
      !isOpen(now.status as JobStatus) || (now.attempt ?? 0) > (attempt ?? Infinity);
    const hasLeftQueue = (now: Job): boolean => now.status === 'running' || isOver(now);
    // A later attempt has a back-off, and may then wait for a machine even if the job could not.
    const waitSeconds = queueSeconds + ((attempt ?? 1) > 1 ? 2 * RETRY_WAIT_SECONDS : 0);
    // Until a machine accepts it, a job can return to the queue or move on, and its Max Wait then starts anew.
    if (!hasLeftQueue(job)) job = await pollJob(poll, after(waitSeconds + maxWaitSeconds), hasLeftQueue);
    if (job.status === 'running' && !isOver(job)) job = await pollJob(poll, after(maxWaitSeconds), isOver);
    if (!isOver(job)) break;
  }
  return job;
}
