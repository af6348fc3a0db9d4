import { asId } from '@karma-rpa/protocol';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { InputFile } from '../job/input-files.ts';
import type { JobOfClient } from '../job/job.ts';

/** Undefined unless the job takes up one of this client's slots. */
export async function readHeldInputFiles(
  sql: Sql,
  { jobId, clientId }: JobOfClient,
): Promise<InputFile[] | undefined> {
  const [job] = await sql<{ files: InputFile[] }>(
    `SELECT coalesce(input_files, '[]') AS files FROM dispatch.jobs WHERE id = $1 AND client_id = $2 AND holds_slot`,
    [asId(jobId), clientId],
  );
  return job?.files;
}
