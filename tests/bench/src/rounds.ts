import type { CallerApi, Load } from './actors/caller.ts';
import type { Way } from './actors/ways.ts';
import { startActor, type Actor } from './processes/actor.ts';
import type { Probes } from './processes/probes.ts';
import type { Profiles } from './processes/profiles.ts';
import type { Scope } from './processes/scope.ts';
import { cpuMs, type Process } from './processes/usage.ts';
import type { Round, Series } from './report/results.ts';
import type { Sizes } from './sizes.ts';

/** What a part works with. */
export interface Bench {
  sizes: Sizes;
  scope: Scope;
  probes: Probes;
  profiles?: Profiles;
  withPeers: boolean;
  say: (line: string) => void;
}

export interface Contender {
  name: string;
  /** Every process whose CPU it is charged with. */
  processes: Process[];
  isOurs: boolean;
}

export interface JobContender extends Contender {
  caller: Actor<CallerApi>;
}

export const JOBS_PER_SECOND = 'jobs/s';
export const CPU_PER_JOB = 'ms per job';

/** Gives it a caller in a process of its own. */
export async function withCaller(bench: Bench, contender: Contender, way: Way): Promise<JobContender> {
  const caller = startActor<CallerApi>(bench, 'caller');
  await caller.call('open', way);
  return { ...contender, processes: [caller, ...contender.processes], caller };
}

/** Runs one round, and divides the CPU milliseconds of each process by the round's `units`. */
export function measure(
  { profiles }: Bench,
  part: string,
  { name, processes, isOurs }: Contender,
  round: () => Promise<{ figures: Round['figures']; units: number }>,
): Promise<Round> {
  async function metered(): Promise<Round> {
    const before = cpuMs(processes);
    const { figures, units } = await round();
    const used = Object.entries(cpuMs(processes)).map(
      ([each, ms]) => [each, (ms - before[each]!) / units] as const,
    );
    return { figures, cpu: Object.fromEntries(used) };
  }
  return profiles && isOurs ? profiles.during(`${part} ${name}`, processes, metered) : metered();
}

/** Every contender has one round before any has the next, and each round starts with another. */
export async function interleave<Each extends { name: string }>(
  { sizes }: Bench,
  contenders: Each[],
  round: (contender: Each) => Promise<Round>,
): Promise<Series[]> {
  const series = contenders.map(({ name }): Series => ({ name, rounds: [] }));
  for (let number = 0; number < sizes.rounds; number++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (number + turn) % contenders.length;
      series[index]!.rounds.push(await round(contenders[index]!));
    }
  }
  return series;
}

export function jobRounds(
  bench: Bench,
  part: string,
  contenders: JobContender[],
  load: Load,
): Promise<Series[]> {
  return interleave(bench, contenders, (contender) =>
    measure(bench, part, contender, async () => {
      const { jobs, perSecond, p50Ms, p99Ms } = await contender.caller.call('run', load);
      const [pace, times] = [{ [JOBS_PER_SECOND]: perSecond }, { 'p50 ms': p50Ms, 'p99 ms': p99Ms }];
      return { figures: load.inFlight === 1 ? { ...times, ...pace } : { ...pace, ...times }, units: jobs };
    }),
  );
}

export async function warmUp({ sizes }: Bench, { caller }: JobContender): Promise<void> {
  await caller.call('run', { inFlight: 64, ms: sizes.warmUpMs });
}

/** Each load runs other code hot, and whoever is warmed long before its round cools down again. */
export async function warmUpInTurns(
  bench: Bench,
  contenders: JobContender[],
  inFlight: number,
  share = 1,
): Promise<void> {
  const ms = (share * bench.sizes.warmUpMs) / bench.sizes.rounds;
  await jobRounds({ ...bench, profiles: undefined }, 'warm-up', contenders, { inFlight, ms });
}
