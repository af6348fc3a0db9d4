import { DEFAULT_PAGE_SIZE } from '@karma-rpa/protocol';
import { withinList } from '@karma-rpa/rpc';
import type { ListCapabilityNamesRequest, ListCapabilityNamesResponse } from '@karma-rpa/rpc/overview';
import { BY_NAME, cutPage, readPageToken } from '@karma-rpa/runtime/paging';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Actor } from '../audit/store.ts';
import { wordPatterns } from '../clients/search.ts';

/** The capabilities `p` that the clients `c` of workspace $1 publish. */
export const PUBLISHED = `
  FROM registry.clients c JOIN registry.capabilities p ON p.client_id = c.id WHERE c.workspace_id = $1`;

export async function listCapabilityNames(
  sql: Sql,
  { workspaceId, scope }: Actor,
  { page, search }: ListCapabilityNamesRequest,
): Promise<ListCapabilityNamesResponse> {
  const size = page?.size ?? DEFAULT_PAGE_SIZE;
  const [after = ''] = readPageToken(page?.token ?? '', BY_NAME) ?? [];
  // A fleet publishes each name many times, and the search is to read it once.
  const fetched = await sql<{ id: string; name: string }>(
    `WITH published AS MATERIALIZED (
       SELECT DISTINCT p.name ${PUBLISHED}
         AND ${withinList('c.id', '$2::uuid[]')} AND ${withinList('p.name', '$3::text[]')}
     )
     SELECT $1::uuid AS id, name FROM published WHERE name > $4 AND name ~ ALL ($5::text[]) ORDER BY name LIMIT $6`,
    [workspaceId, scope?.clientIds ?? [], scope?.capabilities ?? [], after, wordPatterns(search), size + 1],
  );
  const { rows, nextPageToken } = cutPage(fetched, size, BY_NAME);
  return { names: rows.map(({ name }) => name), nextPageToken };
}
