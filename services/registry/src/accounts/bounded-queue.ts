import { unavailable } from '@karma-rpa/runtime';
import pLimit from 'p-limit';

export type BoundedQueue = <T>(work: () => Promise<T>) => Promise<T>;

/** Bounds work that anyone can ask for without a key. Past `maxWaiting`, the refusal is immediate. */
export function boundedQueue(concurrency: number, maxWaiting: number): BoundedQueue {
  const limit = pLimit(concurrency);
  return (work) =>
    limit.pendingCount < maxWaiting
      ? limit(work)
      : Promise.reject(unavailable(new Error('too many sign-ins at once')));
}
