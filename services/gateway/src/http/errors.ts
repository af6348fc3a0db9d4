import { Fault, type FaultKind, type Logger } from '@karma-rpa/runtime';
import { InvalidFields } from './check-fields.ts';
import { Reply } from './route.ts';

const STATUS: Record<FaultKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  unavailable: 503,
};

const HEADERS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  503: { 'retry-after': '1' },
};

export function failure(status: number, reason: string, error: string, more: object = {}): Reply {
  return new Reply(status, { success: false, error, reason, ...more }, HEADERS[status]);
}

export function replyToError(error: unknown, log: Logger): Reply {
  if (error instanceof InvalidFields)
    return failure(400, error.reason, error.message, { problems: error.problems });
  if (error instanceof Fault) return failure(STATUS[error.kind], error.reason, error.message);
  // Express and its body reader mark what is the caller's mistake, such as a broken escape or an unknown charset.
  const { status } = error as { status?: number };
  if (status && status >= 400 && status < 500) {
    return failure(status, 'invalid_request', `The request could not be read: ${(error as Error).message}.`);
  }
  log.error({ err: error }, 'request failed');
  return failure(500, 'internal_error', 'Something went wrong on our side.');
}
