import { API_PATH } from '@karma-rpa/protocol/events';
import { parseKeepingText } from '@karma-rpa/protocol/exact-json';
import { syntaxProblem } from '@karma-rpa/protocol/json-text';
import { randomHex } from '@karma-rpa/protocol/text';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

interface Failure {
  error: string;
  reason: string;
  mayHaveRun?: boolean;
  blockingJobIds?: string[];
  /** What is wrong with the request's fields. `value` is the entry of a list. */
  problems?: { field: string; value?: string; message: string }[];
}

export class ApiError extends Error {
  constructor(
    /** 0 if no answer of ours came. */
    readonly status: number,
    readonly failure: Failure,
  ) {
    super(failure.error);
  }
}

/** Whether the server itself said no, so that asking again would change nothing. */
export function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

/** Whether a request may have had its effect although it failed. */
export function isUnanswered(error: unknown): boolean {
  return error instanceof ApiError && !isRefusal(error);
}

/** Without a limit, one request to a frozen gateway would end a page's polling for good. */
const READ_TIMEOUT_MS = 30_000;
/** Longer than a gateway waits for any change. A person can stop waiting sooner. */
const CHANGE_TIMEOUT_MS = 150_000;

const KEPT_AS_TEXT = new Set(['input', 'output', 'inputSchema', 'machineFingerprint', 'details']);

let clockOffsetMs = 0;

/** Countdowns and ages follow the server's clock, since the browser's may be an hour off. */
export function serverNow(): number {
  return Date.now() + clockOffsetMs;
}

function noteServerTime(header: string | null): void {
  const offsetMs = Date.parse(header ?? '') - Date.now();
  // The header has whole seconds, and following its jitter would make a countdown stutter.
  if (Math.abs(offsetMs - clockOffsetMs) > 5000) clockOffsetMs = offsetMs;
}

export interface RequestOptions {
  workspaceId?: string;
  /** A string is sent as it is. */
  body?: object | string;
  signal?: AbortSignal;
}

export function unreachable(): never {
  const error = 'The server cannot be reached. Check your connection.';
  throw new ApiError(0, { error, reason: 'unreachable' });
}

function send(
  method: Method,
  path: string,
  { workspaceId, body, signal }: RequestOptions,
): Promise<Response> {
  return fetch(API_PATH + path, {
    method,
    signal,
    headers: {
      'content-type': 'application/json',
      'x-karma-console': '1',
      ...(workspaceId && { 'x-karma-workspace': workspaceId }),
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  }).catch(unreachable);
}

export async function request<Data>(
  method: Method,
  path: string,
  options: RequestOptions = {},
): Promise<Data> {
  const timeout = AbortSignal.timeout(method === 'GET' ? READ_TIMEOUT_MS : CHANGE_TIMEOUT_MS);
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
  return readAnswer(await send(method, path, { ...options, signal }));
}

export async function requestFile(path: string, options: RequestOptions): Promise<Blob> {
  const response = await send('GET', path, options);
  return response.ok ? response.blob().catch(unreachable) : readAnswer(response);
}

async function readAnswer<Data>(response: Response): Promise<Data> {
  const text = await response.text().catch(unreachable);
  // Such as a load balancer's error page.
  if (syntaxProblem(text)) unreachable();
  const answer = parseKeepingText(text, KEPT_AS_TEXT) as ({ success?: boolean; data: Data } & Failure) | null;
  if (answer?.success === undefined) return unreachable();
  noteServerTime(response.headers.get('date'));
  if (!answer.success) throw new ApiError(response.status, answer);
  return answer.data;
}

/** A template tag that keeps each value inside its path segment. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export const newIdempotencyKey = (): string => `console:${randomHex()}`;
