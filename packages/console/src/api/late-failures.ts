// Requests that failed after their page was left. They outlast every page and workspace, until dismissed.
import { useSyncExternalStore } from 'react';

export interface LateFailure {
  what: string;
  error: Error;
}

let failures: LateFailure[] = [];
const listeners = new Set<() => void>();

function publish(next: LateFailure[]): void {
  failures = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function reportLateFailure(what: string, error: Error): void {
  publish([...failures, { what, error }]);
}

export function dismissLateFailure(failure: LateFailure): void {
  publish(failures.filter((each) => each !== failure));
}

export function useLateFailures(): LateFailure[] {
  return useSyncExternalStore(subscribe, () => failures);
}
