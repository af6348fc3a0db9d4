import type { Body, Client, Data } from '@karma-rpa/api';
import { LIMITS } from '@karma-rpa/protocol';
import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { limitOr, toLimit } from '../options.ts';
import { remote, subcommandsOn, type Report } from '../remote/command.ts';
import { fields } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';

type Limit = number | 'default';
type Changes = Partial<Pick<Client, keyof Client['effectiveLimits']>>;

const CLIENT_OR_WORKSPACE = [
  '[client]',
  "a client's id or name; without it, the workspace's defaults",
] as const;

function ofWorkspace(api: Api, changes?: Changes): Promise<Data<'GET /workspace'>> {
  // Only a client's limit can be null.
  const body = changes as Body<'PATCH /workspace'> | undefined;
  return body ? api.call('PATCH /workspace', { body }) : api.call('GET /workspace', {});
}

async function ofClient(api: Api, client: string, body?: Changes): Promise<Client> {
  const params = { id: await api.clientId(client) };
  return body ? api.call('PATCH /clients/{id}', { params, body }) : api.call('GET /clients/{id}', { params });
}

/** Makes the changes, if there are any, and reports the limits that then apply. */
async function apply(api: Api, client: string | undefined, changes?: Changes): Promise<Report> {
  const data = await (client === undefined ? ofWorkspace(api, changes) : ofClient(api, client, changes));
  const { maxConcurrentJobs, maxJobsPerHour } = 'effectiveLimits' in data ? data.effectiveLimits : data;
  const source = (own: number | null): string => (own === null ? " (the workspace's default)" : '');
  return {
    data: { maxConcurrentJobs, maxJobsPerHour },
    text: fields({
      'Jobs at a time': `${maxConcurrentJobs}${source(data.maxConcurrentJobs)}`,
      'Jobs an hour': `${maxJobsPerHour}${source(data.maxJobsPerHour)}`,
    }),
  };
}

export function addLimitCommands(program: Command): void {
  const limits = program.command('limits').description('cap how many jobs a client gets');
  const onClient = subcommandsOn(limits, ...CLIENT_OR_WORKSPACE);

  remote(
    onClient('show', 'show the limits that apply'),
    ['limits show', 'limits show "Front desk"'],
    (api, _options, client: string | undefined) => apply(api, client),
  );

  remote(
    onClient('set', 'change limits; for a client, "default" goes back to the workspace\'s')
      .option('--concurrent <n>', 'jobs at a time', limitOr('default', LIMITS.concurrentJobs))
      .option('--per-hour <n>', 'jobs in any hour', limitOr('default', LIMITS.jobsPerHour)),
    ['limits set --per-hour 500', 'limits set "Front desk" --concurrent 2 --per-hour default'],
    async (
      api,
      { concurrent, perHour }: { concurrent?: Limit; perHour?: Limit },
      client: string | undefined,
    ) => {
      if (!concurrent && !perHour)
        throw new CommandError('invalid_request', 'Give --concurrent or --per-hour.');
      if (client === undefined && [concurrent, perHour].includes('default')) {
        throw new CommandError('invalid_request', 'Only a client can go back to the default. Name one.');
      }
      return apply(api, client, { maxConcurrentJobs: toLimit(concurrent), maxJobsPerHour: toLimit(perHour) });
    },
  );
}
