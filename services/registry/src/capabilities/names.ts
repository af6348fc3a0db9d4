import { withinList } from '@karma-rpa/rpc';
import type { ListCapabilityNamesRequest, ListCapabilityNamesResponse } from '@karma-rpa/rpc/overview';
import { BY_NAME } from '@karma-rpa/runtime/paging';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Actor } from '../access/actor.ts';
import { PUBLISHED } from '../db/client-state.ts';
import { fetchPage } from '../db/fetch-page.ts';
import { natural } from '../db/name-order.ts';
import { wordPatterns } from '../names/search.ts';

export async function listCapabilityNames(
  sql: Sql,
  { workspaceId, scope }: Actor,
  { page, search }: ListCapabilityNamesRequest,
): Promise<ListCapabilityNamesResponse> {
  // A fleet publishes each name many times, and the search is to read it once.
  const { rows, nextPageToken } = await fetchPage(page, BY_NAME, (limit, after = '') =>
    sql<{ id: string; name: string }>(
      `WITH published AS MATERIALIZED (
       SELECT DISTINCT p.name ${PUBLISHED}
         AND ${withinList('c.id', '$2::uuid[]')} AND ${withinList('p.name', '$3::text[]')}
     )
     SELECT $1::uuid AS id, name FROM published
     WHERE ${natural('name')} > $4 AND name ~ ALL ($5::text[]) ORDER BY ${natural('name')} LIMIT $6`,
      [workspaceId, scope?.clientIds ?? [], scope?.capabilities ?? [], after, wordPatterns(search), limit],
    ),
  );
  return { names: rows.map(({ name }) => name), nextPageToken };
}
