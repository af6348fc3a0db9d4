import type { Body, Data, Item } from '@karma-rpa/api';
import { LIMITS } from '@karma-rpa/protocol';
import {
  formatInZone,
  OVERLAPS,
  PERIODS,
  TICK_WORDS,
  toRepeat,
  type Repeat,
} from '@karma-rpa/protocol/schedules';
import { localTimeZone } from '@karma-rpa/protocol/time-zones';
import { Option, type Command } from 'commander';
import { CommandError } from '../exit.ts';
import { duration, limitOr, toLimit, wholeNumber } from '../options.ts';
import { remote, subcommandsOn, type Report } from '../remote/command.ts';
import { confirm, YES, type Consent } from '../remote/confirm.ts';
import { readInput } from '../remote/input.ts';
import { brief, fields, printableJson, table } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';

type Schedule = Data<'GET /schedules/{id}'>;
type Tick = Item<'GET /schedules/{id}/ticks'>;
type Changes = Body<'PATCH /schedules/{id}'>;

interface TimingOptions extends Partial<Repeat> {
  cron?: string;
  timeZone?: string;
}

interface Options
  extends TimingOptions, Pick<Changes, 'name' | 'pool' | 'capability' | 'priority' | 'overlap' | 'paused'> {
  client?: string;
  input?: string;
  inputFile?: string;
  reference?: string;
  callbackUrl?: string;
  queue?: number;
  maxAttempts?: number;
  maxWait?: number | 'none';
  idempotencyKey?: string;
}

function withTiming(command: Command): Command {
  return command
    .addOption(new Option('--every <period>', 'how often').choices(PERIODS))
    .option('--at <time>', 'such as 08:30, or every hour :15')
    .option('--on <day>', 'every week: such as monday; every month: 1 to 28, last or last-weekday')
    .addOption(
      new Option('--cron <fields>', 'in place of those three: such as "0 8 * * 1-5"').conflicts([
        'every',
        'at',
        'on',
      ]),
    )
    .option('--time-zone <zone>', "such as Europe/Berlin (for a new schedule by default this machine's)");
}

function withSettings(command: Command): Command {
  return withTiming(command)
    .addOption(new Option('-c, --client <client>', 'run it on this client, by id or name').conflicts('pool'))
    .option('-p, --pool <label>', 'run it on the least busy client with this label')
    .option('--capability <name>', 'what to run')
    .addOption(new Option('-i, --input <json>', 'the input (default: {})').conflicts('inputFile'))
    .option('-f, --input-file <file>', 'read the input from a file, or with - from stdin')
    .option('--reference <text>', `its jobs' reference; "" for the schedule's name, which is the default`)
    .option('--callback-url <url>', 'send each outcome there; "" for nowhere')
    .option(
      '-q, --queue <time>',
      'how long after its tick a job may still start (default: 12h)',
      duration(LIMITS.queueSeconds),
    )
    .option(
      '--priority <n>',
      'from -100 to 100, and higher goes first',
      wholeNumber(-LIMITS.priority, LIMITS.priority),
    )
    .option(
      '--max-attempts <n>',
      'how often a job may start, while it fails transiently',
      wholeNumber(1, LIMITS.attempts),
    )
    .option(
      '-w, --max-wait <seconds>',
      'a job times out this long after its offer; or none',
      limitOr('none', LIMITS.maxWaitSeconds),
    )
    .addOption(
      new Option('--overlap <rule>', 'for a tick while an earlier job is open (default: skip)').choices(
        OVERLAPS,
      ),
    );
}

const timingOf = ({ cron, every, at, on, timeZone }: TimingOptions): TimingOptions => ({
  cron,
  every,
  at,
  on,
  timeZone,
});

async function changesOf(api: Api, options: Options): Promise<Changes> {
  const { name, client, pool, capability, reference, callbackUrl, priority, maxAttempts, overlap, paused } =
    options;
  const orNone = (text: string | undefined): string | null | undefined => (text === '' ? null : text);
  return {
    ...{ name, ...timingOf(options), pool, capability, priority, maxAttempts, overlap, paused },
    clientId: client === undefined ? undefined : await api.clientId(client),
    input: (options.input ?? options.inputFile) === undefined ? undefined : await readInput(options),
    reference: orNone(reference),
    callbackUrl: orNone(callbackUrl),
    queueSeconds: options.queue,
    maxWaitSeconds: toLimit(options.maxWait),
  };
}

/** The one schedule that has this id or, in any letter case, this name. */
async function find(api: Api, idOrName: string): Promise<Schedule> {
  const fold = (name: string): string => name.trim().normalize().toLowerCase();
  const { items } = await api.call('GET /schedules', {});
  const found = items.filter(({ id, name }) => [id, fold(name)].includes(fold(idOrName)));
  if (found.length === 1) return found[0]!;
  if (found.length === 0)
    throw new CommandError('schedule_not_found', `No schedule has the id or name "${idOrName}".`);
  const ids = found.map(({ id }) => id).join(', ');
  throw new CommandError('invalid_request', `Several schedules are named "${idOrName}". Use an id: ${ids}.`);
}

const listRuns = (runs: string[], timeZone: string): string =>
  runs.map((at) => formatInZone(at, timeZone)).join('\n');

function describeTick({ outcome, jobStatus }: Tick): string {
  return outcome === 'started' && jobStatus ? jobStatus : TICK_WORDS[outcome];
}

function report(data: Schedule): Report {
  const { timeZone, lastTick, owner } = data;
  const text = fields({
    Schedule: data.id,
    Name: data.name,
    When: `${data.description} (${data.cron})`,
    'Time zone': timeZone,
    'Next runs': data.paused ? 'none: it is paused' : listRuns(data.nextRuns, timeZone),
    Problem: data.problem,
    'Last tick': lastTick && `${formatInZone(lastTick.dueAt, timeZone)}: ${describeTick(lastTick)}`,
    Client: data.clientName ?? data.clientId,
    Pool: data.pool,
    Capability: data.capability,
    Input: data.input && printableJson(data.input),
    Reference: data.reference,
    'Callback URL': data.callbackUrl,
    'Queue time': `${data.queueSeconds} s`,
    Priority: data.priority || null,
    'Max attempts': data.maxAttempts,
    'Max Wait': data.maxWaitSeconds && `${data.maxWaitSeconds} s`,
    Overlap: data.overlap,
    Owner: owner.name ?? owner.id,
  });
  return { data, text };
}

async function create(api: Api, options: Options, name: string): Promise<Report> {
  const { capability, idempotencyKey, timeZone = localTimeZone() } = options;
  if (!capability || !(options.client ?? options.pool))
    throw new CommandError('invalid_request', 'Name a --capability, and a --client or a --pool.');
  const body = { ...(await changesOf(api, options)), name, capability, timeZone, idempotencyKey };
  return report(await api.call('POST /schedules', { body }));
}

async function change(api: Api, options: Options, schedule: string): Promise<Report> {
  const { id, cron } = await find(api, schedule);
  const body = await changesOf(api, options);
  // --at or --on alone changes that part of a plain choice.
  const repeat = !body.every && (body.at ?? body.on) ? toRepeat(cron) : undefined;
  if (repeat)
    Object.assign(body, { every: repeat.every, at: body.at ?? repeat.at, on: body.on ?? repeat.on });
  return report(await api.call('PATCH /schedules/{id}', { params: { id }, body }));
}

async function list(api: Api): Promise<Report> {
  const { items } = await api.call('GET /schedules', {});
  const rows = items.map((each) => [
    ...[each.id, brief(each.name, 40), brief(each.description)],
    each.paused ? 'paused' : formatInZone(each.nextRuns[0]!, each.timeZone),
    ...[each.lastTick && describeTick(each.lastTick), each.problem && brief(each.problem)],
  ]);
  return {
    data: items,
    text: table(['SCHEDULE', 'NAME', 'WHEN', 'NEXT RUN', 'LAST TICK', 'PROBLEM'], rows, 'No schedules.'),
  };
}

async function listTicks(api: Api, { limit }: { limit: number }, schedule: string): Promise<Report> {
  const { id, timeZone } = await find(api, schedule);
  const data = await api.list('GET /schedules/{id}/ticks', { params: { id } }, limit);
  const rows = data.map(({ dueAt, lastDueAt, outcome, jobId, jobStatus }) => [
    [dueAt, lastDueAt].flatMap((at) => (at ? formatInZone(at, timeZone) : [])).join(' to '),
    ...[TICK_WORDS[outcome], jobId, jobStatus],
  ]);
  return { data, text: table(['TICK', 'OUTCOME', 'JOB', 'STATUS'], rows, 'It has not ticked yet.') };
}

export function addScheduleCommands(program: Command): void {
  const schedules = program.command('schedules').description('run jobs at set times');
  const onSchedule = subcommandsOn(schedules, '<schedule>', 'its id or name');

  remote(
    withTiming(schedules.command('preview').description('see when a schedule would run')),
    ['schedules preview --cron "0 8 * * 1-5" --time-zone Europe/Berlin'],
    async (api, { timeZone = localTimeZone(), ...options }: TimingOptions) => {
      const data = await api.call('GET /schedule-preview', { query: { ...timingOf(options), timeZone } });
      const when = `${data.description} (${data.cron})`;
      return {
        data,
        text: fields({ When: when, 'Time zone': timeZone, 'Next runs': listRuns(data.nextRuns, timeZone) }),
      };
    },
  );
  remote(
    withSettings(
      schedules.command('create').description('create a schedule, whose jobs are yours').argument('<name>'),
    )
      .option('--paused', 'make no job until it is resumed')
      .option('-k, --idempotency-key <key>', 'a repeat with the same key creates nothing'),
    [
      'schedules create "Month-end close" --every month --on last --at 18:00 --time-zone Europe/Berlin --pool finance --capability close_period',
      'schedules create Rates --cron "*/30 8-17 * * 1-5" --client "Front desk" --capability fetch_rates --input-file rates.json',
    ],
    create,
  );
  remote(schedules.command('list').description('list schedules, by name'), ['schedules list'], list);
  remote(
    onSchedule('show', 'show a schedule and its next runs'),
    ['schedules show Rates'],
    async (api, _options, schedule: string) =>
      report(await api.call('GET /schedules/{id}', { params: { id: (await find(api, schedule)).id } })),
  );
  remote(
    withSettings(
      onSchedule('edit', 'change a schedule; any change but of its name makes its jobs yours'),
    ).option('--name <name>', 'a new name'),
    ['schedules edit "Month-end close" --at 19:30'],
    change,
  );
  remote(
    onSchedule('pause', 'make no job until it is resumed'),
    ['schedules pause Rates'],
    (api, _options, schedule: string) => change(api, { paused: true }, schedule),
  );
  remote(
    onSchedule('resume', 'go on from now; its jobs are then yours'),
    ['schedules resume Rates'],
    (api, _options, schedule: string) => change(api, { paused: false }, schedule),
  );
  remote(
    onSchedule('run', 'queue one job now').option(
      '-k, --idempotency-key <key>',
      'commands with the same key share one job',
    ),
    ['schedules run Rates'],
    async (api, { idempotencyKey }: Options, schedule: string) => {
      const params = { id: (await find(api, schedule)).id };
      const data = await api.call('POST /schedules/{id}/run', { params, body: { idempotencyKey } });
      return { data, text: fields({ Job: data.jobId, Status: data.jobStatus }) };
    },
  );
  remote(
    onSchedule('ticks', 'list its ticks with their jobs, and those that were skipped').option(
      '-n, --limit <n>',
      'how many',
      wholeNumber(1, 100_000),
      20,
    ),
    ['schedules ticks Rates'],
    listTicks,
  );
  remote(
    onSchedule('delete', 'delete a schedule; its jobs stay').option(...YES),
    ['schedules delete Rates'],
    async (api, consent: Consent, schedule: string) => {
      const { id } = await find(api, schedule);
      await confirm('The schedule and its ticks are deleted. Its open jobs go on.', consent);
      return {
        data: await api.call('DELETE /schedules/{id}', { params: { id } }),
        text: fields({ Deleted: id }),
      };
    },
  );
}
