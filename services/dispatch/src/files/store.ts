import type { JobFile } from '@karma-rpa/rpc/dispatch';
import { Fault } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';

/** The SQL that reads a JobFile from the row `f`. */
export const FILE_COLUMNS = `f.id AS "fileId", f.name, f.bytes, f.content_type AS "contentType", f.sha256,
  f.stored_at AS "storedAt"`;

export const fileNotFound = (): Fault =>
  new Fault('not_found', 'file_not_found', 'This job has no such file.');

export async function deleteUnfinished(sql: Sql, uploadId: string): Promise<void> {
  await sql('DELETE FROM dispatch.files WHERE id = $1 AND stored_at IS NULL', [uploadId]);
}

/** A whole file that the job has returned, or one of `broughtIds`. */
export async function findFile(
  sql: Sql,
  fileId: string | undefined,
  jobId: string,
  broughtIds: string[],
): Promise<JobFile | undefined> {
  const [file] = await sql<JobFile>(
    `SELECT ${FILE_COLUMNS} FROM dispatch.files f
     WHERE id = $1 AND stored_at IS NOT NULL AND (job_id = $2 OR id = ANY ($3::uuid[]))`,
    [fileId, jobId, broughtIds],
  );
  return file;
}

/** The whole ones, by name. */
export function listFiles(sql: Sql, jobId: string): Promise<JobFile[]> {
  return sql(
    `SELECT ${FILE_COLUMNS} FROM dispatch.files f WHERE job_id = $1 AND stored_at IS NOT NULL ORDER BY name`,
    [jobId],
  );
}

/** The bytes from `offset` to the end of the chunk that holds it. */
export async function readChunk(sql: Sql, fileId: string, offset: number): Promise<Buffer | undefined> {
  const [chunk] = await sql<{ start: number; data: Buffer }>(
    'SELECT start, data FROM dispatch.file_chunks WHERE file_id = $1 AND start <= $2 ORDER BY start DESC LIMIT 1',
    [fileId, offset],
  );
  return chunk?.data.subarray(offset - chunk.start);
}
