import { DEFAULT_PAGE_SIZE, isCleanText, jsonMembers, LIMITS, RawJson } from '@karma-rpa/protocol';
import type { CallOptions } from '@karma-rpa/rpc';
import type { Page } from '@karma-rpa/rpc/registry';
import { z } from 'zod';
import type { Browser } from './browser.ts';

export interface RouteInput<Body, Query> {
  params: Record<string, string>;
  query: Query;
  body: Body;
  /** A member of the body as its sender wrote it. */
  rawMember: (name: string) => string | undefined;
  /** Passes the caller's API key on, or its login's pass. The services behind us decide what it may do. */
  caller: CallOptions;
  browser: Browser;
  address: string;
  /** Aborts when the caller hangs up. */
  signal: AbortSignal;
  /** For a route that `takesFile`. */
  upload?: Upload;
}

export interface Upload {
  credential: string;
  /** 0 if the sender does not say. */
  declaredBytes: number;
  content: AsyncIterable<Buffer>;
}

/** The answer of a route that `givesFile`. */
export class Download {
  constructor(
    readonly headers: Record<string, string>,
    readonly content: AsyncIterable<Buffer>,
  ) {}
}

/** A successful answer with a status other than the route's usual one, or a refusal. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body: object,
    readonly headers: Record<string, string> = {},
  ) {}
}

export interface Route<Body = unknown, Query = unknown> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  /** Its name in generated clients. This, `summary`, `answer` and `errors` make its entry in /openapi.json. */
  operationId: string;
  summary: string;
  /** The shape of a successful answer's `data`. */
  answer: z.ZodType;
  /** Its reasons for failing, by status, beside those that every call has. */
  errors?: Record<number, string[]>;
  /** What each successful status means, if it has several. */
  successes?: Record<number, string>;
  /** It needs neither an API key nor a login: its caller proves itself in another way. */
  withoutApiKey?: true;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** For a body that is too large: the limit, if not the usual one, and the reason to give. */
  bodyLimit?: { bytes: number; reason: string };
  /** Its body is a machine's file, which the handler reads as a stream. */
  takesFile?: true;
  /** Its success is a Download, of one of these types. */
  givesFile?: string[];
  status?: number;
  /** Returns the answer's `data`, or a Reply. */
  handle(input: RouteInput<Body, Query>): Promise<unknown>;
}

export function route<Body, Query>(definition: Route<Body, Query>): Route {
  return definition;
}

export function bodyLimitOf({ bodyLimit }: Route): { bytes: number; reason: string } {
  return bodyLimit ?? { bytes: 64 * 1024, reason: 'too_large' };
}

export function rawMemberOf(text: string, name: string): string | undefined {
  return jsonMembers(text, [name])?.[name];
}

export function rawOrNull(text: string | undefined): RawJson | null {
  return text ? new RawJson(text) : null;
}

export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .min(1)
    .refine((value) => [...value].length <= maxLength, `can have ${maxLength} characters at most`)
    .refine(
      (value) => isCleanText(value, maxLength),
      'must not contain NUL or half a character (a lone surrogate)',
    )
    .meta({ maxLength });
}

export const name = text(LIMITS.nameLength).refine((value) => value.trim() !== '', 'must not be blank');
/** For a call that creates something. */
export const idempotencyKey = text(LIMITS.idempotencyKeyLength)
  .optional()
  .describe('While what it created exists, a repeat is refused as `already_created`.');
export const concurrencyCap = z.int().min(1).max(LIMITS.concurrentJobs);
export const hourlyLimit = z.int().min(1).max(LIMITS.jobsPerHour);

/** `null` removes a limit, which the registry spells 0. */
export const toLimit = (limit: number | null | undefined): number | undefined => (limit === null ? 0 : limit);

export function hasChanges(body: object): boolean {
  return Object.keys(body).length > 0;
}

export const paging = {
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(DEFAULT_PAGE_SIZE),
  cursor: z.string().default(''),
};

export function toPage({ limit, cursor }: { limit: number; cursor: string }): Page {
  return { size: limit, token: cursor };
}

export function pageOf<Item>(
  items: Item[],
  nextPageToken: string,
): { items: Item[]; nextCursor: string | null } {
  return { items, nextCursor: nextPageToken || null };
}
