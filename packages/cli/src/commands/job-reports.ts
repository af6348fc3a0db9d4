import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { lstat, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { path, type Answer, type Api } from '../remote/api.ts';
import { remote, type Report } from '../remote/command.ts';
import { CommandError } from '../exit.ts';
import { followJob } from '../remote/follow.ts';
import { reportStatus } from '../remote/job-status.ts';
import { fields, printable, table } from '../remote/terminal.ts';

interface JobFile {
  fileId: string;
  name: string;
  bytes: number;
  contentType: string;
  sha256: string;
}

async function filesOf(api: Api, jobId: string): Promise<Answer<JobFile[]>> {
  const { items, refused } = (
    await api.call<{ items: JobFile[]; refused: string[] }>('GET', path`/jobs/${jobId}/files`)
  ).data;
  if (refused.length > 0)
    console.error(
      `Not stored, because the workspace's files fill their quota: ${printable(refused.join(', '))}`,
    );
  return { data: items, json: JSON.stringify(items) };
}

async function listFiles(api: Api, _options: unknown, jobId: string): Promise<Report> {
  const { data, json } = await filesOf(api, jobId);
  const rows = data.map(({ fileId, name, bytes, contentType }) => [fileId, name, bytes, contentType]);
  return { json, text: table(['FILE', 'NAME', 'BYTES', 'TYPE'], rows, 'No files.') };
}

/** Only the user names the place on disk, and only a whole file arrives there. */
async function download(
  api: Api,
  { output }: { output: string },
  jobId: string,
  which: string,
): Promise<Report> {
  // The rename below would put a file in the place of /dev/stdout or /dev/null.
  if ((await lstat(output).catch(() => undefined))?.isFile() === false)
    throw new CommandError('invalid_request', `${output} is a folder, a link or a device. Name a file.`);
  const { data: files } = await filesOf(api, jobId);
  const file = files.find(({ fileId }) => fileId === which) ?? files.find(({ name }) => name === which);
  if (!file)
    throw new CommandError('file_not_found', `The job has no file "${which}". "jobs files" lists them.`);

  const content = await api.download(path`/jobs/${jobId}/files/${file.fileId}`);
  const partial = `${output}.${randomUUID().slice(0, 8)}.partial`;
  const hash = createHash('sha256');
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of content) {
      hash.update(chunk);
      yield chunk;
    }
  }
  try {
    await pipeline(hashed, createWriteStream(partial, { flags: 'wx' }));
    if (hash.digest('hex') !== file.sha256) throw new Error('it was changed on the way');
    await rename(partial, output);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw new CommandError('download_failed', `${output} was not saved: ${(error as Error).message}.`);
  }
  return { json: JSON.stringify(file), text: fields({ Saved: output, Bytes: file.bytes }) };
}

export function addJobReportCommands(jobs: Command, exitCodes: string): void {
  remote(
    jobs
      .command('watch')
      .description("print a job's log and progress as they come, and then its outcome")
      .argument('<job-id>')
      .addHelpText('after', exitCodes),
    ['jobs watch "$JOB"'],
    async (api, { json }: { json?: true }, jobId: string) => {
      await followJob(api, jobId, json ?? false);
      return reportStatus(api, jobId);
    },
  );

  remote(
    jobs.command('files').description('list the files that a job has returned').argument('<job-id>'),
    ['jobs files "$JOB"'],
    listFiles,
  );

  remote(
    jobs
      .command('download')
      .description("save one of a job's files")
      .argument('<job-id>')
      .argument('<file>', "the file's name or id")
      .requiredOption('-o, --output <path>', 'where to save it'),
    ['jobs download "$JOB" confirmation.png --output order-1041.png'],
    download,
  );
}
