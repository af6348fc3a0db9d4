import type { Pool } from '@karma-rpa/api';
import type { Command } from 'commander';
import { remote, subcommandsOn, type Report } from '../remote/command.ts';
import { NOTE, pausing } from '../remote/pausing.ts';
import { brief, fields, table, time } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';
import { addPoolApprovalCommands } from './pool-approvals.ts';

const POOL = ['<label>', "the pool's label, in its exact letter case"] as const;

const stateOf = ({ pausedAt }: Pool): string => (pausedAt ? `paused since ${time(pausedAt)}` : 'active');

function reportPool(pool: Pool): Report {
  const members = `${pool.members}: ${pool.online} online, ${pool.pausedMembers} paused, ${pool.available} available`;
  return {
    data: pool,
    text: fields({ Pool: pool.label, State: stateOf(pool), Note: pool.pauseNote, Members: members }),
  };
}

async function list(api: Api, { search }: { search?: string }): Promise<Report> {
  const data = await api.list('GET /pools', { query: { search } });
  const rows = data.map((pool) => [
    ...[pool.label, pool.members, pool.online, pool.pausedMembers, pool.available],
    ...[stateOf(pool), pool.pauseNote && brief(pool.pauseNote, 40)],
  ]);
  const head = ['POOL', 'MEMBERS', 'ONLINE', 'PAUSED', 'AVAILABLE', 'STATE', 'NOTE'];
  return {
    data,
    text: table(head, rows, search ? 'No pools.' : 'No pools. "karma-rpa clients label" makes one.'),
  };
}

export function addPoolCommands(program: Command): void {
  const pools = program.command('pools').description('see and pause the clients that share a label');
  const onPool = subcommandsOn(pools, ...POOL);

  remote(
    pools
      .command('list')
      .description('list pools by label')
      .option('--search <words>', 'only those whose label has these words'),
    ['pools list'],
    list,
  );
  remote(
    onPool('pause', "let its members' running jobs finish, and start no new one").option(...NOTE),
    ['pools pause invoicing --note "Patch night"'],
    async (api, { note }: { note?: string }, label: string) =>
      reportPool(await api.call('PATCH /pools/{label}', { params: { label }, body: pausing(note) })),
  );
  remote(
    onPool('resume', "end a pool's pause, but not a member's own"),
    ['pools resume invoicing'],
    async (api, _options, label: string) =>
      reportPool(await api.call('PATCH /pools/{label}', { params: { label }, body: { paused: false } })),
  );
  addPoolApprovalCommands(onPool);
}
