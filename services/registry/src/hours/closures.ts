import type { Hours } from '@karma-rpa/rpc/hours';
import type { Closure, Resolution } from '@karma-rpa/rpc/registry';
import type { Sql } from '@karma-rpa/runtime/postgres';
import { LRUCache } from 'lru-cache';
import { describeMoment, nextOpen, nextOpenTogether } from './calendar.ts';

/** Hours begin and end on whole minutes, so one answer holds for a minute. */
export const THIS_MINUTE = `extract(epoch FROM date_trunc('minute', now()))::float8 * 1000`;

/** For the workspace `w`. It spares a workspace without hours a second statement. */
export const HAS_HOURS = 'EXISTS (SELECT FROM registry.opening_hours WHERE workspace_id = w.id)';

interface Question {
  minute: number;
  owners: { what: string; hours: Hours }[];
}

function findClosure({ minute, owners }: Question): Closure | undefined {
  const closed = owners.find(({ hours }) => nextOpen(hours, minute) > minute);
  if (!closed) return undefined;
  const until = nextOpenTogether(
    owners.map(({ hours }) => hours),
    minute,
  );
  if (until === undefined) {
    const message =
      'The pool and the shared resource are never open at the same time. An admin can change their hours.';
    return { message, until };
  }
  const message = `${closed.what} is closed. Jobs can start from ${describeMoment(until, closed.hours.timeZone)}.`;
  return { message, until: new Date(until) };
}

const closures = new LRUCache<string, { closure?: Closure }>({
  max: 500,
  memoMethod: (question) => ({ closure: findClosure(JSON.parse(question) as Question) }),
});

/** Gives each resolution whose pool or resource is closed its `closure`. */
export async function noteClosures(
  sql: Sql,
  asked: { pool: string; resolution: Resolution }[],
): Promise<void> {
  const relevant = asked.filter(({ pool, resolution }) => pool || resolution.resource);
  if (relevant.length === 0) return;
  const rows = await sql<{ position: number; question: string }>(
    `SELECT t.position::integer, json_build_object('minute', ${THIS_MINUTE}, 'owners', json_agg(json_build_object(
       'what', coalesce('The pool "' || h.pool, 'The shared resource "' || t.resource_name) || '"', 'hours', h.hours
     ) ORDER BY h.pool))::text AS question
     FROM unnest($1::uuid[], $2::text[], $3::uuid[], $4::text[])
       WITH ORDINALITY AS t (workspace_id, pool, resource_id, resource_name, position)
     JOIN registry.opening_hours h ON h.workspace_id = t.workspace_id AND (h.pool = t.pool OR h.resource_id = t.resource_id)
     GROUP BY t.position`,
    [
      relevant.map(({ resolution }) => resolution.workspaceId),
      relevant.map(({ pool }) => pool),
      relevant.map(({ resolution }) => resolution.resource?.id),
      relevant.map(({ resolution }) => resolution.resource?.name),
    ],
  );
  for (const { position, question } of rows)
    relevant[position - 1]!.resolution.closure = closures.memo(question).closure;
}
