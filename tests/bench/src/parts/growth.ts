// Two stacks that differ only in how much they hold.
import { seedClients, startWorkingSite, type WorkingSite } from '../contenders/karma.ts';
import { seedHistory } from '../contenders/seed-jobs.ts';
import { samplesOf, type Findings, type Series } from '../report/results.ts';
import {
  CPU_PER_JOB,
  interleave,
  jobRounds,
  JOBS_PER_SECOND,
  measure,
  warmUp,
  withCaller,
} from '../rounds.ts';
import type { Bench, JobContender } from '../rounds.ts';
import { figure, median } from '../statistics.ts';
import { judgeRatio } from '../verdicts.ts';

export interface Twin extends JobContender {
  site: WorkingSite;
  /** Of the full size: a tenth, or all. */
  share: number;
  seeded?: Promise<void>;
}

/** The smaller comes first. */
export async function startTwins(bench: Bench): Promise<Twin[]> {
  const twins: Twin[] = [];
  for (const share of [0.1, 1]) {
    const site = await startWorkingSite(bench);
    const contender = {
      name: `${figure(bench.sizes.storedJobs * share)} jobs`,
      processes: site.processes,
      isOurs: true,
    };
    // With keys, because theirs is the index that is written at random places.
    const twin = await withCaller(bench, contender, { via: 'unary', to: site.dispatch, keyed: true });
    await warmUp(bench, twin);
    twins.push({ ...twin, site, share });
  }
  return twins;
}

async function seed({ sizes, say }: Bench, { site, share }: Twin): Promise<void> {
  const others = await seedClients(site, 'Spare', sizes.listedClients * share - sizes.workers);
  // The rounds add jobs. The smaller table reaches its size with the last of them, and the larger starts at its own.
  const added = share < 1 ? (sizes.rounds + 1) * sizes.jobsPerRound : 0;
  const count = Math.max(0, sizes.storedJobs * share - added);
  say(`seeding ${figure(count)} jobs`);
  await seedHistory(
    site,
    count,
    others.map(({ clientId }) => clientId),
  );
}

async function seedOnce(bench: Bench, twins: Twin[]): Promise<void> {
  for (const twin of twins) await (twin.seeded ??= seed(bench, twin));
}

export async function history(bench: Bench, twins: Twin[]): Promise<Findings> {
  await seedOnce(bench, twins);
  const load = { inFlight: 64, jobs: bench.sizes.jobsPerRound };
  for (const { caller } of twins) await caller.call('run', load);
  const series = await jobRounds(bench, 'history', twins, load);
  return {
    tables: [{ id: 'history', title: 'Stored jobs, at 64 in flight', cpuUnit: CPU_PER_JOB, series }],
    verdicts: [
      judgeRatio('history', samplesOf(series[1], JOBS_PER_SECOND), samplesOf(series[0], JOBS_PER_SECOND)),
    ],
  };
}

/** The first two are judged. */
const LISTS: Record<string, (site: WorkingSite) => string> = {
  Clients: () => '/clients',
  Jobs: () => '/jobs',
  'Clients, by a search': () => '/clients?search=spare',
  'Jobs of one client': ({ dispatch }) => `/jobs?clientId=${dispatch.clientIds[0]}`,
  'Jobs that failed': () => '/jobs?status=failed',
};

export async function lists(bench: Bench, twins: Twin[]): Promise<Findings> {
  await seedOnce(bench, twins);
  const { pagesPerRound, listedClients } = bench.sizes;

  async function medianMs({ api }: WorkingSite, path: string): Promise<number> {
    const timesMs: number[] = [];
    while (timesMs.length < pagesPerRound) {
      const startedAt = performance.now();
      const { items } = await api.ok<{ items: unknown[] }>('GET', path);
      timesMs.push(performance.now() - startedAt);
      if (items.length === 0) throw new Error(`${path} is empty.`);
    }
    return median(timesMs);
  }

  const series: Series[] = [];
  for (const [list, pathOf] of Object.entries(LISTS)) {
    const named = twins.map((twin) => ({
      ...twin,
      name: `${list}: ${figure(listedClients * twin.share)} clients, ${twin.name}`,
    }));
    for (const { site } of twins) await medianMs(site, pathOf(site));
    const pair = await interleave(bench, named, (twin) =>
      measure(bench, 'lists', twin, async () => ({
        figures: { ms: await medianMs(twin.site, pathOf(twin.site)) },
        units: pagesPerRound,
      })),
    );
    series.push(...pair);
  }
  const ms = (index: number): number[] => samplesOf(series[index], 'ms');
  return {
    tables: [{ id: 'lists', title: 'The first page of a list, through REST', series }],
    verdicts: [judgeRatio('client-list', ms(1), ms(0)), judgeRatio('job-list', ms(3), ms(2))],
  };
}
