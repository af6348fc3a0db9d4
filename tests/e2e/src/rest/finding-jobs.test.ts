import { join } from 'node:path';
import { randomUUID } from 'node:crypto';
import { Karma } from '@karma-rpa/sdk';
import { Api, sharedStack } from '@karma-rpa/testkit';
import { openSheet } from '../../../../packages/sheets/src/open-sheet.ts';
import { example } from '../agents/examples.ts';
import { TerminalUser } from '../callers/terminal-user.ts';
import { seedJobs } from '../console/seed.ts';

const shared = sharedStack();

describe('finding jobs', () => {
  const list = (query, api = shared.workspace.api()) => api.ok('GET', `/jobs?${new URLSearchParams(query)}`);
  const references = async (query) => (await list(query)).items.map(({ reference }) => reference);
  const exported = (query, apiKey = shared.workspace.apiKey) =>
    new Api(shared.stack.url, apiKey).call('GET', `/job-export?${new URLSearchParams(query)}`);
  const seed = (count, columns) =>
    seedJobs(shared, randomUUID(), count, {
      reference: `'PO-' || n`,
      created_at: `timestamptz '2027-01-01Z' + n * interval '1 s'`,
      ...columns,
    });

  test('REST, the SDK and the command line find a job by reference, by id and by a key that it gave up', async () => {
    const onJob = (job) => job.ack({ accepted: false });
    const { clientId } = await shared.workspace.machine({ onJob });
    const request = { clientId, capability: 'echo', reference: 'Müller PO-4711', idempotencyKey: 'k-1' };
    const { jobId } = await shared.workspace.api().ok('POST', '/jobs', request);
    await seed(3);
    const karma = shared.stack.own(
      new Karma({ address: shared.stack.dispatchers[0].grpc, apiKey: shared.workspace.apiKey }),
    );

    expect(await references({ idempotencyKey: 'k-1' })).toEqual([]);
    for (const search of ['MÜLLER po', 'k-1', jobId]) {
      expect(await references({ search })).toEqual([request.reference]);
      expect(await karma.listJobs({ search, status: 'failed', withTotal: true })).toMatchObject({
        items: [{ jobId, reference: request.reference, capability: 'echo', safeToRetry: true }],
        total: 1,
      });
    }
    await expect(karma.listJobs({ status: 'faild' })).rejects.toMatchObject({ reason: 'invalid_request' });
    const { stdout } = await new TerminalUser(shared).karma(['jobs', 'list', '-s', 'po-', '-n', '3']);
    expect(stdout).toMatch(/REFERENCE[^]*PO-3[^]*The newest 3 of 4 jobs/);
  });

  test('a list is counted on every page, and filtered by batch, schedule, end and error', async () => {
    const id = randomUUID();
    await seed(6, {
      batch_id: `CASE WHEN n < 3 THEN '${id}'::uuid END`,
      schedule_id: `CASE WHEN n = 3 THEN '${id}'::uuid END`,
      ended_at: `timestamptz '2027-01-02Z' - n * interval '1 h'`,
      error: `CASE WHEN n > 4 THEN 'Invoice ' || n || ' not found' END`,
    });

    const first = await list({ limit: 4, withTotal: true });
    expect(first).toMatchObject({ total: 6, totalCapped: false });
    expect(await list({ limit: 4, withTotal: true, cursor: first.nextCursor })).toMatchObject({ total: 6 });
    expect(await list({})).not.toHaveProperty('total');
    expect(await references({ batchId: id })).toEqual(['PO-2', 'PO-1']);
    expect(await references({ scheduleId: id, search: 'po' })).toEqual(['PO-3']);
    const ended = { endedSince: '2027-01-01T20:00:00Z', endedUntil: '2027-01-01T22:00:00Z' };
    expect(await references(ended)).toEqual(['PO-4', 'PO-3']);
    expect(await references({ errorPattern: 'Invoice # not found' })).toEqual(['PO-6', 'PO-5']);
  });

  test('an export has every page of its list, no formula, and nothing beyond the reach of its key', async () => {
    await seed(450, { reference: `CASE WHEN n = 1 THEN '=PO-1+1' ELSE 'PO-' || n END` });
    await seed(1, { reference: `'Other'`, capability: `'hold'` });
    const firstCells = ({ text }) =>
      text
        .trim()
        .split('\r\n')
        .map((line) => line.split(',')[0]);

    const csv = await exported({ search: 'po' });
    expect(csv.headers.get('content-disposition')).toMatch(/^attachment; filename="jobs-[\d-]+\.csv"/);
    expect(firstCells(csv)).toEqual([
      ...['Reference', ...Array.from({ length: 449 }, (_, at) => `PO-${450 - at}`), "'=PO-1+1"],
    ]);

    const narrowed = { name: 'Reader', permission: 'read', capabilities: ['hold'] };
    const { apiKey } = await shared.workspace.api().ok('POST', '/keys', narrowed);
    expect(firstCells(await exported({}, apiKey))).toEqual(['Reference', 'Other']);
    expect(firstCells(await exported({}, (await shared.stack.workspace()).apiKey))).toEqual(['Reference']);
    expect(await exported({}, 'karma_key_wrong')).toMatchObject({ status: 401 });
  });

  test("the manual's commands find a job and save a workbook", async () => {
    await seed(1, {
      reference: `'PO-4711'`,
      status: `'failed'`,
      reason: `'business_failure'`,
      created_at: 'now()',
    });
    const user = new TerminalUser(shared);

    expect(await user.shell(example('finding-jobs', 'search'))).toMatch(/PO-4711 .* failed/);
    await user.shell(example('finding-jobs', 'export'));
    const { sheet } = await openSheet(join(user.dir, 'failed.xlsx'), undefined, {});
    const rows = [];
    for await (const { input } of sheet.rows()) rows.push(JSON.parse(input));
    expect(rows).toMatchObject([{ Reference: 'PO-4711', Reason: 'business_failure' }]);
  });
});
