// A trigger gives a file's room back, whatever deletes it.
import { LIMITS } from '@karma-rpa/protocol';
import { Fault } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import { JOB_FACTS } from '../db/job-columns.ts';

const MiB = 1024 * 1024;

/**
 * Lets an upload grow to `bytes`, if its workspace has the room. Safe to repeat. The lock on the workspace's one row
 * makes it exact across replicas. An upload that is gone needs no room.
 */
async function takeRoom(sql: Sql, uploadId: string, bytes: number, quotaMib: number): Promise<boolean> {
  const lacking = await sql(
    `WITH growing AS (
       SELECT coalesce(f.workspace_id, j.workspace_id) AS workspace_id, $2 - f.counted_bytes AS more
       FROM dispatch.files f LEFT JOIN ${JOB_FACTS} j ON j.id = f.job_id
       WHERE f.id = $1 AND f.counted_bytes < $2 FOR NO KEY UPDATE OF f
     ), taken AS (
       INSERT INTO dispatch.file_use AS u SELECT workspace_id, more FROM growing WHERE more <= $3::bigint
       ON CONFLICT (workspace_id) DO UPDATE SET bytes = u.bytes + excluded.bytes WHERE u.bytes + excluded.bytes <= $3
       RETURNING workspace_id
     ), counted AS (
       UPDATE dispatch.files SET counted_bytes = $2, workspace_id = taken.workspace_id FROM taken WHERE id = $1
     )
     SELECT FROM growing WHERE NOT EXISTS (SELECT FROM taken)`,
    [uploadId, bytes, quotaMib * MiB],
  );
  return lacking.length === 0;
}

/** Deletes an upload that found no room, and leaves its name on its job, if it has one. */
async function refuseUpload(sql: Sql, uploadId: string): Promise<void> {
  await sql(
    `WITH refused AS (DELETE FROM dispatch.files WHERE id = $1 AND stored_at IS NULL RETURNING job_id, name)
     INSERT INTO dispatch.refused_files AS r SELECT job_id, ARRAY[name] FROM refused WHERE job_id IS NOT NULL
     ON CONFLICT (job_id) DO UPDATE SET names = r.names || excluded.names
     WHERE NOT r.names @> excluded.names AND cardinality(r.names) < ${LIMITS.filesPerJob}`,
    [uploadId],
  );
}

/** Lets an upload grow to `bytes`, or ends it. */
export async function requireRoom(
  sql: Sql,
  uploadId: string,
  bytes: number,
  quotaMib: number,
): Promise<void> {
  if (await takeRoom(sql, uploadId, bytes, quotaMib)) return;
  await refuseUpload(sql, uploadId);
  const message = `The workspace's quota of ${quotaMib} MiB for files has no room for this one.`;
  throw new Fault('conflict', 'file_quota_exceeded', message);
}

/** By name, without those that found room at a later try. */
export async function listRefusedFiles(sql: Sql, jobId: string): Promise<string[]> {
  const rows = await sql<{ name: string }>(
    `SELECT unnest(names) AS name FROM dispatch.refused_files WHERE job_id = $1
     EXCEPT SELECT name FROM dispatch.files WHERE job_id = $1 AND stored_at IS NOT NULL
     ORDER BY name`,
    [jobId],
  );
  return rows.map(({ name }) => name);
}
