import { createHash } from 'node:crypto';
import type { Job, JobFile } from '@karma-rpa/api';
import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { remote, subcommandsOn, type Report } from '../remote/command.ts';
import { reportStatus } from '../remote/job-view.ts';
import { DOWNLOAD_TIMEOUT_MS, saveDownload } from '../remote/save-download.ts';
import { fields, printable, table } from '../remote/terminal.ts';
import { watchJob } from '../remote/watch-job.ts';
import type { Api } from '../remote/workspace-api.ts';

async function filesOf(api: Api, id: string): Promise<JobFile[]> {
  const { items, refused } = await api.call('GET /jobs/{id}/files', { params: { id } });
  if (refused.length > 0)
    console.error(
      `Not stored, because the workspace's files fill their quota: ${printable(refused.join(', '))}`,
    );
  return items;
}

async function listFiles(api: Api, _options: unknown, jobId: string): Promise<Report> {
  const files = await filesOf(api, jobId);
  const rows = files.map(({ fileId, name, bytes, contentType }) => [fileId, name, bytes, contentType]);
  return { data: files, text: table(['FILE', 'NAME', 'BYTES', 'TYPE'], rows, 'No files.') };
}

async function* checked(content: AsyncIterable<Uint8Array>, sha256: string): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  for await (const chunk of content) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') !== sha256) throw new Error('it was changed on the way');
}

async function download(
  api: Api,
  { output }: { output: string },
  jobId: string,
  which: string,
): Promise<Report> {
  const findIn = (files: Job['inputFiles']): Job['inputFiles'][number] | undefined =>
    files.find(({ fileId }) => fileId === which) ?? files.find(({ name }) => name === which);
  const file =
    findIn(await filesOf(api, jobId)) ??
    findIn((await api.call('GET /jobs/{id}', { params: { id: jobId } })).inputFiles);
  if (!file)
    throw new CommandError('file_not_found', `The job has no file "${which}". "jobs files" lists them.`);

  await saveDownload(output, async () => {
    const { body } = await api.download('GET /jobs/{id}/files/{fileId}', {
      params: { id: jobId, fileId: file.fileId },
      signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS),
    });
    return checked(body as AsyncIterable<Uint8Array>, file.sha256);
  });
  return { data: file, text: fields({ Saved: output, Bytes: file.bytes }) };
}

export function addJobReportCommands(jobs: Command, exitCodes: string): void {
  const onJob = subcommandsOn(jobs, '<job-id>');
  remote(
    onJob('watch', "print a job's log and progress as they come, and then its outcome").addHelpText(
      'after',
      exitCodes,
    ),
    ['jobs watch "$JOB"'],
    async (api, { json }: { json?: true }, jobId: string) => {
      await watchJob(api, jobId, json ?? false);
      return reportStatus(api, jobId);
    },
  );

  remote(onJob('files', 'list the files that a job has returned'), ['jobs files "$JOB"'], listFiles);

  remote(
    onJob('download', 'save a file that a job has returned or brought')
      .argument('<file>', "the file's name or id")
      .requiredOption('-o, --output <path>', 'where to save it'),
    ['jobs download "$JOB" confirmation.png --output order-1041.png'],
    download,
  );
}
