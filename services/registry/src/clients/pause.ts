import type { Sql } from '@karma-rpa/runtime/postgres';
import { IS_PAUSED } from '../db/client-state.ts';

/** With a client `c`: every pause that holds it, as JSON, its own first. */
export const PAUSES = `(
  SELECT coalesce(json_agg(json_strip_nulls(to_json(pause)) ORDER BY pool NULLS FIRST), '[]') FROM (
    SELECT NULL AS pool, c.paused_at AS "pausedAt", c.pause_note AS note WHERE c.paused_at IS NOT NULL
    UNION ALL
    SELECT label, paused_at, pause_note FROM registry.paused_pools
    WHERE workspace_id = c.workspace_id AND label = ANY (c.labels)
  ) pause)`;

/** Pausing again keeps the time, and the note unless one is given. An empty note removes it. */
export async function pauseClient(sql: Sql, id: string, note: string | undefined): Promise<void> {
  await sql(
    `UPDATE registry.clients
     SET paused_at = coalesce(paused_at, now()), pause_note = nullif(coalesce($2, pause_note), '') WHERE id = $1`,
    [id, note],
  );
}

/** Returns whether the client had a pause of its own. */
export async function resumeClient(sql: Sql, id: string): Promise<boolean> {
  const resumed = await sql(
    `UPDATE registry.clients SET paused_at = NULL, pause_note = NULL, resumed_at = now()
     WHERE id = $1 AND paused_at IS NOT NULL RETURNING 1`,
    [id],
  );
  return resumed.length > 0;
}

/** Call it before a client's labels change: leaving a paused pool ends that pause for it. */
export async function noteRelabelling(sql: Sql, id: string): Promise<void> {
  await sql(`UPDATE registry.clients c SET resumed_at = now() WHERE id = $1 AND ${IS_PAUSED}`, [id]);
}
