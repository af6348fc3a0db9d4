import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { listJobs } from '../../../../services/dispatch/src/jobs/list-store.ts';
import {
  endQueuedJobs,
  hasOverdueJobs,
  readNextJobs,
} from '../../../../services/dispatch/src/queue/job-store.ts';
import { readLanes } from '../../../../services/dispatch/src/queue/lane-store.ts';
import { listAvailableMembers } from '../../../../services/registry/src/policy/members.ts';
import { resolveTargets } from '../../../../services/registry/src/policy/resolve.ts';

const DEPTH = 20_000;
/** A scan of the queue reads several hundred. */
const MAX_PAGES = 100;

const INSERT = `
  INSERT INTO dispatch.jobs (id, workspace_id, api_key_id, pool, capability, lane_id, status, holds_slot, created_at,
    ended_at, queue_deadline, input_json)
  SELECT gen_random_uuid(), $1, $1, 'erp', 'echo', $2, $3, false, now() + n * interval '1 ms',
    CASE WHEN $3 <> 'queued' THEN now() END, now() + interval '1 day', '{}'
  FROM generate_series(1, ${DEPTH}) n`;

const MEMBERS = 2000;
const CAPABILITIES = Array.from({ length: 10 }, (_, n) => `c${n}`);
/** A look at 50 members. One at all of them reads several times as many. */
const MAX_POOL_PAGES = 5000;

const INSERT_POOL = `
  WITH gateway AS (INSERT INTO registry.gateways VALUES ('seeded', '', '', 0, false, now())),
  clients AS (
    INSERT INTO registry.clients (id, workspace_id, name, status, credential_hash, labels, connection_id)
    SELECT gen_random_uuid(), $1, 'Desktop', 'active', '', '{erp}', gen_random_uuid() FROM generate_series(1, ${MEMBERS})
    RETURNING id, connection_id
  ),
  connections AS (INSERT INTO registry.connections (id, gateway_id) SELECT connection_id, 'seeded' FROM clients)
  INSERT INTO registry.capabilities (client_id, name, position, description)
  SELECT id, name, 0, '' FROM clients, unnest($2::text[]) AS name`;

/** Runs statements in one transaction that is never committed, and notes those that read over `maxPages`. */
async function openMeter(stack, maxPages) {
  const client = new pg.Client(stack.databaseUrl);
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

export function depth(stackOf) {
  test('a submit and a refill read a few members of a large pool', async () => {
    const { id: workspaceId, apiKey } = await stackOf().workspace();
    const { client, measured, costly } = await openMeter(stackOf(), MAX_POOL_PAGES);
    const wanted = { workspaceId, pools: ['erp'], capabilities: CAPABILITIES };

    try {
      await client.query(INSERT_POOL, [workspaceId, CAPABILITIES]);
      // As on the connections that run these statements.
      await client.query('SET enable_seqscan = off; SET jit = off');
      const [sampled] = await resolveTargets(measured, [
        { apiKey, pool: 'erp', capability: 'c1', sample: 50 },
      ]);
      const range = { start: randomUUID(), offset: 0, limit: 50 };
      const stretch = await listAvailableMembers(measured, { ...wanted, range });
      const names = stretch.members.map((member) => member.client.clientId);
      const { members } = await listAvailableMembers(measured, { ...wanted, clientIds: { names } });

      expect([sampled.clients.length, sampled.partial, stretch.hasMore]).toEqual([50, true, true]);
      expect(members.map(({ capabilities }) => capabilities.toSorted())).toEqual(
        Array(50).fill(CAPABILITIES),
      );
    } finally {
      await client.end();
    }

    expect(costly).toEqual([]);
  });

  test('a refill, a cancel and a listing read a few pages of a deep queue, whatever the planner believes', async () => {
    const { client, measured, costly } = await openMeter(stackOf(), MAX_PAGES);
    const [workspaceId, laneId] = [randomUUID(), randomUUID()];
    const db = { transaction: (work) => work(undefined, measured) };
    const useQueue = async () => {
      await readLanes(measured, workspaceId);
      await listJobs(measured, { workspaceId }, { status: 'queued' }, { size: 10, token: '' });
      await hasOverdueJobs(measured, workspaceId);
      const [{ jobId }] = await readNextJobs(measured, [{ id: laneId, count: 3 }]);
      const end = (selection) => endQueuedJobs(db, workspaceId, selection, { reason: 'cancelled' }, () => {});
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
}
