import type { Job } from '@karma-rpa/api';
import type { ApiError } from '@karma-rpa/api/client';
import { RawJson } from '@karma-rpa/protocol/exact-json';
import { leavesKeyFree } from '@karma-rpa/protocol/lifecycle';
import { isSafeToRetry, Submission, type AttemptFailure } from '@karma-rpa/protocol/submission';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useIsShown, useLeaveWarning } from '../api/change.ts';
import { isRefusal } from '../api/client.ts';
import { cacheKey, useApi, useLive } from '../api/hooks.ts';
import { reportLateFailure } from '../api/late-failures.ts';
import { useFilters } from '../ui/filters.tsx';
import { useWorkspace } from '../workspace.ts';
import { AttemptStore, newAttempt, type Attempt, type RunRequest } from './attempt.ts';

/** A run whose job is not known: on its way, `refused` for certain, in `doubt`, or `abandoned` in doubt. */
export type Unsettled =
  | { state: 'sending' | 'doubt' | 'abandoned'; attempt: Attempt; error?: Error }
  | { state: 'refused'; attempt?: never; error: ApiError };

export interface Run {
  unsettled?: Unsettled;
  jobId?: string;
  start: (request: RunRequest) => void;
  retry: () => void;
  abandon: () => void;
}

function resume(attempt: Attempt | undefined): Unsettled | undefined {
  return attempt && { state: attempt.isAbandoned ? 'abandoned' : 'doubt', attempt };
}

const failureOf = (error: unknown): AttemptFailure =>
  isRefusal(error) && isSafeToRetry({ mayHaveRun: false, ...error.failure }) ? 'refused' : 'lost';

/**
 * The job of an attempt, among those with its key, newest first. One that has left the key free, or may yet be rejected,
 * is the answer only once every request has its job: until then another may arrive, and run.
 */
function answerAmong(jobs: Job[], { requests }: Attempt): Job | undefined {
  const holder = jobs.find((job) => job.status !== 'dispatched' && !leavesKeyFree(job));
  return holder ?? (jobs.length >= requests ? jobs[0] : undefined);
}

export const isAwaited = (unsettled?: Unsettled): boolean =>
  unsettled?.state === 'sending' || unsettled?.state === 'doubt';

/** Each press of Run has one idempotency key, by which its job is found and under which it is retried. */
export function useRun(clientId: string, capability: string): Run {
  const api = useApi();
  const cache = useQueryClient();
  const store = new AttemptStore(useWorkspace().session.user.id, clientId, capability);
  const [{ job: jobId }, setAddress] = useFilters();
  const [unsettled, setUnsettled] = useState(() => {
    const stored = store.read();
    // The job that an address names is shown, unless an attempt is still to be settled.
    return jobId && stored?.isAbandoned ? undefined : resume(stored);
  });
  const attempt = unsettled?.attempt;
  /** A late answer to anything else changes nothing. */
  const latest = useRef(unsettled);
  const isShown = useIsShown();

  function show(next: Unsettled | undefined, id?: string): void {
    latest.current = next;
    setUnsettled(next);
    // The job's id goes into the address, so a reload shows the job and not a fresh form.
    setAddress({ job: id });
  }

  function settle(settled: Attempt, id: string): void {
    // After the page is left the attempt stays stored, and leads to its job on the next visit.
    if (!isShown.current || latest.current?.attempt?.key !== settled.key) return;
    show(undefined, id);
    store.remove(settled);
  }

  async function send(sent: Attempt, wasInDoubt: boolean): Promise<void> {
    const sending: Unsettled = { state: 'sending', attempt: sent };
    show(sending);
    const { input, key } = sent;
    const { files, ...options } = sent.options;
    const target = options.pool ? {} : { clientId };
    const body = {
      ...target,
      ...options,
      capability,
      input: new RawJson(input),
      fileIds: files?.map(({ fileId }) => fileId),
      idempotencyKey: key,
      wait: false,
    };
    const submission = new Submission();
    if (wasInDoubt) submission.note('lost');
    try {
      // Only a person repeats an attempt.
      const job = await submission.send(
        () => api('POST /jobs', { body }),
        failureOf,
        () => false,
      );
      if (submission.doubts(job)) throw new Error(`${job.error} The earlier request may still arrive.`);
      cache.setQueryData(cacheKey('GET /jobs/{id}', { params: { id: job.jobId } }), job);
      settle(sent, job.jobId);
    } catch (error) {
      const isRefused = isRefusal(error) && !submission.mayHaveJob;
      if (!isShown.current) reportLateFailure(`Run ${capability}`, error as Error);
      else if (latest.current !== sending) return;
      else if (isRefused) show({ state: 'refused', error });
      else show({ state: 'doubt', attempt: sent, error: error as Error });
      if (isRefused) store.remove(sent);
    }
  }

  // The call above may never answer.
  const lookup = { query: { idempotencyKey: attempt?.key }, enabled: attempt !== undefined };
  const everyMs = isAwaited(unsettled) ? 500 : undefined;
  const found = useLive('GET /jobs', { ...lookup, everyMs }).data?.items;
  const foundId = found && answerAmong(found, attempt!)?.jobId;
  const onFound = useEffectEvent((id: string) => settle(attempt!, id));
  useEffect(() => {
    if (foundId) onFound(foundId);
  }, [foundId]);

  useLeaveWarning(unsettled?.state === 'sending');

  return {
    unsettled,
    jobId: unsettled ? undefined : jobId,
    start(request) {
      if (isAwaited(latest.current)) return;
      const other = store.read();
      if (other && !other.isAbandoned) {
        const error = new Error('Another tab sent this run. What you typed here has not been sent.');
        return show({ state: 'doubt', attempt: other, error });
      }
      const next = newAttempt(request);
      store.write(next);
      void send(next, false);
    },
    retry() {
      const stored = store.read();
      const isStored = stored?.key === attempt!.key;
      // Another tab may have repeated it too.
      const next = { ...attempt!, requests: Math.max(attempt!.requests, isStored ? stored.requests : 0) + 1 };
      if (isStored) store.write(next);
      void send(next, true);
    },
    abandon() {
      const abandoned = { ...attempt!, isAbandoned: true };
      if (store.read()?.key === abandoned.key) store.write(abandoned);
      show(resume(abandoned));
    },
  };
}
