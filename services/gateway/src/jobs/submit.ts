import { randomUUID } from 'node:crypto';
import { isOpen, leavesKeyFree, LIMITS } from '@karma-rpa/protocol';
import { fateOf, statusName, type CallOptions, type Calls } from '@karma-rpa/rpc';
import type { DispatchJobRequest, DispatchServiceService, Job } from '@karma-rpa/rpc/dispatch';
import { isInternal, isUnavailable, retryWhile, unavailable, type Fault } from '@karma-rpa/runtime';

/** Covers a wait for a moving machine, before and after the offer, and the ack. */
const DISPATCH_TIMEOUT_MS = 40_000;
const OUTAGE_PATIENCE_MS = 3000;
/** A wait outlasts its job's deadline by this much, so that it sees the sweeper's verdict. */
const SWEEP_ALLOWANCE_MS = 5000;

export function hasEnded(job: Job): boolean {
  return !isOpen(statusName(job.status)!);
}

/**
 * Dispatches a job and, unless `wait` is off, waits for its end if it has a Max Wait. Neither step minds the loss of
 * a replica. Where a lost attempt leaves doubt, it throws `unavailable`.
 */
export async function submitJob(
  dispatch: Calls<DispatchServiceService>,
  request: DispatchJobRequest,
  caller: CallOptions,
  wait = true,
): Promise<Job> {
  // With a key, a second try finds the first one's job.
  const keyed = { ...request, idempotencyKey: request.idempotencyKey || `auto:${randomUUID()}` };
  const fates = new Set<ReturnType<typeof fateOf>>();
  let firstFailureAt: number | undefined;
  const dispatched = await retryWhile(
    () =>
      !caller.signal?.aborted &&
      performance.now() - (firstFailureAt ??= performance.now()) < OUTAGE_PATIENCE_MS,
    () =>
      dispatch.dispatchJob(keyed, { ...caller, timeoutMs: DISPATCH_TIMEOUT_MS }).catch((error: unknown) => {
        if (isUnavailable(error)) fates.add(fateOf(error as Fault));
        // An error, such as for a key that was just revoked, comes before any look for an earlier attempt's job.
        else if (!isInternal(error) && (fates.has('answered') || fates.has('lost'))) throw unavailable(error);
        throw error;
      }),
  );
  let job = dispatched.job!;
  if (wait && request.maxWaitSeconds > 0) {
    const waitMs = (request.queueSeconds + request.maxWaitSeconds) * 1000;
    job = await waitForEnd(dispatch, job, waitMs + SWEEP_ALLOWANCE_MS, caller);
  }
  // A replica that is cut off from us may yet admit the attempt that it never answered.
  if (fates.has('lost') && leavesKeyFree(job)) throw unavailable();
  return job;
}

/** Whatever goes wrong now, the job exists, and the caller is better served by its id than by an error. */
async function waitForEnd(
  dispatch: Calls<DispatchServiceService>,
  known: Job,
  timeoutMs: number,
  caller: CallOptions,
): Promise<Job> {
  const end = performance.now() + timeoutMs;
  const hasTime = (): boolean => performance.now() < end && !caller.signal?.aborted;
  let job = known;
  while (!hasEnded(job) && hasTime()) {
    const answer = await retryWhile(hasTime, () => {
      const maxWaitSeconds = Math.min(
        LIMITS.maxWaitSeconds,
        Math.max(1, Math.ceil((end - performance.now()) / 1000)),
      );
      return dispatch.waitJob(
        { jobId: job.jobId, maxWaitSeconds },
        { ...caller, timeoutMs: (maxWaitSeconds + 2) * 1000 },
      );
    }).catch(() => undefined);
    if (!answer) break;
    job = answer.job!;
  }
  return job;
}
