import { retry } from '@karma-rpa/protocol';
import { isOutage } from './outage.ts';

export type FaultKind =
  'invalid' | 'unauthenticated' | 'forbidden' | 'not_found' | 'conflict' | 'unavailable' | 'internal';

/** An error whose reason and message are meant for the caller. Each transport maps its kind once. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    readonly reason: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function unavailable(cause?: unknown): Fault {
  const message = 'Part of the service is unavailable. Try again shortly.';
  return new Fault('unavailable', 'unavailable', message, { cause });
}

/** A fault of ours, which the same call would meet again. As after an outage, the call may have been carried out. */
export function internal(cause?: unknown): Fault {
  const message = 'Something went wrong on our side. The server has logged it.';
  return new Fault('internal', 'internal_error', message, { cause });
}

/** What to tell a caller about anything that was thrown. */
export function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  return isOutage(error) ? unavailable(error) : internal(error);
}

export function isInternal(error: unknown): boolean {
  return asFault(error).kind === 'internal';
}

/** A fault of ours in work whose transaction may have been committed, so that it must not be repeated. */
export class AfterCommit extends Error {
  constructor(cause: unknown) {
    super('failed after its commit was sent', { cause });
  }
}

export function invalidRequest(message: string): Fault {
  return new Fault('invalid', 'invalid_request', message);
}

export function isUnavailable(error: unknown): boolean {
  return error instanceof Fault && error.kind === 'unavailable';
}

/** Repeats an idempotent call through an outage, for as long as `persist` says so. */
export function retryWhile<T>(persist: () => boolean, call: () => Promise<T>): Promise<T> {
  return retry(call, (error) => isUnavailable(error) && persist());
}

export function retryFor<T>(durationMs: number, call: () => Promise<T>): Promise<T> {
  const end = performance.now() + durationMs;
  return retryWhile(() => performance.now() < end, call);
}

/** An error that a person can mend, so that its message is shown without a stack. */
export class SetupError extends Error {}
