// Each command fixes its selection as ids, says what a dry run finds, and then acts on those very clients.
import type { Body, Data } from '@karma-rpa/api';
import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { names } from '../options.ts';
import { readClientFilter, withClientFilter, type FilterOptions } from '../remote/client-filter.ts';
import { remote, type Report } from '../remote/command.ts';
import { confirm, isAllowed, YES } from '../remote/confirm.ts';
import {
  CAPABILITY,
  clientCount,
  LIFT_POOL_BLOCKS,
  withApproveOptions,
  type ApproveOptions,
} from '../remote/decisions.ts';
import { describeVersion } from '../remote/fleet-view.ts';
import { NOTE, pausing } from '../remote/pausing.ts';
import { fields, printable } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';

const UPDATE = 'POST /bulk/clients/update';
const DECIDE = 'POST /bulk/clients/approval';
const DELETE = 'POST /bulk/clients/delete';

const LIFT_BLOCKS = ['--lift-blocks', 'also on clients that have a block of their own'] as const;

interface Options extends FilterOptions, ApproveOptions {
  client?: string[];
  all?: true;
  dryRun?: true;
  liftBlocks?: true;
  note?: string;
}

type Outcome = Partial<Data<typeof UPDATE> & Data<typeof DECIDE>>;

async function select(api: Api, options: Options): Promise<string[]> {
  const query = readClientFilter(options);
  const filters = Object.values(query).filter((value) => value !== undefined);
  // An empty variable in a script must not widen the selection.
  if (options.search?.trim() === '') throw new CommandError('invalid_request', '--search needs a word.');
  if ([options.client, options.all, filters.length].filter(Boolean).length !== 1)
    throw new CommandError(
      'invalid_request',
      'Select clients in one way: by filters, with --client, or with --all.',
    );
  if (options.client) return Promise.all(options.client.map((each) => api.clientId(each)));
  const { clientIds } = await api.call('GET /client-ids', { query });
  if (clientIds.length === 0)
    throw new CommandError('client_not_found', 'No client matches, so nothing was changed.');
  return clientIds;
}

function report(data: Outcome, isDone: boolean): Report {
  const counts = fields({
    [isDone ? 'Changed' : 'To change']: clientCount(data.changed!),
    'So already': data.unchanged || null,
    Gone: data.missing || null,
    'Left out, with another definition or none': data.otherDefinition || null,
    'Left out, with a block of their own': data.keptBlocks || null,
    'Blocked by a pool all the same': data.blockedByPool || null,
    'Queued jobs that end':
      isDone || data.endsQueued === 0
        ? null
        : data.endsQueued === null
          ? 'cannot be counted right now'
          : data.endsQueued,
  });
  const lifted = (data.liftedBlocks ?? []).map(({ capability, pool, clients }) =>
    printable(`Leaving the pool ${pool} lifts its block of ${capability} from ${clientCount(clients)}.`),
  );
  return { data, text: [counts, ...lifted].join('\n') };
}

async function carryOut(
  options: Options,
  foreseen: Outcome,
  act: () => Promise<Outcome>,
  notice = '',
): Promise<Report> {
  const forecast = report(foreseen, false);
  if (options.dryRun) return { ...forecast, text: notice + forecast.text };
  if (foreseen.changed === 0) return report(foreseen, true);
  await confirm(notice + forecast.text, options);
  return report(await act(), true);
}

async function update(
  api: Api,
  options: Options,
  changes: Omit<Body<typeof UPDATE>, 'clientIds'>,
): Promise<Report> {
  const body = { ...changes, clientIds: await select(api, options) };
  const foreseen = await api.call(UPDATE, { body: { ...body, dryRun: true } });
  return carryOut(options, foreseen, () => api.call(UPDATE, { body }));
}

function deciding(approval: Body<typeof DECIDE>['approval']) {
  return async (api: Api, options: Options, capability: string): Promise<Report> => {
    const { anyVersion, liftBlocks, definition } = options;
    const filter = options.decision ? { capability, ...options } : options;
    const body = { clientIds: await select(api, filter), capability, approval, anyVersion, liftBlocks };
    const foreseen = await api.call(DECIDE, { body: { ...body, definitionHash: definition, dryRun: true } });
    const definitionHash = foreseen.definitionHash ?? undefined;
    const { versions } = await api.call('GET /capabilities/{name}', { params: { name: capability } });
    if (versions.length === 0) console.error('No client publishes a capability of that exact name.');
    const version = versions.find((each) => each.definitionHash === definitionHash);
    const act = (): Promise<Outcome> => api.call(DECIDE, { body: { ...body, definitionHash } });
    return carryOut(options, foreseen, act, version && `${describeVersion(version)}\n\n`);
  };
}

async function remove(api: Api, options: Options): Promise<Report> {
  const clientIds = await select(api, options);
  const forecast = report(await api.call(DELETE, { body: { clientIds, dryRun: true } }), false);
  if (options.dryRun) return forecast;
  if (!(await isAllowed(forecast.text, 'Delete them? This cannot be undone.', options)))
    throw new CommandError('aborted', 'Nothing was deleted. Give --yes to delete without being asked.');
  return report(await api.call(DELETE, { body: { clientIds } }), true);
}

export function addBulkCommands(clients: Command): void {
  const bulk = clients.command('bulk').description('act on many clients at once');
  const selecting = (name: string, description: string): Command =>
    withClientFilter(bulk.command(name).description(description))
      .option('--client <clients>', 'in place of filters: these ids or names', names)
      .option('--all', 'in place of filters: every client')
      .option('--dry-run', 'say what would happen, and change nothing');
  const asking = (name: string, description: string): Command => selecting(name, description).option(...YES);

  remote(
    asking('label', 'put them in pools').argument('<labels...>', 'added to those that they have', names),
    ['clients bulk label invoicing --search "front desk"'],
    (api, options: Options, addLabels: string[]) => update(api, options, { addLabels }),
  );
  remote(
    asking('unlabel', 'take them out of pools')
      .argument('<labels...>', 'their other labels stay', names)
      .option(...LIFT_POOL_BLOCKS),
    ['clients bulk unlabel floor-2 --all'],
    (api, options: Options, removeLabels: string[]) =>
      update(api, options, { removeLabels, liftBlocks: options.liftBlocks }),
  );
  remote(
    asking('pause', 'let their running jobs finish, and start no new one').option(...NOTE),
    ['clients bulk pause --client pc-1,pc-2 --note "New disks"'],
    (api, options: Options) => update(api, options, pausing(options.note)),
  );
  remote(
    asking('resume', 'end their own pauses'),
    ['clients bulk resume --paused'],
    (api, options: Options) => update(api, options, { paused: false }),
  );
  remote(
    withApproveOptions(
      selecting('approve', 'let them run one definition of a capability').argument(...CAPABILITY),
      'capabilities show',
    ).option(...LIFT_BLOCKS),
    ['clients bulk approve file_invoice --online'],
    deciding('approved'),
  );
  remote(
    asking('block', 'refuse a capability, and end its jobs that are queued for them').argument(...CAPABILITY),
    ['clients bulk block file_invoice --search kiosk'],
    deciding('blocked'),
  );
  remote(
    asking('reset', 'remove their own decisions on a capability')
      .argument(...CAPABILITY)
      .option(...LIFT_BLOCKS),
    ['clients bulk reset file_invoice --label invoicing'],
    deciding('default'),
  );
  remote(
    asking('delete', 'delete them, and end the jobs that are queued for them'),
    ['clients bulk delete --status revoked --dry-run'],
    remove,
  );
}
