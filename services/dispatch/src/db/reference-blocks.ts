// The text that a search reads. A trigger gives each new reference a block of its own, and a chore packs those, so
// that the references of a million jobs are some thousand rows. A block may name jobs that are gone, and may overlap others.
import { withinList } from '@karma-rpa/rpc';
import type { Sql } from '@karma-rpa/runtime/postgres';

/** A place in the order of all lists: a job's time of creation, and its id. */
export type Place = [createdAt: string, id: string];

/** A line counts 8 bytes more than it has. With the longest line on top, a block still fits into a page. */
const BLOCK_BYTES = 2400;
const BLOCKS_PER_PACKING = 2000;

/** Replaces blocks of workspace `$1` by full ones, without the jobs that are gone. Returns how many it took. */
async function pack(sql: Sql, selection: string, parameters: unknown[]): Promise<number> {
  const [{ taken }] = (await sql(
    `WITH taken AS (
       DELETE FROM dispatch.reference_blocks WHERE id = ANY (ARRAY(
         SELECT id FROM dispatch.reference_blocks WHERE workspace_id = $1 AND ${selection} FOR UPDATE SKIP LOCKED))
       RETURNING job_ids
     ), entry AS (
       SELECT *, sum(octet_length(line) + 8) OVER (PARTITION BY capability, pool ORDER BY created_at, id) / ${BLOCK_BYTES} AS part
       FROM (
         SELECT id, created_at, capability, pool, dispatch.fold(reference) AS line FROM dispatch.jobs
         WHERE id = ANY (ARRAY(SELECT unnest(job_ids) FROM taken)) AND reference IS NOT NULL OFFSET 0
       ) job
     ), block AS (
       SELECT capability, pool, part = max(part) OVER (PARTITION BY capability, pool) AS has_room,
         string_agg(line, E'\\n' ORDER BY created_at, id) AS lines,
         array_agg(id ORDER BY created_at, id) AS ids, array_agg(created_at ORDER BY created_at, id) AS ats
       FROM entry GROUP BY capability, pool, part
     ), made AS (
       INSERT INTO dispatch.reference_blocks (workspace_id, oldest_at, oldest_id, newest_at, newest_id, has_room,
         capability, pool, lines, job_ids, created_ats)
       SELECT $1, ats[1], ids[1], ats[cardinality(ats)], ids[cardinality(ids)], has_room, capability, pool, lines, ids, ats
       FROM block
     )
     SELECT count(*)::int AS taken FROM taken`,
    parameters,
  )) as [{ taken: number }];
  return taken;
}

/** Capabilities take turns, so that one's batch does not leave another's references unpacked. */
export async function packReferences(sql: Sql): Promise<void> {
  const oldestWithRoom = `has_room AND capability = $2 AND pool IS NOT DISTINCT FROM $3
    ORDER BY newest_at, newest_id LIMIT ${BLOCKS_PER_PACKING}`;
  const due = await sql<{ kind: (string | null)[] }>(
    `SELECT ARRAY[workspace_id::text, capability, pool] AS kind FROM dispatch.reference_blocks WHERE has_room
     GROUP BY workspace_id, capability, pool HAVING count(*) > 1`,
  );
  for (const { kind } of due) {
    if ((await pack(sql, oldestWithRoom, kind)) === BLOCKS_PER_PACKING) due.push({ kind });
  }
}

/** Drops the references of jobs that have been pruned. */
export async function pruneReferences(sql: Sql, retentionDays: number): Promise<void> {
  for (let after = 0; ;) {
    const blocks = await sql<{ id: number; workspaceId: string; isStale: boolean }>(
      `SELECT id, workspace_id AS "workspaceId",
         cardinality(job_ids) > (SELECT count(*) FROM dispatch.jobs WHERE id = ANY (job_ids)) AS "isStale"
       FROM (
         SELECT * FROM dispatch.reference_blocks WHERE oldest_at < now() - $1 * interval '1 day' AND id > $2
         ORDER BY id LIMIT 50
       ) block`,
      [retentionDays, after],
    );
    if (blocks.length === 0) return;
    for (const { id, workspaceId, isStale } of blocks)
      if (isStale) await pack(sql, 'id = $2', [workspaceId, id]);
    after = blocks.at(-1)!.id;
  }
}

export interface Stretch {
  /** Every match between the place that it was read from and `end`. */
  jobIds: string[];
  /** Undefined if no match is older. */
  end?: Place;
}

export interface Sought {
  workspaceId: string;
  term: string;
  since?: Date;
  /** Empty for any. */
  capabilities: string[];
  pool?: string;
}

const HOLDS_TERM = `workspace_id = $1 AND newest_at >= $5 AND ${withinList('capability', '$8::text[]')}
  AND ($9::text IS NULL OR pool = $9) AND strpos(lines, dispatch.fold($2)) > 0`;

// Blocks that begin after the last one taken hold only older jobs, so the matches are complete down to its newest.
const STRETCH = `
  WITH next AS (
    SELECT newest_at, newest_id, lines, job_ids, created_ats FROM dispatch.reference_blocks
    WHERE (newest_at, newest_id) < ($3, $4) AND ${HOLDS_TERM} ORDER BY newest_at DESC, newest_id DESC LIMIT $6
  ), begun AS (
    SELECT newest_at, newest_id, lines, job_ids, created_ats FROM dispatch.reference_blocks
    WHERE (newest_at, newest_id) >= ($3, $4) AND (oldest_at, oldest_id) < ($3, $4) AND ${HOLDS_TERM}
  ), horizon AS (
    SELECT newest_at AS at, newest_id AS id FROM next ORDER BY 1 DESC, 2 DESC OFFSET $6 - 1
  ), found AS (
    SELECT entry.at, entry.id FROM (TABLE next UNION ALL TABLE begun) block,
      LATERAL (SELECT string_to_table(lines, E'\\n'), unnest(created_ats), unnest(job_ids)) entry (line, at, id)
    WHERE strpos(line, dispatch.fold($2)) > 0 AND (entry.at, entry.id) < ($3, $4)
    ORDER BY 1 DESC, 2 DESC LIMIT $7
  ), stop AS (
    SELECT * FROM (TABLE horizon UNION ALL (SELECT * FROM found ORDER BY 1 DESC, 2 DESC OFFSET $7 - 1)) stops
    ORDER BY 1 DESC, 2 DESC LIMIT 1
  )
  SELECT stop.at, stop.id,
    to_json(ARRAY(SELECT id FROM found WHERE ((found.at, found.id) < (stop.at, stop.id)) IS NOT TRUE)) AS "jobIds"
  FROM (SELECT) answer LEFT JOIN stop ON true`;

/**
 * The next jobs before `from` whose reference holds the term: `count` at most, and perhaps fewer though more follow.
 * Every block taken is unpacked, so few are taken where the term `isCommon`.
 */
export async function readStretch(
  sql: Sql,
  { workspaceId, term, since, capabilities, pool }: Sought,
  from: Place,
  count: number,
  isCommon: boolean,
): Promise<Stretch> {
  const blocks = Math.min(count, isCommon ? 16 : 120);
  const [found] = await sql<{ at: Date | null; id: string; jobIds: string[] }>(STRETCH, [
    ...[workspaceId, term, ...from, since ?? '-infinity', blocks, count, capabilities, pool],
  ]);
  const { at, id, jobIds } = found!;
  return { jobIds, end: at ? [at.toISOString(), id] : undefined };
}
