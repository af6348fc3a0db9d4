import { asId } from '@karma-rpa/protocol';
import type { Handlers, IncomingCall } from '@karma-rpa/rpc';
import type {
  DispatchServiceService,
  DownloadJobFileRequest,
  DownloadJobFileResponse,
} from '@karma-rpa/rpc/dispatch';
import { Fault, invalidRequest } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Policy } from '../access/policy.ts';
import { getJobWithoutOutputs } from '../db/jobs.ts';
import { listRefusedFiles } from './quota.ts';
import { listFiles, readChunk } from './store.ts';

const fileNotFound = (): Fault => new Fault('not_found', 'file_not_found', 'This job has no such file.');

async function visibleJobId(sql: Sql, policy: Policy, call: IncomingCall, jobId: string): Promise<string> {
  return (await getJobWithoutOutputs(sql, await policy.authorize(call, 'read'), jobId)).id;
}

export function fileHandlers(
  sql: Sql,
  policy: Policy,
): Pick<Handlers<DispatchServiceService>, 'listJobFiles'> {
  return {
    async listJobFiles({ jobId }, call) {
      const id = await visibleJobId(sql, policy, call, jobId);
      return { files: await listFiles(sql, id), refused: await listRefusedFiles(sql, id) };
    },
  };
}

/** Reads a chunk only when the caller has taken the last, and holds no connection in between. */
export async function* downloadFile(
  sql: Sql,
  policy: Policy,
  { jobId, fileId, offset }: DownloadJobFileRequest,
  call: IncomingCall,
): AsyncGenerator<DownloadJobFileResponse> {
  const files = await listFiles(sql, await visibleJobId(sql, policy, call, jobId));
  const file = files.find((each) => each.fileId === asId(fileId));
  if (!file) throw fileNotFound();
  if (offset < 0 || offset > file.bytes) throw invalidRequest(`offset must be from 0 to ${file.bytes}.`);
  yield { file, data: Buffer.alloc(0) };
  for (let at = offset; at < file.bytes;) {
    const data = await readChunk(sql, file.fileId, at);
    // Its job has just been pruned.
    if (!data?.length) throw fileNotFound();
    yield { file: undefined, data };
    at += data.length;
  }
}
