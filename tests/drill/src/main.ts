import { randomInt } from 'node:crypto';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Command, InvalidArgumentError } from 'commander';
import { check, hasPassed } from './check/check.ts';
import { runDrill, startStack, type DrillOptions } from './drill.ts';
import { now, type Records } from './records.ts';
import { clock, report } from './report.ts';

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

const flags = new Command('npm run chaos --')
  .description('Breaks a temporary stack under load, and checks its promises from outside.')
  .option('--seed <n>', 'decides the faults and the orders (default: random)', wholeNumber(0, 2 ** 32))
  .option('--seconds <n>', 'how long faults go on', wholeNumber(1, 1800), 60)
  .option('--faults <n>', 'how many (default: one for every 2 s)', wholeNumber(1, 2000))
  .option('--machines <n>', 'honest machines', wholeNumber(8, 2000), 200)
  .option('--callers <n>', 'orders in flight at once, which bounds the load', wholeNumber(2, 2000), 200)
  .option('--rolling', 'only restart the gateways in turn, and allow no failed dispatch')
  .option('--keep', 'keep the logs and records of a run that passes too')
  .parse()
  .opts<
    Pick<DrillOptions, 'seconds' | 'machines' | 'callers'> &
      Partial<DrillOptions & { rolling: true; keep: true }>
  >();

const { seed = randomInt(1e6), seconds, faults = Math.ceil(seconds / 2), machines, callers } = flags;
const scenario = flags.rolling ? 'rolling' : 'faults';
const say = (line: string): void => console.log(`${clock(now())}  ${line}`);
say(
  `npm run chaos -- --seed ${seed} --seconds ${seconds} ${flags.rolling ? '--rolling' : `--faults ${faults}`} ` +
    `--machines ${machines} --callers ${callers}`,
);

const stack = await startStack();
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => void stack.dispose().finally(() => process.exit(130)));
}

const stalls = monitorEventLoopDelay({ resolution: 100 });
stalls.enable();
let records: Records | undefined;
let passed = false;
try {
  records = await runDrill(stack, { scenario, seed, seconds, faults, machines, callers }, say);
  say(`the drill's own longest stall was ${Math.round(stalls.max / 1e6)} ms`);
  const verdict = check(records);
  console.log(report(records, verdict));
  passed = hasPassed(verdict);
} catch (error) {
  console.error('The drill could not be finished.', error);
}
if (!passed || flags.keep) {
  const folder = mkdtempSync(join(tmpdir(), 'karma-drill-'));
  cpSync(join(stack.options.dir, 'logs'), folder, { recursive: true });
  if (records) writeFileSync(join(folder, 'records.json'), JSON.stringify(records));
  console.log(`Logs and records are in ${folder}`);
}
await stack.dispose();
process.exit(passed ? 0 : 1);
