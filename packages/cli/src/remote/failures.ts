// What a failed call of the API means, and how a command words it.
import { ApiError, NoAnswer } from '@karma-rpa/api/client';
import type { AttemptFailure } from '@karma-rpa/protocol';
import { CommandError, EXIT } from '../exit.ts';
import { fields, printableJson } from './terminal.ts';

/** A proxy's 408 or 429 may come from anywhere along the way, but these mean that we never reached a gateway. */
const UNSENT_STATUSES = [301, 302, 307, 308, 401, 403, 404, 405];
const UNSENT_CODES = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_/;
const UPLOAD_REDIRECTED = 'unexpected redirect';

/** `fetch` wraps the socket's error, but not a timeout. */
function causeOf({ cause }: NoAnswer): { code: string; message: string } {
  const { code = '', message } = ((cause as Error).cause ?? cause) as NodeJS.ErrnoException;
  return { code: String(code), message };
}

/** An error that is not a call's is thrown on. */
export function failureOf(error: unknown): AttemptFailure {
  if (error instanceof ApiError) {
    if (error.failure.reason === 'internal_error') return 'fault';
    // A gateway's own attempt may be lost.
    return error.status >= 500 ? 'lost' : 'refused';
  }
  if (!(error instanceof NoAnswer)) throw error;
  const isUnsent = error.status
    ? UNSENT_STATUSES.includes(error.status)
    : UNSENT_CODES.test(causeOf(error).code) || causeOf(error).message === UPLOAD_REDIRECTED;
  return isUnsent ? 'unsent' : 'lost';
}

export function isUnanswered(error: unknown): boolean {
  return ['unsent', 'lost'].includes(failureOf(error));
}

function describeNoAnswer(error: NoAnswer, url: string): string {
  if (error.status) return `${url} answered ${error.status}, and not as Karma RPA does. Is the URL right?`;
  const { code, message } = causeOf(error);
  const advice = /SELF_SIGNED|^UNABLE_TO_/.test(code)
    ? " To trust its certificate authority, name that one's PEM file in NODE_EXTRA_CA_CERTS."
    : '';
  return `No answer from ${url}: ${message || code}.${advice}`;
}

/** An error that is neither a call's nor a command's is thrown on. */
export function toCommandError(error: unknown, url: string): CommandError {
  if (error instanceof CommandError) return error;
  if (error instanceof NoAnswer) return new CommandError('unavailable', describeNoAnswer(error, url));
  if (!(error instanceof ApiError)) throw error;
  const reason = isUnanswered(error) ? 'unavailable' : error.failure.reason;
  return new CommandError(reason, error.message, EXIT.failed, error.failure);
}

export function reportError({ reason, message, details, exitCode }: CommandError, asJson: boolean): void {
  const head = { success: false, error: message, reason };
  const requestId = reason === 'internal_error' ? details.requestId : undefined;
  if (asJson) console.log(printableJson({ ...head, ...details, ...head }));
  else console.error(fields({ Error: message, Reason: reason, 'Request id': requestId }));
  process.exitCode = exitCode;
}
