import { randomUUID } from 'node:crypto';
import { freshDatabase } from '@karma-rpa/testkit';
import pg from 'pg';
import { packReferences, pruneReferences } from '../db/reference-blocks.ts';
import { findJobs } from './find-jobs.ts';

let client;
const sql = async (text, parameters) => (await client.query(text, parameters)).rows;
beforeAll(async () => {
  client = new pg.Client(await freshDatabase());
  await client.connect();
});
afterAll(() => client.end());

const JOB = { capability: 'enter', status: 'succeeded', created_at: '2027-01-01T00:00:00.000Z' };

async function insert(workspaceId, given) {
  const jobs = given.map((job) => ({ id: randomUUID(), ...JOB, ...job }));
  await sql(
    `INSERT INTO dispatch.jobs (id, workspace_id, api_key_id, pool, capability, status, holds_slot, created_at, ended_at,
       input_json, reference, idempotency_key, former_key)
     SELECT id, $1, $1, 'erp', capability, status, false, created_at, CASE WHEN status <> 'queued' THEN now() END,
       '{}', reference, idempotency_key, former_key
     FROM json_populate_recordset(NULL::dispatch.jobs, $2)`,
    [workspaceId, JSON.stringify(jobs)],
  );
  return jobs;
}

async function findAll(query, size = 200) {
  const jobs = [];
  let token = '';
  do {
    const page = await findJobs(sql, { filter: {}, ...query }, { size, token });
    jobs.push(...page.rows);
    token = page.nextPageToken;
  } while (token);
  return jobs;
}

async function totalOf(query) {
  const { total, totalCapped } = await findJobs(sql, { ...query, withTotal: true }, { size: 50, token: '' });
  return { total, totalCapped };
}

test('a term is plain text in any letter case, and never spans two references', async () => {
  const workspaceId = randomUUID();
  const cases = [
    ['PO-4711', 'o-47', ' po-4711\t'],
    ['100%', '%'],
    ['a_b', '_'],
    ['C:\\new', '\\'],
    ['Müller Straße', 'MÜLLER', 'mu\u0308ller', 'strasse'],
    ['СЧЁТ-7', 'счёт'],
    ['ΟΔΟΣΑ', 'οδος'],
    ['İzmir', 'izmir'],
    ['請求書', '求'],
    ['two\nlines', 'two lines'],
    ['\u{1D160}'.repeat(200), '\u{1D160}'],
  ];
  await insert(
    workspaceId,
    cases.map(([reference]) => ({ reference })),
  );
  const found = async (search) =>
    (await findAll({ caller: { workspaceId }, search })).map(({ reference }) => reference);

  for (let round = 0; round < 2; round++) {
    for (const [reference, ...terms] of cases)
      for (const term of terms) expect([term, await found(term)]).toEqual([term, [reference]]);
    for (const [next] of cases) expect(await found(`4711\n${next.slice(0, 2)}`)).toEqual([]);
    await packReferences(sql);
  }
});

test('a whole id or key finds its job, also a key that it gave up, and only in its workspace', async () => {
  const workspaceId = randomUUID();
  const jobs = await insert(workspaceId, [
    { idempotency_key: 'order-1' },
    { former_key: 'order-1' },
    { idempotency_key: 'order-12' },
    { reference: 'ORDER-1', idempotency_key: 'ORDER-1' },
  ]);
  const ids = (list) => list.map(({ id }) => id).sort();
  const found = async (search, caller = { workspaceId }) => ids(await findAll({ caller, search }, 1));

  expect(await found('order-1')).toEqual(ids([jobs[0], jobs[1], jobs[3]]));
  expect(await found(` ${jobs[2].id.toUpperCase()} `)).toEqual([jobs[2].id]);
  for (const caller of [
    { workspaceId: randomUUID() },
    { workspaceId, scope: { clientIds: [], capabilities: ['x'] } },
  ])
    for (const search of ['order-1', jobs[2].id]) expect(await found(search, caller)).toEqual([]);
});

test('pages and totals agree with a plain filter, however the blocks overlap', async () => {
  let seed = 15;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const pick = (...choices) => choices[below(choices.length)];
  const at = (second) => new Date(Date.parse(JOB.created_at) + second * 1000);
  const workspaceId = randomUUID();
  const jobs = [];
  for (const count of [300, 300, 300, 40]) {
    await packReferences(sql);
    const more = Array.from({ length: count }, () => ({
      reference: pick(null, `PO-${below(500)}`, `inv-${below(500)}`.padEnd(pick(0, 200), '.')),
      capability: pick('enter', 'enter', 'enter', 'check'),
      status: pick('succeeded', 'succeeded', 'queued'),
      created_at: at(below(40)).toISOString(),
    }));
    jobs.push(...(await insert(workspaceId, more)));
  }
  jobs.sort((a, b) => (a.created_at + a.id < b.created_at + b.id ? 1 : -1));

  for (let round = 0; round < 30; round++) {
    const search = pick(undefined, 'po', 'INV-1', '7', `-${below(50)}`, `${below(500)}`, 'absent');
    const filter = {
      capability: pick(undefined, undefined, 'check', 'none'),
      status: pick(undefined, undefined, 'queued'),
      since: pick(undefined, at(below(20))),
      until: pick(undefined, at(20 + below(20))),
    };
    const expected = jobs.filter(
      ({ reference, capability, status, created_at }) =>
        (!search || reference?.toLowerCase().includes(search.toLowerCase())) &&
        capability === (filter.capability ?? capability) &&
        status === (filter.status ?? status) &&
        !(new Date(created_at) < filter.since) &&
        !(new Date(created_at) >= filter.until),
    );
    const query = { caller: { workspaceId }, filter, search, withTotal: pick(true, false) };
    const found = await findAll(query, Math.ceil((expected.length + 1) / pick(2, 6)) + below(3));
    expect(found.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
    expect(await totalOf(query)).toEqual({ total: expected.length, totalCapped: false });
  }
});

test('jobs that leave the filter during a search do not end its pages early', async () => {
  const workspaceId = randomUUID();
  const jobs = await insert(
    workspaceId,
    Array.from({ length: 9 }, (_, n) => ({ reference: `PO-${n}`, status: 'queued' })),
  );
  const [newest] = jobs.map(({ id }) => id).sort((a, b) => (a < b ? 1 : -1));
  const query = { caller: { workspaceId }, filter: { status: 'queued' }, search: 'po' };
  const setStatus = (status) => sql('UPDATE dispatch.jobs SET status = $1 WHERE id = $2', [status, newest]);

  for (let moment = 1; moment <= 5; moment++) {
    await setStatus('queued');
    let statements = 0;
    const disturbed = async (...statement) => {
      if (++statements === moment) await setStatus('running');
      return sql(...statement);
    };
    const { rows, nextPageToken } = await findJobs(disturbed, query, { size: 3, token: '' });
    expect([moment, rows.length, Boolean(nextPageToken)]).toEqual([moment, 3, true]);
  }
});

test('references are packed into few rows, a count stops at its cap, and pruned references are dropped', async () => {
  const workspaceId = randomUUID();
  const created_at = '2020-01-01T00:00:00Z';
  await insert(workspaceId, [
    ...Array.from({ length: 2100 }, (_, n) => ({ reference: `PO-${n}`, created_at })),
    ...Array(500).fill({}),
  ]);
  const blocks = () =>
    sql('SELECT lines FROM dispatch.reference_blocks WHERE workspace_id = $1', [workspaceId]);
  const query = { caller: { workspaceId }, filter: {}, search: 'po' };
  expect(await blocks()).toHaveLength(2100);

  await packReferences(sql);
  expect((await blocks()).length).toBeLessThan(20);
  expect(await totalOf(query)).toEqual({ total: 1000, totalCapped: true });

  await sql(`DELETE FROM dispatch.jobs WHERE workspace_id = $1 AND reference <> 'PO-7'`, [workspaceId]);
  expect(await totalOf(query)).toEqual({ total: 1, totalCapped: false });
  await pruneReferences(sql, 90);
  expect(await blocks()).toEqual([{ lines: 'PO-7' }]);
});

test('beside a filter that few matches pass, a count stops early and stays true', async () => {
  const workspaceId = randomUUID();
  const jobOf = (n) => ({
    reference: n % 20 < 9 ? `PO-${n}` : null,
    status: n % 20 < 8 ? 'succeeded' : 'queued',
  });
  await insert(
    workspaceId,
    Array.from({ length: 12_000 }, (_, n) => jobOf(n)),
  );
  await packReferences(sql);

  const counted = await totalOf({ caller: { workspaceId }, filter: { status: 'queued' }, search: 'po' });

  expect(counted.totalCapped).toBe(true);
  expect(counted.total).toBeGreaterThanOrEqual(50);
  expect(counted.total).toBeLessThan(600);
});
