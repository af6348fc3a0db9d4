import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { remote, type Report } from '../remote/command.ts';
import { reportJobs } from '../remote/job-view.ts';
import type { Api } from '../remote/workspace-api.ts';

/** A full queue is changed a thousand jobs at a time. */
export const wholeQueueTimeout = (): AbortSignal => AbortSignal.timeout(130_000);

async function release(api: Api, { all }: { all?: true }, jobId: string | undefined): Promise<Report> {
  if ((jobId === undefined) === (all === undefined))
    throw new CommandError('invalid_request', "Give either a job's id or --all.");
  const data = await api.call('POST /queue/held/release', { body: { jobId }, signal: wholeQueueTimeout() });
  if (!all && data.released === 0) throw new CommandError('invalid_request', 'No held job has this id.');
  return { data, text: `Released ${data.released} held job(s).` };
}

async function cancel(api: Api): Promise<Report> {
  const data = await api.call('POST /queue/held/cancel', { signal: wholeQueueTimeout() });
  return { data, text: `Cancelled ${data.cancelled} held job(s). Each may have run before the restore.` };
}

export function addHeldJobCommands(queue: Command): void {
  const held = queue
    .command('held')
    .description('decide on the jobs that a restore of the database left in doubt');

  remote(held.command('list').description('list them, newest first'), ['queue held list'], async (api) =>
    reportJobs(
      await api.list('GET /jobs', { query: { status: 'queued', needsLook: true } }),
      'No job is held.',
    ),
  );
  remote(
    held
      .command('release')
      .description('let a job start, once you know that it has not run')
      .argument('[job-id]')
      .option('--all', 'in place of an id: every held job'),
    ['queue held release "$JOB"', 'queue held release --all'],
    release,
  );
  remote(
    held
      .command('cancel')
      .description('cancel them all; "jobs cancel" cancels one')
      .requiredOption('--all', 'every held job'),
    ['queue held cancel --all'],
    cancel,
  );
}
