// Every write here needs the workspace's lock, which is what keeps a lane's depth exact.
import type { WaitingFor } from '@karma-rpa/rpc/dispatch';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Lane, NewLane } from './lane.ts';

export interface CountedLane extends Lane {
  depth: number;
  held: boolean;
  /** On Postgres's clock, like a job's creation. */
  readAt: Date;
}

export function countJobs(lanes: Pick<CountedLane, 'depth'>[]): number {
  return lanes.reduce((sum, { depth }) => sum + depth, 0);
}

const THIS_DATABASE = '(SELECT dispatch.database_identity())';

/** For a lane `l`. A database that is not the one that it was written in may have forgotten offers of its jobs. */
export const IS_HELD = `(l.held OR l.written_in <> ${THIS_DATABASE})`;

/** One entry for each job that joins a lane. Returns their lanes' ids, which differ from one database to the next. */
export async function addToLanes(sql: Sql, lanes: NewLane[]): Promise<string[]> {
  const rows = await sql<{ id: string }>(
    `WITH joining AS (
       SELECT *, left(encode(sha256(convert_to(
         (workspace, caller, client, pool, capability, avoid, ${THIS_DATABASE})::text, 'UTF8')), 'hex'), 32)::uuid AS id
       FROM ROWS FROM (json_to_recordset($1) AS (
         "workspaceId" uuid, "callerId" uuid, "clientId" text, pool text, capability text, avoid text[], "waitingFor" json
       )) WITH ORDINALITY AS r (workspace, caller, client, pool, capability, avoid, waiting_for, position)
     ), added AS (
       INSERT INTO dispatch.lanes AS l
         (id, workspace_id, api_key_id, client_id, pool, capability, avoid, depth, waiting_for, written_in)
       SELECT id, workspace, caller, nullif(client, '')::uuid, nullif(pool, ''), capability, avoid, count(*),
         json_agg(waiting_for) -> 0, ${THIS_DATABASE}
       FROM joining GROUP BY 1, 2, 3, 4, 5, 6, 7
       ON CONFLICT (id) DO UPDATE SET depth = l.depth + excluded.depth
     )
     SELECT id FROM joining ORDER BY position`,
    [JSON.stringify(lanes)],
  );
  return rows.map(({ id }) => id);
}

/** It needs no lock, and leaves a lane that is being written for the next time. */
export async function noteWaitingFor(
  sql: Sql,
  lanes: { id: string; waitingFor: WaitingFor }[],
): Promise<void> {
  if (lanes.length === 0) return;
  await sql(
    `UPDATE dispatch.lanes l SET waiting_for = r."waitingFor" FROM json_to_recordset($1) AS r (id uuid, "waitingFor" json)
     WHERE l.id = r.id AND l.id = ANY (ARRAY(
       SELECT id FROM dispatch.lanes WHERE id = ANY ($2) AND NOT held FOR UPDATE SKIP LOCKED))`,
    [JSON.stringify(lanes), lanes.map(({ id }) => id)],
  );
}

/** One id for each job that leaves a lane. A lane goes with its last job. */
export async function takeFromLanes(sql: Sql, laneIds: string[]): Promise<void> {
  if (laneIds.length === 0) return;
  await sql(
    `WITH taken AS (SELECT id, count(*) FROM unnest($1::uuid[]) AS id GROUP BY id),
     emptied AS (DELETE FROM dispatch.lanes l USING taken WHERE l.id = taken.id AND l.depth = taken.count)
     UPDATE dispatch.lanes l SET depth = l.depth - taken.count FROM taken
     WHERE l.id = taken.id AND l.depth <> taken.count`,
    [laneIds],
  );
}

/** How many jobs wait in each of these workspaces, or in every workspace that has a queue. */
export async function countQueued(sql: Sql, workspaceIds?: string[]): Promise<Map<string, number>> {
  if (workspaceIds?.length === 0) return new Map();
  const rows = await sql<{ id: string; queued: number }>(
    `SELECT workspace_id AS id, sum(depth) AS queued FROM dispatch.lanes
     WHERE $1::uuid[] IS NULL OR workspace_id = ANY ($1) GROUP BY workspace_id`,
    [workspaceIds],
  );
  return new Map(rows.map(({ id, queued }) => [id, queued]));
}

/**
 * In the order of their first jobs. With `clientIds`, only the lanes that may lead to one of those clients, or are
 * for one of the `capabilities`.
 */
export function readLanes(
  sql: Sql,
  workspaceId: string,
  clientIds?: string[],
  capabilities: string[] = [],
): Promise<CountedLane[]> {
  return sql(
    `SELECT l.id, workspace_id AS "workspaceId", api_key_id AS "callerId", coalesce(client_id::text, '') AS "clientId",
       coalesce(pool, '') AS pool, capability, avoid, depth, waiting_for AS "waitingFor", ${IS_HELD} AS held,
       statement_timestamp()::timestamptz(3) AS "readAt"
     FROM dispatch.lanes l, LATERAL (
       SELECT priority, created_at, id FROM dispatch.jobs WHERE lane_id = l.id AND status = 'queued'
       ORDER BY priority DESC, created_at, id LIMIT 1
     ) first
     WHERE workspace_id = $1
       AND ($2::uuid[] IS NULL OR client_id IS NULL OR client_id = ANY ($2) OR capability = ANY ($3))
     ORDER BY first.priority DESC, first.created_at, first.id`,
    [workspaceId, clientIds, capabilities],
  );
}
