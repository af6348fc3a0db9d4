import type { Data } from '@karma-rpa/api';
import { localTimeZone } from '@karma-rpa/protocol';
import { formatDuration } from '@karma-rpa/protocol/durations';
import { DEFAULT_PERIOD, MAX_PERIOD_DAYS, PERIODS, type Period } from '@karma-rpa/protocol/periods';
import { Option, type Command } from 'commander';
import { duration } from '../options.ts';
import { remote, type Report } from '../remote/command.ts';
import { brief, fields, table, type Cell } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';

type Figures = Data<'GET /figures'>;
type Sums = Figures['totals'];

interface Options {
  period?: Period;
  /** In seconds before now. */
  since?: number;
  timeZone?: string;
  capability?: string;
  pool?: string;
  series?: true;
}

const SUM_TITLES = ['JOBS', 'SUCCEEDED', 'FAILED', 'TIMED OUT', 'CANCELLED', 'COST'];

function sumCells({ jobs, succeeded, failed, timedOut, cancelled, cost }: Sums): Cell[] {
  return [jobs, succeeded, failed, timedOut, cancelled, cost.total];
}

function clientRows(clients: Figures['busiest']): Cell[][] {
  return clients.map(({ clientId, clientName, runs, failedRuns, busyMs }) => [
    brief(clientName ?? clientId, 40),
    runs,
    failedRuns,
    formatDuration(busyMs),
  ]);
}

const waited = (seconds: number): string | null => (seconds > 0 ? formatDuration(seconds * 1000) : null);

function describeQueue(queued: number, longestWaitSeconds: number): string {
  const wait = waited(longestWaitSeconds);
  return `${queued} job(s)${wait ? `, and a wait of ${wait}` : ''}`;
}

function describe(figures: Figures, timeZone: string, withSeries: boolean): string {
  const { totals, series, queue } = figures;
  // The Swedish way to write a time is that of ISO 8601.
  const format = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const local = (at: string): string => format.format(new Date(at));
  const peak = (of: 'peakQueued' | 'longestWaitSeconds'): number =>
    Math.max(...series.map((step) => step[of]));
  const summary = fields({
    Period: `${local(figures.since)} to ${local(figures.until)}, ${timeZone}`,
    Jobs: `${totals.jobs} ended: ${totals.succeeded} succeeded, ${totals.failed} failed, ${totals.timedOut} timed out, ${totals.cancelled} cancelled`,
    Cost: `${totals.cost.total} in total, ${totals.cost.billed} billed`,
    'Queue at most': describeQueue(peak('peakQueued'), peak('longestWaitSeconds')),
    'Queue now': describeQueue(queue.queued, queue.longestWaitSeconds),
    Note: figures.countingHistory
      ? 'Earlier jobs are still being counted, so these figures will grow.'
      : null,
  });
  const steps = series.map((step) => [
    local(step.since),
    ...sumCells(step),
    step.peakQueued,
    waited(step.longestWaitSeconds),
  ]);
  const tables: [head: string[], rows: Cell[][]][] = [
    [['FROM', ...SUM_TITLES, 'QUEUED', 'LONGEST WAIT'], withSeries ? steps : []],
    [
      ['CAPABILITY', ...SUM_TITLES],
      figures.capabilities.map((each) => [brief(each.capability), ...sumCells(each)]),
    ],
    [['POOL', ...SUM_TITLES], figures.pools.map((each) => [each.pool, ...sumCells(each)])],
    [['BUSIEST CLIENT', 'RUNS', 'FAILED RUNS', 'BUSY'], clientRows(figures.busiest)],
    [['FAILING CLIENT', 'RUNS', 'FAILED RUNS', 'BUSY'], clientRows(figures.failing)],
    [
      ['JOBS', 'CAPABILITY', 'REASON', 'ERROR'],
      figures.errors.map(({ jobs, capability, reason, summary }) => [
        jobs,
        brief(capability, 40),
        reason,
        brief(summary, 160),
      ]),
    ],
  ];
  return [summary, ...tables.map(([head, rows]) => table(head, rows, ''))].filter(Boolean).join('\n\n');
}

async function show(api: Api, options: Options): Promise<Report> {
  const { period, timeZone = localTimeZone(), capability, pool } = options;
  const since =
    options.since === undefined ? undefined : new Date(Date.now() - options.since * 1000).toISOString();
  const data = await api.call('GET /figures', { query: { period, since, timeZone, capability, pool } });
  return { data, text: describe(data, timeZone, options.series ?? false) };
}

export function addOverviewCommand(program: Command): void {
  remote(
    program
      .command('overview')
      .description('sum up a period: outcomes, the queue, machines, errors and cost')
      .addOption(
        new Option('--period <period>', `${DEFAULT_PERIOD} if left out`).choices(PERIODS).conflicts('since'),
      )
      .option('--since <time>', 'this time up to now, such as 2h or 60d', duration(MAX_PERIOD_DAYS * 86_400))
      .option('--time-zone <zone>', "where days and hours begin, if not in this machine's")
      .option('--capability <name>', 'only the jobs of this capability')
      .option('--pool <label>', 'only the jobs that were sent to this pool')
      .option('--series', 'also list each quarter of an hour, hour or day'),
    ['overview --period last_night', 'overview --period 7d --pool purchasing --series'],
    show,
  );
}
