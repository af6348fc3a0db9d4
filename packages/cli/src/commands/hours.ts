import type { Body, OpeningHours } from '@karma-rpa/api';
import { describePeriod, localTimeZone, WEEKDAYS, type Weekday } from '@karma-rpa/protocol';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { CommandError } from '../exit.ts';
import { names } from '../options.ts';
import { remote, type Report } from '../remote/command.ts';
import { brief, fields, table, time } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';
import { findResource } from './resources.ts';

type Period = Body<'PUT /pools/{label}/hours'>['periods'][number];

interface Owner {
  pool?: string;
  resource?: string;
}

interface Settings extends Owner {
  open?: Period[];
  timeZone?: string;
  holiday?: string[];
  removeHoliday?: string[];
}

const BAD_PERIOD = 'It must be like "mon-fri 08:00-18:00" or "sat,sun 22:00-06:00".';

function readDays(range: string): Weekday[] {
  const [first, last = first, extra] = range.split('-').map((day) => WEEKDAYS.indexOf(day as Weekday));
  if (first === -1 || last === -1 || extra !== undefined) throw new InvalidArgumentError(BAD_PERIOD);
  return [...WEEKDAYS, ...WEEKDAYS].slice(first, (last! < first! ? last! + WEEKDAYS.length : last!) + 1);
}

/** It also reads what `hours list` prints. */
export function readPeriod(text: string, earlier: Period[] = []): Period[] {
  const spelled = text
    .trim()
    .toLowerCase()
    .replaceAll('–', '-')
    .replace(/\s*([,-])\s*/g, '$1');
  const [, days, from, to] = /^(\S+)\s+(\d?\d:\d\d)-(\d?\d:\d\d)$/.exec(spelled) ?? [];
  if (!days) throw new InvalidArgumentError(BAD_PERIOD);
  const period = {
    days: [...new Set(days.split(',').flatMap(readDays))],
    from: from!.padStart(5, '0'),
    to: to!.padStart(5, '0'),
  };
  return [...earlier, period];
}

const ownerOf = ({ pool, name }: OpeningHours): string => `${pool === null ? 'resource' : 'pool'} ${name}`;
const periodsOf = ({ periods }: OpeningHours): string => periods.map(describePeriod).join('; ');
const stateOf = ({ closedUntil }: OpeningHours): string =>
  closedUntil ? `closed until ${time(closedUntil)}` : 'open';

async function findOwner(api: Api, { pool, resource }: Owner): Promise<{ label: string } | { id: string }> {
  if (pool !== undefined) return { label: pool };
  if (resource === undefined) throw new CommandError('invalid_request', 'Give --pool or --resource.');
  return findResource(api, resource);
}

async function set(api: Api, settings: Settings): Promise<Report> {
  const params = await findOwner(api, settings);
  const before = (await api.call('GET /hours', {})).items.find(({ pool, resourceId }) =>
    'label' in params ? pool === params.label : resourceId === params.id,
  );
  const periods = settings.open ?? before?.periods;
  if (!periods) throw new CommandError('invalid_request', 'It has no hours yet, so give --open.');
  const holidays = [...(before?.holidays ?? []), ...(settings.holiday ?? [])];
  const body = {
    periods,
    timeZone: settings.timeZone ?? before?.timeZone ?? localTimeZone(),
    holidays: holidays.filter((date) => !settings.removeHoliday?.includes(date)),
  };
  const data = await ('label' in params
    ? api.call('PUT /pools/{label}/hours', { params, body })
    : api.call('PUT /resources/{id}/hours', { params, body }));
  const text = fields({
    For: ownerOf(data),
    Open: periodsOf(data),
    'Time zone': data.timeZone,
    Holidays: data.holidays.join(', ') || 'none',
    Now: stateOf(data),
  });
  return { data, text };
}

async function list(api: Api): Promise<Report> {
  const { items } = await api.call('GET /hours', {});
  const rows = items.map((each) => [
    ...[brief(ownerOf(each), 40), periodsOf(each), each.timeZone],
    ...[each.holidays.length, stateOf(each)],
  ]);
  const none = 'No opening hours, so jobs may start at any time.';
  return { data: items, text: table(['FOR', 'OPEN', 'TIME ZONE', 'HOLIDAYS', 'NOW'], rows, none) };
}

async function remove(api: Api, owner: Owner): Promise<Report> {
  const params = await findOwner(api, owner);
  const data = await ('label' in params
    ? api.call('DELETE /pools/{label}/hours', { params })
    : api.call('DELETE /resources/{id}/hours', { params }));
  return { data, text: 'It is open at all times.' };
}

function withOwner(command: Command): Command {
  return command
    .addOption(new Option('--pool <label>', 'for the jobs that are sent to this pool').conflicts('resource'))
    .option('--resource <resource>', 'for the jobs that use this shared resource, by id or name');
}

export function addHoursCommands(program: Command): void {
  const hours = program
    .command('hours')
    .description('set when the jobs of a pool or a shared resource may start');

  remote(
    hours.command('list').description('list opening hours, and what is closed now'),
    ['hours list'],
    list,
  );
  remote(
    withOwner(
      hours.command('set').description('set or change opening hours. What you leave out stays as it is'),
    )
      .option(
        '--open <period>',
        'such as "mon-fri 08:00-18:00". Repeat it for more. They replace the present ones',
        readPeriod,
      )
      .option('--time-zone <name>', "such as Europe/Berlin (default: this machine's)")
      .option('--holiday <dates>', 'close it on these dates too, such as 2027-12-25', names)
      .option('--remove-holiday <dates>', 'these are holidays no longer', names),
    [
      'hours set --pool invoicing --open "mon-fri 08:00-18:00" --time-zone Europe/Berlin',
      'hours set --pool invoicing --holiday 2027-12-24,2027-12-31',
    ],
    set,
  );
  remote(
    withOwner(
      hours.command('remove').description('keep it open at all times, which lets its queued jobs start'),
    ),
    ['hours remove --pool invoicing'],
    remove,
  );
}
