// The same job on us, on the floor and on the peers.
import { startFloor } from '../contenders/floor.ts';
import { startWorkingSite } from '../contenders/karma.ts';
import { DURABLE_BULLMQ, startPeers } from '../contenders/peers.ts';
import { samplesOf, type Findings } from '../report/results.ts';
import { CPU_PER_JOB, jobRounds, JOBS_PER_SECOND, warmUpInTurns, withCaller } from '../rounds.ts';
import type { Bench, JobContender } from '../rounds.ts';
import { median } from '../statistics.ts';
import { judgeRatio } from '../verdicts.ts';

const [UNARY, SDK] = ['Karma RPA, RunJob', 'Karma RPA, SDK'];

const RACES = {
  unary: { title: '64 jobs in flight', inFlight: 64, ours: UNARY, heading: JOBS_PER_SECOND },
  sdk: { title: '256 jobs in flight', inFlight: 256, ours: SDK, heading: JOBS_PER_SECOND },
  latency: { title: 'One job at a time', inFlight: 1, ours: UNARY, heading: 'p50 ms' },
};

export async function startRacers(bench: Bench): Promise<JobContender[]> {
  const { processes, dispatch: to } = await startWorkingSite(bench);
  const unary = await withCaller(bench, { name: UNARY, processes, isOurs: true }, { via: 'unary', to });
  const sdk = await withCaller(bench, { name: SDK, processes, isOurs: true }, { via: 'sdk', to });
  if (!bench.withPeers) return [unary, sdk];
  return [unary, sdk, await startFloor(bench), ...(await startPeers(bench))];
}

export function race(id: keyof typeof RACES): (bench: Bench, racers: JobContender[]) => Promise<Findings> {
  return async (bench, racers) => {
    const { title, inFlight, ours, heading } = RACES[id];
    await warmUpInTurns(bench, racers, inFlight);
    const series = await jobRounds(bench, id, racers, { inFlight, ms: bench.sizes.roundMs });
    const samples = (name: string): number[] =>
      samplesOf(
        series.find((each) => each.name === name),
        heading,
      );
    const rising = DURABLE_BULLMQ.map(({ name }) => samples(name)).sort((a, b) => median(a) - median(b));
    const best = rising.at(heading === JOBS_PER_SECOND ? -1 : 0);
    return {
      tables: [{ id, title, cpuUnit: CPU_PER_JOB, series }],
      verdicts: [judgeRatio(id, samples(ours), best!)],
    };
  };
}
