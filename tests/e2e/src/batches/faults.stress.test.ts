import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { change } from '../queue/scene.ts';
import { batchBecomes, clerk, csv, invoices, runToEnd, send } from './scene.ts';

const TMPDIR = mkdtempSync(join(tmpdir(), 'karma-spools-'));
const shared = sharedStack({ dispatchers: 2, env: { KARMA_PRUNE_INTERVAL_MS: '100', TMPDIR } });
afterAll(() => rmSync(TMPDIR, { recursive: true }));

test('a batch keeps its jobs for as long as it is kept, and an abandoned upload goes', async () => {
  const { stack, workspace } = shared;
  const api = workspace.api();
  await clerk(workspace);
  const [kept, old, abandoned] = [
    await runToEnd(api, csv('1,acme,1')),
    await runToEnd(api, csv('2,acme,1')),
    await runToEnd(api, csv('3,acme,1')),
  ];
  await stack.sql(`UPDATE dispatch.jobs SET ended_at = ended_at - interval '1 year'`);
  const age = (id, phase, column) =>
    stack.sql(`UPDATE dispatch.batches SET phase = $2, ${column} = now() - interval '1 year' WHERE id = $1`, [
      id,
      phase,
    ]);
  await age(old.id, 'accepted', 'ended_at');
  await age(abandoned.id, 'uploading', 'worked_at');

  for (const table of ['jobs', 'batch_rows'])
    await eventually(async () =>
      expect(await stack.sql(`SELECT batch_id AS id FROM dispatch.${table}`)).toEqual([{ id: kept.id }]),
    );
});

test('an export as a workbook can be sent again, and nothing of it runs twice', async () => {
  const api = shared.workspace.api();
  await clerk(shared.workspace);
  const { id } = await runToEnd(api, csv('0042,acme,5127.10', '2,unknown,1'));
  const headers = { authorization: `Bearer ${api.apiKey}` };
  const workbook = await fetch(`${api.url}/api/rpa/batches/${id}/export?format=xlsx`, { headers });
  const url = `${api.url}/api/rpa/batches/preview?pool=erp&capability=invoice&reference=number`;
  const answer = await fetch(url, { method: 'POST', headers, body: await workbook.arrayBuffer() });
  expect((await answer.json()).data).toMatchObject({
    layout: { format: 'xlsx' },
    counts: { toRun: 0, skipped: 2, changed: 0 },
  });
});

test('a file that is too large is refused unread, and one that breaks off leaves nothing', async () => {
  const api = shared.workspace.api();
  await clerk(shared.workspace);
  function begin(bytes) {
    const headers = { authorization: `Bearer ${api.apiKey}`, 'content-length': bytes };
    const sending = request(`${api.url}/api/rpa/batches?pool=erp&capability=invoice`, {
      method: 'POST',
      headers,
    });
    sending.on('error', () => undefined).write(csv(...invoices(10)));
    return sending;
  }
  const huge = begin(101 * 2 ** 20);
  expect((await once(huge, 'response'))[0].statusCode).toBe(413);
  huge.destroy();

  const broken = begin(1e6);
  await eventually(() => expect(readdirSync(TMPDIR)).toHaveLength(1));
  broken.destroy();
  await eventually(() => expect(readdirSync(TMPDIR)).toEqual([]));
  expect((await api.ok('GET', '/batches')).items).toEqual([]);
});

test('a preview that its caller gives up is not logged as an outage', async () => {
  const { stack, workspace } = shared;
  const api = workspace.api();
  await clerk(workspace);
  const [body, giveUp] = [csv(invoices(200_000).join('\n')), new AbortController()];
  const sending = fetch(`${api.url}/api/rpa/batches/preview?pool=erp&capability=invoice`, {
    method: 'POST',
    headers: { authorization: `Bearer ${api.apiKey}` },
    body,
    signal: giveUp.signal,
  });
  await eventually(() =>
    expect(statSync(join(TMPDIR, readdirSync(TMPDIR)[0], 'file')).size).toBe(body.length),
  );
  giveUp.abort();
  await expect(sending).rejects.toThrow('aborted');
  const logged = await eventually(() => /"route":"[^"]*preview","status":(\d+)/.exec(stack.logs())[1]);
  expect(logged).toBe('400');
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('a retry, a cancel and a corrected file at the same time leave each row one job', async () => {
  const { stack, workspace } = shared;
  const api = workspace.api();
  await change(workspace, await clerk(workspace), { paused: true });
  const act = ({ id }, name) => api.call('POST', `/batches/${id}/${name}`);
  const countQueued = () =>
    stack.sql(
      `SELECT count(*)::integer AS jobs, count(DISTINCT reference)::integer AS rows FROM dispatch.jobs
       WHERE workspace_id = $1 AND status = 'queued'`,
      [workspace.id],
    );
  const started = (count) =>
    eventually(async () => {
      const batches = await stack.sql(
        'SELECT id FROM dispatch.batches WHERE workspace_id = $1 AND started_rows > 0 ORDER BY id',
        [workspace.id],
      );
      expect(batches).toHaveLength(count);
      return batches.at(-1);
    });

  const sent = send(api, csv(...invoices(900)));
  const first = await started(1);
  await Promise.all([sent, act(first, 'pause'), act(first, 'cancel')]);
  await batchBecomes(api, first, { status: 'cancelled', counts: { cancelled: 900, retryable: 900 } });

  // In the other order, so that the two meet halfway.
  const resent = send(api, csv(...invoices(900).reverse()));
  const second = await started(2);
  const [, { data: retry }] = await Promise.all([resent, act(first, 'retry')]);
  await batchBecomes(api, second, { counts: { skipped: retry.retried, queued: 900 - retry.retried } });
  await eventually(async () => expect(await countQueued()).toEqual([{ jobs: 900, rows: 900 }]));
});

test('every row gets one job although the replicas die while they make them', async () => {
  const { stack, workspace } = shared;
  const api = workspace.api();
  await change(workspace, await clerk(workspace), { paused: true });
  const file = csv(...invoices(6000));
  const sent = send(api, file);
  const [{ id }] = await eventually(async () => {
    const begun = await stack.sql(
      `SELECT id FROM dispatch.batches WHERE workspace_id = $1 AND started_rows > 0`,
      [workspace.id],
    );
    expect(begun).toHaveLength(1);
    return begun;
  });

  await Promise.all(stack.dispatchers.map((replica) => replica.stop('SIGKILL')));
  expect(await stack.sql('SELECT FROM dispatch.batches WHERE started_rows < row_count')).toHaveLength(1);
  await Promise.all(stack.dispatchers.map((replica) => replica.start()));

  expect((await sent).data).toMatchObject({ id });
  await eventually(async () =>
    expect(
      await stack.sql(
        'SELECT count(*)::integer AS jobs, count(DISTINCT reference)::integer AS rows FROM dispatch.jobs WHERE batch_id = $1',
        [id],
      ),
    ).toEqual([{ jobs: 6000, rows: 6000 }]),
  );
  await api.ok('POST', `/batches/${id}/cancel`);
  await batchBecomes(api, { id }, { status: 'cancelled', counts: { cancelled: 6000, retryable: 6000 } });
});
