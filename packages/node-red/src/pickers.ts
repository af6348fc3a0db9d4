import type { CapabilitySummary, Karma, Page } from '@karma-rpa/sdk';
import type { NodeAPI } from 'node-red';
import { connect, findServer, type ServerConfig } from './server-node.ts';

const PAGE_SIZE = 200;
const OUTAGE_SECONDS = 2;
const TIMEOUT_MS = 20_000;

interface Query extends ServerConfig {
  server: string;
  /** Only while the editor holds a key that is not deployed yet. */
  apiKey?: string;
  search?: string;
  clientId?: string;
  pool?: string;
}

function readQuery(body: unknown): Query {
  const entries = Object.entries(Object(body) as object);
  return Object.fromEntries(entries.filter(([, value]) => typeof value === 'string')) as unknown as Query;
}

/** The stored key goes only to the deployed address. Otherwise a request could name any server and collect it. */
function open(red: NodeAPI, query: Query): Karma {
  if (query.apiKey) return connect(red, query, query.apiKey, OUTAGE_SECONDS);
  const server = findServer(red, query.server);
  if (!server) throw new Error('Choose a server, and give it an API key.');
  return connect(red, server.config, server.credentials?.apiKey, OUTAGE_SECONDS);
}

const LISTS: Record<string, (karma: Karma, query: Query, signal: AbortSignal) => Promise<object>> = {
  clients: (karma, { search }, signal) => karma.listClients({ search, pageSize: PAGE_SIZE }, { signal }),
  pools: (karma, { search }, signal) => karma.listPools({ search, pageSize: PAGE_SIZE }, { signal }),

  /** Each name once. Of a pool's members, one on which it is approved speaks for the rest. */
  async capabilities(karma, { clientId = '', pool }, signal) {
    const byName = new Map<string, CapabilitySummary>();
    let pageToken: string | null = null;
    do {
      const page: Page<CapabilitySummary> = await karma.listCapabilities(
        { ...(pool ? { pool } : { clientId }), pageSize: PAGE_SIZE, pageToken },
        { signal },
      );
      for (const item of page.items) if (!byName.get(item.name)?.approved) byName.set(item.name, item);
      pageToken = page.nextPageToken;
    } while (pageToken);
    return { items: [...byName.values()] };
  },
};

/** The editor's live lists. They dial an address of the user's choice, so they need the right to deploy. */
export function servePickers(red: NodeAPI): void {
  const mayDeploy = red.auth.needsPermission('flows.write');
  for (const [name, list] of Object.entries(LISTS)) {
    const answer = async (query: Query): Promise<object> => {
      const karma = open(red, query);
      return list(karma, query, AbortSignal.timeout(TIMEOUT_MS)).finally(() => karma.close());
    };
    red.httpAdmin.post(`/karma-rpa/${name}`, mayDeploy, ({ body }, response) => {
      answer(readQuery(body)).then(
        (page) => response.json(page),
        // Never a 401, which the editor would take for the end of its own session.
        (error: Error) => response.status(400).json({ error: error.message }),
      );
    });
  }
}
