import { ApiClient } from '@karma-rpa/api/client';
import { asId } from '@karma-rpa/protocol';
import { CommandError } from '../exit.ts';
import type { Target } from './target.ts';

/** For a call that brings no signal of its own. */
const TIMEOUT_MS = 45_000;
/** With any other settings, `fetch` keeps a copy of all that it has sent, in case it has to send it again. */
const STREAMED = { redirect: 'error', window: null } as const;

/** The REST API of one workspace. */
export class Api extends ApiClient {
  constructor(readonly target: Target) {
    super(target.url, { authorization: `Bearer ${target.apiKey}` }, (url, request) =>
      fetch(url, {
        ...request,
        ...(request.body instanceof Blob && STREAMED),
        signal: request.signal ?? AbortSignal.timeout(TIMEOUT_MS),
      }),
    );
  }

  /** The id of the one client that has this id or, in any letter case, this name. */
  async clientId(idOrName: string): Promise<string> {
    const id = asId(idOrName.trim());
    if (id) return id;
    const fold = (name: string): string => name.trim().normalize().toLowerCase();
    const data = await this.list('GET /clients', { query: { search: idOrName } });
    const ids = data.filter(({ name }) => fold(name) === fold(idOrName)).map((each) => each.id);
    if (ids.length === 1) return ids[0]!;
    if (ids.length === 0) throw new CommandError('client_not_found', `No client is named "${idOrName}".`);
    throw new CommandError(
      'invalid_request',
      `Several clients are named "${idOrName}". Use an id: ${ids.join(', ')}.`,
    );
  }
}
