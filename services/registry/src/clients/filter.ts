// The filters of a list of clients, which its counts and its selection share.
import { asId } from '@karma-rpa/protocol';
import { withinList } from '@karma-rpa/rpc';
import type { ListClientsRequest } from '@karma-rpa/rpc/registry';
import { STATE } from '../capabilities/approval-rule.ts';
import { IS_PAUSED, ONLINE } from '../db/client-state.ts';
import { wordPatterns } from '../names/search.ts';

/** With a client `c`, its workspace `w`, the key's `scope`, what `ONLINE` needs, and `filterValues` from $3 to $11. */
export const MATCHES_FILTER = `
  ($3::text IS NULL OR c.status = $3)
  AND ($4::boolean IS NULL OR ${ONLINE} = $4)
  AND (c.name ~ ALL ($5::text[]) OR c.id = $6)
  AND ($7::text IS NULL OR (c.labels <> '{}' AND c.labels @> ARRAY[$7]))
  AND ($8::boolean IS NULL OR ${IS_PAUSED} = $8)
  AND (coalesce($9::text, $10::text, $11::text) IS NULL OR c.status <> 'revoked' AND (
    SELECT true FROM registry.capabilities p LEFT JOIN registry.approvals a USING (client_id, name)
    WHERE p.client_id = c.id AND ${withinList('p.name', 'scope.capabilities')} AND ($9 IS NULL OR p.name = $9)
      AND ($10 IS NULL OR p.definition_hash = $10) AND ($11 IS NULL OR ${STATE} = $11) LIMIT 1))`;

export function filterValues(filter: ListClientsRequest = {} as ListClientsRequest): unknown[] {
  const { status, online, search, label, paused, capability, definitionHash, decision } = filter;
  return [
    ...[status, online, wordPatterns(search), asId(search?.trim()), label, paused],
    ...[capability, definitionHash, decision],
  ];
}
