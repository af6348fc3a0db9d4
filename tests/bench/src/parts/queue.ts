// How fast a pool drains a short queue and a long one.
import { LIMITS } from '@karma-rpa/protocol';
import { eventually } from '@karma-rpa/testkit';
import { countRows, patchWorkers, type WorkingSite } from '../contenders/karma.ts';
import { copyModel, keepAsModel, settle } from '../contenders/seed-jobs.ts';
import { samplesOf, type Findings } from '../report/results.ts';
import { CPU_PER_JOB, interleave, JOBS_PER_SECOND, measure, type Bench } from '../rounds.ts';
import { figure } from '../statistics.ts';
import { judgeRatio } from '../verdicts.ts';
import { inputOf } from '../work.ts';
import type { Twin } from './growth.ts';

const POOL = 'bench';

async function setPaused({ api }: WorkingSite, paused: boolean): Promise<void> {
  await api.ok('PATCH', `/pools/${POOL}`, { paused });
}

/** Makes the working machines a paused pool, each with the default of one job at a time. */
async function openQueue(site: WorkingSite): Promise<void> {
  await patchWorkers(site, { labels: [POOL], maxConcurrentJobs: 1 });
  await setPaused(site, true);
  const job = { pool: POOL, capability: 'noop', input: inputOf(0), queueSeconds: LIMITS.queueSeconds };
  await site.api.ok('POST', '/jobs', job);
  await keepAsModel(site, "status = 'queued'");
}

async function fillTo(site: WorkingSite, depth: number): Promise<void> {
  const missing = depth - (await countRows(site, "dispatch.jobs WHERE status = 'queued'"));
  const rows = "SELECT i, now() - i * interval '1 ms' AS at FROM generate_series($1::integer, 1, -1) AS i";
  const input = "replace(model.input_json, $2, 'PO-' || lpad(i::text, 10, '0'))";
  const changes = { input_json: input, idempotency_key: 'gen_random_uuid()::text' };
  await copyModel(site, rows, changes, [missing, inputOf(0).order]);
  await site.stack.sql('UPDATE dispatch.lanes SET depth = $1', [depth]);
}

async function drain(site: WorkingSite, jobs: number): Promise<{ perSecond: number; finished: number }> {
  const before = await site.fleet.call('counts');
  const [perSecond] = await Promise.all([site.fleet.call('pace', jobs), setPaused(site, false)]);
  await setPaused(site, true);
  await eventually(async () => {
    if (await countRows(site, 'dispatch.jobs WHERE holds_slot')) throw new Error('Jobs still hold slots.');
  });
  return { perSecond, finished: (await site.fleet.call('counts')).finished - before.finished };
}

async function checkResults(site: WorkingSite): Promise<void> {
  const wrong = await countRows(
    site,
    `dispatch.jobs WHERE status <> 'queued'
     AND (status = 'succeeded' AND output_json::json->>'receipt' = input_json::json->>'order') IS NOT TRUE`,
  );
  if (wrong > 0) throw new Error(`${wrong} jobs left the queue without a right result.`);
}

export async function queue(bench: Bench, twins: Twin[]): Promise<Findings> {
  const { queuedJobs, jobsPerRound } = bench.sizes;
  const queues = twins.map(({ site, share }) => ({
    name: `${figure(queuedJobs * share)} queued`,
    processes: site.processes,
    isOurs: true,
    site,
    // The shorter queue starts a round at its size, and the longer ends it there.
    depth: queuedJobs * share + (share < 1 ? 0 : jobsPerRound),
  }));
  for (const { site, depth } of queues) {
    await openQueue(site);
    await fillTo(site, depth);
    await drain(site, jobsPerRound);
    await settle(site);
  }
  const series = await interleave(bench, queues, async (each) => {
    await fillTo(each.site, each.depth);
    return measure(bench, 'queue', each, async () => {
      const { perSecond, finished } = await drain(each.site, jobsPerRound);
      return { figures: { [JOBS_PER_SECOND]: perSecond }, units: finished };
    });
  });
  for (const { site } of queues) await checkResults(site);
  return {
    tables: [{ id: 'queue', title: 'Draining a queue', cpuUnit: CPU_PER_JOB, series }],
    verdicts: [
      judgeRatio('queue', samplesOf(series[1], JOBS_PER_SECOND), samplesOf(series[0], JOBS_PER_SECOND)),
    ],
  };
}
