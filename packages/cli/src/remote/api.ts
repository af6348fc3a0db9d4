import {
  API_PATH,
  asId,
  jsonElements,
  jsonMembers,
  LIMITS,
  parseJson,
  stringifyJson,
} from '@karma-rpa/protocol';
import { CommandError } from '../exit.ts';
import type { Target } from './target.ts';

const TIMEOUT_MS = 45_000;
const DOWNLOAD_TIMEOUT_MS = 600_000;

/** An answer's data, and its text, in which numbers still have all their digits. */
export interface Answer<Data> {
  data: Data;
  json: string;
}

/** The server understood the request and said no. */
export class Refused extends CommandError {}

/** The server met a fault of its own. The request may have been carried out, and repeating it will not help. */
export class ServerFault extends CommandError {}

/** The request got no verdict. It may have been carried out, unless `neverSent`. */
export class Unanswered extends CommandError {
  constructor(
    message: string,
    readonly neverSent = false,
  ) {
    super('unavailable', message);
  }
}

/** Builds a path in which each value is one segment. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  // No escape keeps a URL parser from resolving these away, which would address something else.
  const lost = values.find((value) => /^\.{0,2}$/.test(value));
  if (lost !== undefined)
    throw new CommandError('invalid_request', `"${lost}" cannot be used as a name or id.`);
  return String.raw(parts, ...values.map(encodeURIComponent));
}

type Query = Record<string, string | boolean | undefined>;

/** The REST API of one workspace. */
export class Api {
  constructor(readonly target: Target) {}

  async call<Data>(
    method: string,
    route: string,
    body?: object,
    timeoutMs = TIMEOUT_MS,
  ): Promise<Answer<Data>> {
    return this.read(await this.send(method, route, body, timeoutMs));
  }

  /** A file's bytes as they arrive. */
  async download(route: string): Promise<AsyncIterable<Uint8Array>> {
    const response = await this.send('GET', route, undefined, DOWNLOAD_TIMEOUT_MS);
    if (response.ok) return response.body!;
    await this.read(response);
    throw new Unanswered(`${this.target.url} answered ${response.status}.`);
  }

  private async read<Data>(response: Response): Promise<Answer<Data>> {
    const { status } = response;
    const text = await response.text().catch((error: unknown) => Promise.reject(this.unanswered(error)));
    const { success, data, reason, error, ...details } = Object(parseJson(text)) as Record<string, unknown>;
    if (success === true) return { data: data as Data, json: jsonMembers(text, ['data'])!.data! };
    if (typeof reason !== 'string' || typeof error !== 'string') {
      const message = `${this.target.url} answered ${status}, and not as Karma RPA does. Is the URL right?`;
      // A proxy's 408 or 429 may come from anywhere along the way, but these mean that we never reached a gateway.
      throw new Unanswered(message, [301, 302, 307, 308, 401, 403, 404, 405].includes(status));
    }
    if (reason === 'internal_error') throw new ServerFault(reason, error);
    throw status >= 500 ? new Unanswered(error) : new Refused(reason, error, undefined, details);
  }

  /** Follows the pages of a list, up to `max` items. */
  async list<Item>(route: string, query: Query = {}, max = Infinity): Promise<Answer<Item[]>> {
    const items: Item[] = [];
    const texts: string[] = [];
    let cursor: string | null | undefined;
    while (cursor !== null && items.length < max) {
      const limit = Math.min(LIMITS.pageSize, max - items.length);
      const given = Object.entries({ ...query, limit, cursor }).filter(([, value]) => value !== undefined);
      const search = new URLSearchParams(
        given.map(([name, value]): [string, string] => [name, String(value)]),
      );
      const page = await this.call<{ items: Item[]; nextCursor: string | null }>(
        'GET',
        `${route}?${search.toString()}`,
      );
      items.push(...page.data.items);
      texts.push(...jsonElements(jsonMembers(page.json, ['items'])!.items, limit)!);
      cursor = page.data.nextCursor;
    }
    return { data: items, json: `[${texts.join(',')}]` };
  }

  /** The id of the one client that has this id or, in any letter case, this name. */
  async clientId(idOrName: string): Promise<string> {
    const id = asId(idOrName.trim());
    if (id) return id;
    const fold = (name: string): string => name.trim().normalize().toLowerCase();
    const { data } = await this.list<{ id: string; name: string }>('/clients', { search: idOrName });
    const [found, ...others] = data
      .filter(({ name }) => fold(name) === fold(idOrName))
      .map((each) => each.id);
    if (!found) throw new Refused('client_not_found', `No client is named "${idOrName}".`);
    if (others.length === 0) return found;
    const ids = [found, ...others].join(', ');
    throw new CommandError('invalid_request', `Several clients are named "${idOrName}". Use an id: ${ids}.`);
  }

  private async send(
    method: string,
    route: string,
    body: object | undefined,
    timeoutMs: number,
  ): Promise<Response> {
    const { url, apiKey } = this.target;
    try {
      return await fetch(url + API_PATH + route, {
        method,
        headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
        body: body && stringifyJson(body),
        redirect: 'manual',
        signal: AbortSignal.timeout(Math.ceil(timeoutMs)),
      });
    } catch (error) {
      throw this.unanswered(error);
    }
  }

  private unanswered(error: unknown): Unanswered {
    const { code = '', message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    const neverSent = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_/;
    const isUntrusted = /SELF_SIGNED|^UNABLE_TO_/.test(String(code));
    const advice = isUntrusted
      ? " To trust its certificate authority, name that one's PEM file in NODE_EXTRA_CA_CERTS."
      : '';
    return new Unanswered(
      `No answer from ${this.target.url}: ${message || code}.${advice}`,
      neverSent.test(String(code)),
    );
  }
}
