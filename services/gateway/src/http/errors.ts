import { asFault, Fault, type FaultKind, type Logger } from '@karma-rpa/runtime';
import { InvalidFields } from './check-fields.ts';
import { Reply } from './route.ts';

const STATUS: Record<FaultKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  unavailable: 503,
  internal: 500,
};

const HEADERS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  503: { 'retry-after': '1' },
};

/** An outage or a fault of ours during a dispatch, after which the job may have started. */
export class InDoubt extends Fault {
  constructor({ kind, reason, cause }: Fault) {
    const what = kind === 'internal' ? 'Something went wrong on our side' : 'The service is unavailable';
    const message = `${what}, and the job may have started. Only a retry with the same idempotencyKey is safe.`;
    super(kind, reason, message, { cause });
  }
}

export function failure(status: number, reason: string, error: string, more: object = {}): Reply {
  return new Reply(status, { success: false, error, reason, ...more }, HEADERS[status]);
}

export function replyToError(error: unknown, log: Logger): Reply {
  if (error instanceof InvalidFields)
    return failure(400, error.reason, error.message, { problems: error.problems });
  // Express and its body reader mark what is the caller's mistake, such as a broken escape or an unknown charset.
  const { status } = error as { status?: number };
  if (status && status >= 400 && status < 500) {
    return failure(status, 'invalid_request', `The request could not be read: ${(error as Error).message}.`);
  }
  const fault = asFault(error);
  // One without a cause was logged by the service that met it.
  if (fault.kind === 'internal' && fault.cause) log.error({ err: fault.cause }, 'request failed');
  const more = fault instanceof InDoubt ? { mayHaveRun: true } : {};
  return failure(STATUS[fault.kind], fault.reason, fault.message, more);
}
