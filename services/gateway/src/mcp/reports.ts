import type { CallOptions } from '@karma-rpa/rpc';
import { Fault } from '@karma-rpa/runtime';
import { z } from 'zod';
import type { Backends } from '../backends.ts';

export const fileEntry = z.object({
  fileId: z.string(),
  name: z.string(),
  bytes: z.int(),
  contentType: z.string(),
});

export const reports = z.object({
  progress: z.object({ percent: z.number().optional(), message: z.string() }).describe('The latest.'),
  files: z.array(fileEntry).describe('What the job returned beside its output. read_file reads them.'),
  refusedFiles: z
    .array(z.string())
    .describe("The names of files that were not stored, because the workspace's files fill their quota."),
});

/** A job's latest progress and its files, if it has either. A failure here must not cost the caller the job's status. */
export async function readReports(
  dispatch: Backends['dispatch'],
  jobId: string,
  caller: CallOptions,
): Promise<Partial<z.infer<typeof reports>> | undefined> {
  try {
    const [{ progress }, { files, refused }] = await Promise.all([
      dispatch.getJobProgress({ jobId, cursor: 0, pageSize: 1 }, caller),
      dispatch.listJobFiles({ jobId }, caller),
    ]);
    if (!progress && files.length + refused.length === 0) return undefined;
    return {
      progress: progress && { percent: progress.percent, message: progress.message },
      files: files.length > 0 ? files.map((each) => fileEntry.parse(each)) : undefined,
      refusedFiles: refused.length > 0 ? refused : undefined,
    };
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}
