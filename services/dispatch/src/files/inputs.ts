// Callers' files, which are uploaded first and then named by any number of jobs. A trigger counts a deleted job out.
import { asId, findNameFlaw, findNamesFlaw, LIMITS } from '@karma-rpa/protocol';
import type { JobFile } from '@karma-rpa/rpc/dispatch';
import type { BeginUploadResponse } from '@karma-rpa/rpc/intake';
import { invalidRequest } from '@karma-rpa/runtime';
import { deleteInBatches, type Sql } from '@karma-rpa/runtime/postgres';
import type { Caller } from '../job/caller.ts';
import type { InputFile } from '../job/input-files.ts';
import type { Refusal } from '../job/refusal.ts';
import { requireRoom } from './quota.ts';
import { FILE_COLUMNS } from './store.ts';

export interface NewInput {
  name: string;
  declaredBytes?: number;
  /** Empty if the caller does not say. */
  sha256: string;
}

function check({ name, declaredBytes = 0, sha256 }: NewInput): void {
  const flaw = findNameFlaw(name);
  if (flaw) throw invalidRequest(`name ${flaw}.`);
  if (declaredBytes < 0 || declaredBytes > LIMITS.fileBytes)
    throw invalidRequest(`A file has ${LIMITS.fileBytes} bytes at most.`);
  if (!/^(?:[\da-f]{64})?$/.test(sha256))
    throw invalidRequest('sha256 must be 64 hexadecimal digits, in lower case.');
}

/** Answers with the caller's own file of that name and hash, if there is one: a repeat then needs no room. */
export async function beginInput(
  sql: Sql,
  { workspaceId, apiKeyId }: Caller,
  input: NewInput,
  quotaMib: number,
): Promise<BeginUploadResponse> {
  check(input);
  const { name, declaredBytes, sha256 } = input;
  const [existing] = await sql<JobFile>(
    `UPDATE dispatch.files f SET wanted_at = now() WHERE id = (
       SELECT id FROM dispatch.files
       WHERE job_id IS NULL AND uploaded_by = $2 AND sha256 = $4 AND name = $3 AND workspace_id = $1 LIMIT 1)
     RETURNING ${FILE_COLUMNS}`,
    [workspaceId, apiKeyId, name, sha256],
  );
  if (existing) return { existing };
  const [upload] = await sql<{ uploadId: string }>(
    'INSERT INTO dispatch.files (workspace_id, uploaded_by, name) VALUES ($1, $2, $3) RETURNING id AS "uploadId"',
    [workspaceId, apiKeyId, name],
  );
  if (declaredBytes) await requireRoom(sql, upload!.uploadId, declaredBytes, quotaMib);
  return upload!;
}

/** The files that a request names, by name. Their time to expire starts anew, so they outlast its admission. */
export async function claimInputs(
  sql: Sql,
  workspaceId: string,
  fileIds: string[],
): Promise<InputFile[] | Refusal> {
  // In one order, as everywhere that several are locked.
  const found = await sql<InputFile>(
    `UPDATE dispatch.files SET wanted_at = now() WHERE id = ANY (ARRAY(
       SELECT id FROM dispatch.files
       WHERE id = ANY ($2::uuid[]) AND workspace_id = $1 AND job_id IS NULL AND stored_at IS NOT NULL
       ORDER BY id FOR NO KEY UPDATE))
     RETURNING id AS "fileId", name, bytes, sha256`,
    [workspaceId, fileIds.flatMap((id) => asId(id) ?? [])],
  );
  const files: InputFile[] = [];
  for (const [index, id] of fileIds.entries()) {
    const file = found.find(({ fileId }) => fileId === asId(id));
    if (!file) {
      const error = `The job's file number ${index + 1} is no upload of this workspace. One that no job names expires: upload it again.`;
      return { reason: 'invalid_input', error };
    }
    files.push(file);
  }
  const error = findNamesFlaw(files.map(({ name }) => name));
  return error ? { reason: 'invalid_input', error } : files.sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function pruneUnusedInputs(sql: Sql, unusedFileMs: number): Promise<number> {
  const unused = `job_id IS NULL AND uses = 0 AND coalesce(wanted_at, stored_at) < now() - $1 * interval '1 ms'`;
  return deleteInBatches(sql, 'dispatch.files', unused, [unusedFileMs], 20);
}
