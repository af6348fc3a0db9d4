import type { IncomingMessage } from 'node:http';
import { cleanFileName, LIMITS } from '@karma-rpa/protocol';

/** Reads an upload to its end, and says what the server would refuse it for, if anything. */
export async function flawInUpload(
  request: IncomingMessage,
  credential: string,
  jobs: Map<string, { files: Set<string>; results: unknown[] }>,
): Promise<string | undefined> {
  const query = new URLSearchParams(request.url!.split('?')[1]);
  let bytes = 0;
  for await (const chunk of request) bytes += (chunk as Buffer).length;
  const [job, name] = [jobs.get(query.get('jobId') ?? ''), query.get('name') ?? ''];

  if (request.headers.authorization !== `Bearer ${credential}`)
    return 'An upload did not have the header "Authorization: Bearer <credential>".';
  if (!job) return "An upload's jobId named no job of this client.";
  if (job.results.length > 0 && !job.files.has(name)) return "A file came after its job's result.";
  if (cleanFileName(name) !== name) return "An upload's name was missing, too long, or a path.";
  if (request.headers['content-type']?.startsWith('multipart/'))
    return 'An upload was a form. Its body must be the bytes of the file alone.';
  if (bytes > LIMITS.fileBytes) return 'A file was over 25 MiB.';
  if (job.files.add(name).size > LIMITS.filesPerJob) return `A job had over ${LIMITS.filesPerJob} files.`;
  return undefined;
}
