// One stack under more gateways, more waiting callers and more calls than usual.
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@karma-rpa/protocol';
import { eventually } from '@karma-rpa/testkit';
import type { Flood, FloodAnswers } from '../actors/flood.ts';
import { countRows, patchWorkers, startWorkingSite, type WorkingSite } from '../contenders/karma.ts';
import type { Findings, Series } from '../report/results.ts';
import {
  CPU_PER_JOB,
  jobRounds,
  measure,
  warmUp,
  warmUpInTurns,
  withCaller,
  type Bench,
  type JobContender,
} from '../rounds.ts';
import { figure, median, quantile, sum } from '../statistics.ts';
import { judgeOverload, judgeRatio } from '../verdicts.ts';
import { SLOW_JOB_MS } from '../work.ts';

export interface Strained extends JobContender {
  site: WorkingSite;
}

export async function startStrained(bench: Bench, gateways = 1): Promise<Strained> {
  const site = await startWorkingSite(bench, gateways);
  const name = gateways === 1 ? '1 gateway' : `${gateways} gateways`;
  const contender = { name, processes: site.processes, isOurs: true };
  const strained = await withCaller(bench, contender, { via: 'unary', to: site.dispatch });
  await warmUp(bench, strained);
  return { ...strained, site };
}

export async function gateways(bench: Bench, one: Strained): Promise<Findings> {
  const scope = bench.scope.child();
  const many = await startStrained({ ...bench, scope }, bench.sizes.gateways);
  // Each of many gateways sees only its share of the jobs, and warms up more slowly. Both sides get that time.
  await warmUpInTurns(bench, [one, many], 64, bench.sizes.gateways / 2);
  const series = await jobRounds(bench, 'gateways', [one, many], { inFlight: 64, ms: bench.sizes.roundMs });
  await scope.close();
  // Caller and machines cost the same on both sides, and would only draw the ratio towards 1.
  const [few, more] = series.map(({ rounds }) =>
    rounds.map(({ cpu }) => sum(Object.values(cpu!)) - cpu!.caller! - cpu!.machines!),
  );
  return {
    tables: [{ id: 'gateways', title: 'Gateways, at 64 jobs in flight', cpuUnit: CPU_PER_JOB, series }],
    verdicts: [judgeRatio('gateways', more!, few!)],
  };
}

const ARRIVALS_AT_ONCE = 500;

export async function waiting(bench: Bench, { site }: Strained): Promise<Findings> {
  const { waitingCallers: count, roundMs } = bench.sizes;
  const contender = { name: 'Karma RPA', processes: site.processes, isOurs: true };
  const { caller } = await withCaller(bench, contender, {
    via: 'unary',
    to: site.dispatch,
    capability: 'hold',
  });
  const dispatch = site.processes.find(({ name }) => name === 'dispatch')!;
  const before = await bench.probes.memory(dispatch);

  const calls: Promise<{ jobs: number }>[] = [];
  for (let arrived = 0; arrived < count;) {
    const jobs = Math.min(ARRIVALS_AT_ONCE, count - arrived);
    arrived += jobs;
    calls.push(caller.call('run', { inFlight: jobs, jobs }));
    const allHeld = eventually(async () => {
      const { held } = await site.fleet.call('counts');
      if (held !== arrived) throw new Error(`The machines hold ${held} of ${arrived} jobs.`);
    });
    await Promise.race([allHeld, ...calls]);
  }
  const { live } = await bench.probes.memory(dispatch);
  const { cpu } = await measure(bench, 'waiting', contender, async () => {
    await Promise.race([sleep(2 * roundMs), ...calls]);
    return { figures: {}, units: (2 * roundMs) / 100 };
  });

  const releasedAt = performance.now();
  await site.fleet.call('release');
  const answered = sum((await Promise.all(calls)).map(({ jobs }) => jobs));
  const figures = {
    'seconds to answer all, once the jobs end': (performance.now() - releasedAt) / 1000,
    'live KiB of dispatch per caller': (live - before.live) / count / 1024,
  };
  const title = `${figure(count)} callers wait at once`;
  const series = [{ name: contender.name, rounds: [{ figures, cpu }] }];
  const result = `${figure(answered)} right results`;
  return {
    tables: [{ id: 'waiting', title, cpuUnit: '% of a core while they wait', series }],
    verdicts: [{ id: 'waiting', measure: title, result, mustReach: 'all of them', met: answered === count }],
  };
}

/** How many times what can be done is asked for. */
const EXCESS = 3;

export async function overload(bench: Bench, strained: Strained): Promise<Findings> {
  const { site, caller } = strained;
  const { overloadMs: ms, roundMs, workers } = bench.sizes;
  const findings: Findings = { tables: [], verdicts: [] };

  async function runFlood(
    id: string,
    what: string,
    flood: Pick<Flood, 'capability' | 'perSecond'>,
  ): Promise<void> {
    const notSucceeded = (): Promise<number> => countRows(site, "dispatch.jobs WHERE status <> 'succeeded'");
    const earlier = await notSucceeded();
    const run = (): Promise<FloodAnswers> => caller.call('flood', { ...flood, to: site.dispatch, ms });
    const answers = Object.entries(await (bench.profiles?.during(id, strained.processes, run) ?? run()));
    const timesMs = (kind: string): number[] =>
      answers.flatMap(([name, each]) => (name.startsWith(kind) ? each : []));
    const series = answers.map(([name, each]): Series => {
      const figures = { calls: each.length, 'p50 ms': median(each), 'p99 ms': quantile(each, 0.99) };
      return { name, rounds: [{ figures }] };
    });
    const title = `Overload of ${what}`;
    const rate = (1000 * timesMs('').length) / ms;
    findings.tables.push({ id, title: `${title}: ${figure(rate)} calls/s for ${ms / 1000} s`, series });
    findings.verdicts.push(
      judgeOverload(id, title, {
        succeeded: timesMs('succeeded').length,
        refused: timesMs('refused').length,
        failed: timesMs('failed').length,
        refusalP99Ms: quantile(timesMs('refused'), 0.99),
        unfinished: (await notSucceeded()) - earlier,
      }),
    );
  }

  await patchWorkers(site, { maxConcurrentJobs: 1 });
  const machinesPerSecond = (workers * 1000) / SLOW_JOB_MS;
  await runFlood('overload-machines', 'the machines', {
    capability: 'slow',
    perSecond: EXCESS * machinesPerSecond,
  });

  await patchWorkers(site, { maxConcurrentJobs: LIMITS.concurrentJobs });
  const { perSecond } = await caller.call('run', { inFlight: 256, ms: roundMs });
  await runFlood('overload-services', 'the services', { capability: 'noop', perSecond: EXCESS * perSecond });
  return findings;
}
