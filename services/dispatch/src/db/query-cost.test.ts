import { randomUUID } from 'node:crypto';
import { freshDatabase } from '@karma-rpa/testkit';
import pg from 'pg';
import { Lifecycle } from '../lifecycle/lifecycle.ts';
import { endQueuedJobs } from '../lifecycle/queue.ts';
import { readFailureRests } from './failures.ts';
import { countLastHour, readClientStats } from './job-figures.ts';
import { listJobs } from './job-lists.ts';
import { readLanes } from './lanes.ts';
import { hasOverdueJobs, readNextJobs } from './queued-jobs.ts';
import { PER_CLIENT, readUsages } from './usage.ts';

const DEPTH = 20_000;
/** A scan of the table reads several hundred. */
const MAX_PAGES = 100;

const INSERT = `
  INSERT INTO dispatch.jobs (id, workspace_id, api_key_id, pool, capability, lane_id, status, holds_slot, created_at,
    ended_at, queue_deadline, input_json)
  SELECT gen_random_uuid(), $1, $1, 'erp', 'echo', $2, $3, false, now() + n * interval '1 ms',
    CASE WHEN $3 <> 'queued' THEN now() END, now() + interval '1 day', '{}'
  FROM generate_series(1, ${DEPTH}) n`;

const INSERT_HISTORY = `
  INSERT INTO dispatch.jobs (id, workspace_id, api_key_id, client_id, number, capability, status, has_result, holds_slot,
    created_at, offered_at, ended_at, input_json)
  SELECT gen_random_uuid(), $1, $1, $1, n, 'echo', 'succeeded', true, false, at, at, now(), '{}'
  FROM generate_series(1, ${DEPTH}) n, LATERAL (SELECT now() - (${DEPTH} - n) * interval '1 s') AS time (at)`;

/** Runs statements in one transaction that is never committed, and notes those that read over `maxPages`. */
async function openMeter(maxPages = MAX_PAGES) {
  const client = new pg.Client(await freshDatabase());
  await client.connect();
  await client.query('BEGIN');
  const costly = [];
  const measured = async (text, parameters) => {
    await client.query('SAVEPOINT measuring');
    const { rows } = await client.query(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${text}`, parameters);
    await client.query('ROLLBACK TO measuring');
    const [{ Plan: plan }] = rows[0]['QUERY PLAN'];
    const pages = plan['Shared Hit Blocks'] + plan['Shared Read Blocks'];
    if (pages > maxPages) costly.push({ text, pages, indexes: JSON.stringify(plan).match(/jobs_\w+/g) });
    return (await client.query(text, parameters)).rows;
  };
  return { client, measured, costly };
}

test('a refill, a cancel and a listing read a few pages of a deep queue, whatever the planner believes', async () => {
  const { client, measured, costly } = await openMeter();
  const [workspaceId, laneId] = [randomUUID(), randomUUID()];
  const lifecycle = new Lifecycle({ prepared: {}, transaction: (work) => work(undefined, measured) });
  const useQueue = async () => {
    await readLanes(measured, workspaceId);
    await listJobs(measured, { caller: { workspaceId }, filter: { status: 'queued' } }, 11);
    await hasOverdueJobs(measured, workspaceId);
    const [{ jobId }] = await readNextJobs(measured, [{ id: laneId, count: 3, clientIds: [workspaceId] }]);
    const end = (selection) => endQueuedJobs(lifecycle, workspaceId, selection, { reason: 'cancelled' });
    expect([await end(['job', jobId]), await end(['overdueIn', workspaceId])]).toEqual([1, 0]);
  };

  try {
    await client.query(INSERT, [workspaceId, null, 'succeeded']);
    // At month end the statistics are still those of an empty queue.
    await client.query('ANALYZE dispatch.jobs');
    await client.query(INSERT, [workspaceId, laneId, 'queued']);
    await client.query(
      `INSERT INTO dispatch.lanes VALUES ($1, $2, $2, NULL, 'erp', 'echo', '{}', ${DEPTH})`,
      [laneId, workspaceId],
    );
    await useQueue();
    await client.query('ANALYZE dispatch.jobs');
    await useQueue();
  } finally {
    await client.end();
  }

  expect(costly).toEqual([]);
});

test('a filter for something rare reads few rows of a large table', async () => {
  const { client, measured, costly } = await openMeter();
  const id = randomUUID();

  try {
    await client.query(INSERT_HISTORY, [id]);
    await client.query('ANALYZE dispatch.jobs');
    const { rows } = await client.query(
      `SELECT relpages FROM pg_class WHERE oid = 'dispatch.jobs'::regclass`,
    );
    expect(rows[0].relpages).toBeGreaterThan(4 * MAX_PAGES);
    for (const filter of [
      ...[{ capability: 'rare' }, { reason: 'ack_timeout' }, { status: 'failed' }, { status: 'running' }],
      ...[{ needsLook: true }, { holdsSlot: true }, { idempotencyKey: 'none' }, { capability: 'echo' }],
      ...[{ batchId: id }, { scheduleId: id }],
      { until: new Date(Date.now() - (DEPTH - 500) * 1000) },
    ]) {
      for (const clientId of [undefined, id])
        await listJobs(measured, { caller: { workspaceId: id }, filter: { clientId, ...filter } }, 51);
    }
  } finally {
    await client.end();
  }

  expect(costly).toEqual([]);
});

test('a booking and a client’s figures read few rows of a long history of jobs and attempts', async () => {
  const { client, measured, costly } = await openMeter(250);
  const id = randomUUID();
  const placements = [{ clientId: id, maxConcurrentJobs: 1, maxJobsPerHour: 1000 }];

  try {
    await client.query(INSERT_HISTORY, [id]);
    await client.query(`
      UPDATE dispatch.jobs SET pool = 'erp';
      INSERT INTO dispatch.attempts (job_id, attempt, workspace_id, client_id, capability, number, offered_at, ended_at)
      SELECT id, 1, workspace_id, client_id, capability, number + ${DEPTH}, now(), now() FROM dispatch.jobs;
      INSERT INTO dispatch.failures (client_id, capability, workspace_id, in_a_row, resting_since, job_id, pool, reason, failed_at)
      VALUES ('${id}', 'echo', '${id}', 3, now(), '${id}', 'erp', 'capability_failed', now());
      ANALYZE dispatch.jobs, dispatch.attempts, dispatch.failures`);

    expect((await readUsages(measured, [{ placements }], 1)).get(id).lastNumber).toBe(`${2 * DEPTH}`);
    expect(await readFailureRests(measured, [{ placements }])).toHaveLength(1);
    expect(await readClientStats(measured, { workspaceId: id }, [id])).toMatchObject([{ successRate: 0 }]);
    expect(Number(await countLastHour(measured, PER_CLIENT, id))).toBeGreaterThan(DEPTH);
  } finally {
    await client.end();
  }

  expect(costly).toEqual([]);
});
