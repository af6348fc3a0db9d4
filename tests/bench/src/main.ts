import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { GROUPS } from './parts/index.ts';
import { Probes } from './processes/probes.ts';
import { Profiles } from './processes/profiles.ts';
import { Scope } from './processes/scope.ts';
import { drawChart } from './report/chart.ts';
import type { Results } from './report/results.ts';
import { describeSetting } from './report/setting.ts';
import { printSummary, printTable } from './report/tables.ts';
import { BROKEN, runParts } from './run.ts';
import { FULL_SIZES, QUICK_SIZES } from './sizes.ts';
import { lastLine } from './verdicts.ts';

const PARTS = GROUPS.flatMap(({ names }) => names);

function readParts(list: string): string[] {
  const names = list === 'all' ? PARTS : list.split(',');
  if (names.every((name) => PARTS.includes(name))) return names;
  throw new InvalidArgumentError(`The parts are ${PARTS.join(', ')}.`);
}

function readRounds(text: string): number {
  if (/^[1-9]\d?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number from 1 to 99.');
}

/** npm runs us in the project's root, wherever it was called. */
const readPath = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

const program: Command = new Command('npm run bench --')
  .description('Measures temporary stacks against a floor and against other queues.')
  .option('--only <parts>', `"all", or some of ${PARTS.join(',')} (default: all but the soak)`, readParts)
  .option('--check', 'exit with 1 if a target is missed')
  .option('--json <file>', 'write every round of every figure', readPath)
  .option('--chart <file>', 'draw the comparisons as an SVG', readPath)
  .option('--from <file>', 'report on the JSON of an earlier run, and measure nothing', readPath)
  .option('--rounds <n>', `rounds for each figure (default: ${FULL_SIZES.rounds})`, readRounds)
  .option('--quick', 'small sizes and short rounds, to see that it runs')
  .option('--profile <dir>', 'write CPU profiles of our processes during the rounds', readPath)
  .option('--no-peers', 'leave the floor and the other queues out of unary, sdk and latency');
const flags = program.parse().opts<
  Partial<Record<'json' | 'chart' | 'from' | 'profile', string> & Record<'check' | 'quick', true>> & {
    only?: string[];
    rounds?: number;
    peers: boolean;
  }
>();

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function readResults(file: string): Results {
  try {
    const results = JSON.parse(readFileSync(file, 'utf8')) as Results;
    console.log(results.tables.map(printTable).join('\n'));
    return results;
  } catch (error) {
    program.error(`${file} is not the JSON of a run: ${(error as Error).message}`);
  }
}

async function measureAll(): Promise<Results> {
  if (process.platform !== 'linux')
    program.error('The benchmark reads CPU times from /proc, so it needs Linux.');
  const seconds = (): number => Math.round(performance.now() / 1000);
  const say = (line: string): void => console.error(`${String(seconds()).padStart(4)} s  ${line}`);
  const base = flags.quick ? QUICK_SIZES : FULL_SIZES;
  const sizes = { ...base, rounds: flags.rounds ?? base.rounds };
  const altered = flags.quick ? 'a quick run' : flags.profile && 'a profiled run';
  const results: Results = {
    command: ['npm run bench --', ...process.argv.slice(2)].join(' ').replace(/ --$/, ''),
    startedAt: new Date().toISOString(),
    seconds: 0,
    setting: describeSetting(),
    sizes,
    caveat: altered && `Not the real figures: ${altered}.`,
    tables: [],
    verdicts: [],
  };

  const scope = new Scope();
  let stopping: Promise<never> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => void (stopping ??= scope.close().then(() => process.exit(130))));
  }
  const probes = new Probes(scope.folder());
  const profiles = flags.profile ? new Profiles(flags.profile, probes) : undefined;
  const bench = { sizes, scope, probes, profiles, withPeers: flags.peers, say };
  try {
    for await (const { tables, verdicts } of runParts(
      bench,
      flags.only ?? PARTS.filter((name) => name !== 'soak'),
    )) {
      await stopping;
      results.tables.push(...tables);
      results.verdicts.push(...verdicts);
      results.seconds = seconds();
      for (const table of tables) console.log(printTable(table));
      if (flags.json) write(flags.json, `${JSON.stringify(results, null, 2)}\n`);
    }
  } finally {
    await scope.close();
  }
  return results;
}

const results = flags.from ? readResults(flags.from) : await measureAll();
if (flags.chart) write(flags.chart, drawChart(results));
console.log(printSummary(results));
console.log(lastLine(results.verdicts, results.caveat));
const failures = results.verdicts.filter(
  ({ met, mustReach }) => !met && (flags.check ?? mustReach === BROKEN),
);
process.exitCode = failures.length > 0 ? 1 : 0;
