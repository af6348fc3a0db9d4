// The flags by which `jobs list`, `jobs export` and `jobs retry` choose jobs.
import type { Query } from '@karma-rpa/api';
import { END_REASONS, type JobStatus } from '@karma-rpa/protocol';
import { Option, type Command } from 'commander';
import { CommandError } from '../exit.ts';
import { duration } from '../options.ts';
import type { Api } from './workspace-api.ts';

const YEAR_SECONDS = 366 * 86_400;

export interface JobFilter extends Pick<
  Query<'GET /jobs'>,
  'search' | 'pool' | 'capability' | 'status' | 'reason'
> {
  client?: string;
  batch?: string;
  schedule?: string;
  /** In seconds before now. */
  since?: number;
}

export function addJobFilter(command: Command, statuses: readonly JobStatus[]): Command {
  return command
    .option('-s, --search <text>', 'only those with this in their reference, or with this key or id')
    .option('--client <client>', 'only those of this client, by id or name')
    .option('--pool <label>', 'only those that were sent to this pool')
    .option('--capability <name>', 'only those of this capability')
    .option('--batch <id>', 'only those of this batch')
    .option('--schedule <id>', 'only those of this schedule')
    .addOption(new Option('--reason <reason>', 'only those that ended for this reason').choices(END_REASONS))
    .addOption(new Option('--status <status>', 'only those with this status').choices(statuses))
    .option('--since <time>', 'only those created within this time, such as 2h', duration(YEAR_SECONDS));
}

export async function toJobQuery(api: Api, filter: JobFilter): Promise<Query<'GET /jobs'>> {
  const {
    search,
    client,
    batch: batchId,
    schedule: scheduleId,
    pool,
    capability,
    status,
    reason,
    since,
  } = filter;
  // With `--search "$UNSET"`, a retry would otherwise take every job.
  if (search?.trim() === '') throw new CommandError('invalid_request', '--search must not be blank.');
  const clientId = client === undefined ? undefined : await api.clientId(client);
  const from = since === undefined ? undefined : new Date(Date.now() - since * 1000).toISOString();
  return { search, clientId, batchId, scheduleId, pool, capability, status, reason, since: from };
}
