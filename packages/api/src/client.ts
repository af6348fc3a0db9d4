// It takes only types from the contract, so a program that uses it loads no schema.
import { API_PATH } from '@karma-rpa/protocol/events';
import { parseKeepingText, RawJson, stringifyJson } from '@karma-rpa/protocol/exact-json';
import { parseJson } from '@karma-rpa/protocol/json-text';
import { LIMITS } from '@karma-rpa/protocol/limits';
import type { Body, Data, Item, ParamNames, Query, Route } from './contract.ts';
import type { Failure } from './failures.ts';

/** The members of answers that hold other people's JSON. They stay RawJson, so that no digit is rounded. */
export const KEPT_AS_TEXT = new Set(['input', 'output', 'inputSchema', 'machineFingerprint', 'details']);

export type CallArguments<R extends Route> = Pick<RequestInit, 'signal'> & {
  query?: Query<R>;
  /** A RawJson in it is sent as it is written. */
  body?: Body<R>;
  /** The body of a call that takes a file. A `File` of a page, or `openAsBlob` of Node, is read as it is sent. */
  file?: Blob;
} & ([ParamNames<R>] extends [never] ? { params?: undefined } : { params: Record<ParamNames<R>, string> });

interface AnyArguments extends Pick<RequestInit, 'signal'> {
  params: Record<string, string>;
  query?: Record<string, string | number | boolean | undefined>;
  body?: object;
  file?: Blob;
}

export type PagedRoute = { [R in Route]: Data<R> extends { nextCursor: unknown } ? R : never }[Route];

/** The server said no. After a 5xx the request may have been carried out. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly failure: Failure,
  ) {
    super(failure.error);
  }
}

/** No answer of ours came: none at all, for the reason in `cause`, or one with this `status` from a proxy or the like. */
export class NoAnswer extends Error {
  constructor(
    readonly status?: number,
    cause?: unknown,
  ) {
    super('The server cannot be reached.', { cause });
  }
}

function unanswered(cause: unknown): never {
  throw new NoAnswer(undefined, cause);
}

async function readAnswer<Value>(response: Response): Promise<Value> {
  const text = await response.text().catch(unanswered);
  const answer = Object(parseJson(text)) as Record<string, unknown>;
  if (answer.success === true)
    return (parseKeepingText(text, KEPT_AS_TEXT, (json) => new RawJson(json)) as { data: Value }).data;
  const isOurs = typeof answer.reason === 'string' && typeof answer.error === 'string';
  throw isOurs ? new ApiError(response.status, answer as Failure) : new NoAnswer(response.status);
}

function asSegment(value: string): string {
  // No escape keeps a URL parser from resolving these away, which would address something else.
  if (!/^\.{0,2}$/.test(value)) return encodeURIComponent(value);
  const error = `"${value}" cannot be used as a name or id.`;
  throw new ApiError(400, { success: false, error, reason: 'invalid_request' });
}

export class ApiClient {
  constructor(
    /** The server's URL. Empty in its own pages. */
    private readonly url: string,
    private readonly headers: Record<string, string>,
    /** For a caller that sets time limits, or looks at every response. */
    private readonly send: (url: string, request: RequestInit) => Promise<Response> = (url, request) =>
      fetch(url, request),
  ) {}

  async call<R extends Route>(route: R, given: CallArguments<R>): Promise<Data<R>> {
    return readAnswer(await this.request(route, given));
  }

  /** Follows the pages of a list, up to `max` items. */
  async list<R extends PagedRoute>(route: R, given: CallArguments<R>, max = Infinity): Promise<Item<R>[]> {
    const items: Item<R>[] = [];
    let cursor: string | null | undefined;
    while (cursor !== null && items.length < max) {
      const limit = Math.min(LIMITS.pageSize, max - items.length);
      const response = await this.request(route, { ...given, query: { ...given.query, limit, cursor } });
      const data = await readAnswer<{ items: Item<R>[]; nextCursor: string | null }>(response);
      items.push(...data.items);
      cursor = data.nextCursor;
    }
    return items;
  }

  /** The response of a call that gives a file, with its body unread. */
  async download<R extends Route>(route: R, given: CallArguments<R>): Promise<Response> {
    const response = await this.request(route, given);
    if (response.ok) return response;
    await readAnswer(response);
    throw new NoAnswer(response.status);
  }

  private async request(route: Route, given: object): Promise<Response> {
    const { params, query = {}, body, file, signal } = given as AnyArguments;
    const [method, template] = route.split(' ') as [string, string];
    const path = template.replace(/{(\w+)}/g, (_, name: string) => asSegment(params[name]!));
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, `${value}`);
    return this.send(`${this.url}${API_PATH}${path}${search.size > 0 ? '?' : ''}${search.toString()}`, {
      method,
      headers: { ...this.headers, 'content-type': file ? 'application/octet-stream' : 'application/json' },
      body: file ?? (body && stringifyJson(body)),
      redirect: 'manual',
      signal,
    }).catch(unanswered);
  }
}
