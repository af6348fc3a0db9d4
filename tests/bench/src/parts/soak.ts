// Jobs without a pause and machines that come and go, while memory is watched.
import { seedClients, startFleet, type WorkingSite } from '../contenders/karma.ts';
import { residentBytes } from '../processes/usage.ts';
import type { Findings, Series } from '../report/results.ts';
import { withCaller, type Bench } from '../rounds.ts';
import { earlyAndLate, figure, sum } from '../statistics.ts';
import { judgeSoak, type MemoryTrace } from '../verdicts.ts';

const MIB = 1024 * 1024;
const IN_FLIGHT_PER_CALLER = 8;

export async function soak(bench: Bench, site: WorkingSite): Promise<Findings> {
  const { probes, sizes, say } = bench;
  const contender = { name: 'soak', processes: [], isOurs: true };
  const callers = [
    await withCaller(bench, contender, { via: 'unary', to: site.dispatch }),
    await withCaller(bench, contender, { via: 'sdk', to: site.dispatch }),
  ];
  const restless = await startFleet(bench, await seedClients(site, 'Restless', sizes.soakFleet));
  // Postgres is left out: it fills its fixed buffers as the table grows.
  const watched = site.processes.filter(({ name }) => name !== 'postgres' && name !== 'machines');
  const traces: MemoryTrace[] = [];
  function record(process: string, kind: MemoryTrace['kind'], bytes: number): void {
    const trace = traces.find((each) => each.process === process && each.kind === kind);
    if (trace) trace.mib.push(bytes / MIB);
    else traces.push({ process, kind, mib: [bytes / MIB] });
  }

  const pace: Series = { name: 'RunJob and SDK', rounds: [] };
  let jobs = 0;
  for (let sample = 1; sample <= sizes.soakSamples; sample++) {
    const load = { inFlight: IN_FLIGHT_PER_CALLER, ms: sizes.soakMs / sizes.soakSamples };
    const [, ...done] = await Promise.all([
      restless.call('reconnect'),
      ...callers.map(({ caller }) => caller.call('run', load)),
    ]);
    jobs += sum(done.map((each) => each.jobs));
    pace.rounds.push({ figures: { 'jobs/s': sum(done.map(({ perSecond }) => perSecond)) } });
    for (const process of watched) {
      if (probes.has(process)) record(process.name, 'live', (await probes.memory(process)).live);
      record(process.name, 'resident', residentBytes(process));
    }
    say(`soak: sample ${sample} of ${sizes.soakSamples}, ${figure(jobs)} jobs`);
  }

  const series = traces.map(({ process, kind, mib }): Series => {
    const { early, late } = earlyAndLate(mib);
    const rounds = mib.map((each) => ({
      figures: { MiB: each, 'second quarter': early, 'last quarter': late },
    }));
    return { name: `${process}, ${kind}`, rounds };
  });
  const reconnects = figure(sizes.soakFleet * sizes.soakSamples);
  const title = `Soak of ${figure(sizes.soakMs / 60_000)} minutes: ${figure(jobs)} jobs, ${reconnects} reconnects`;
  return {
    tables: [
      { id: 'soak', title, series },
      { id: 'soak-pace', title: 'Pace during the soak', series: [pace] },
    ],
    verdicts: [judgeSoak(traces)],
  };
}
