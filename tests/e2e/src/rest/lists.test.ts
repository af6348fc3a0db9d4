import { DispatchServiceService as dispatch, ListCapabilitiesRequest } from '@karma-rpa/rpc/dispatch';
import { eventually, sharedStack } from '@karma-rpa/testkit';

const shared = sharedStack();

describe('lists', () => {
  async function pages(path, limit, betweenPages) {
    const found = [];
    for (let cursor = ''; cursor !== null; await betweenPages?.()) {
      const query = `${path.includes('?') ? '&' : '?'}limit=${limit}&cursor=${cursor}`;
      const { items, nextCursor } = await shared.workspace.api().ok('GET', path + query);
      found.push(items);
      cursor = nextCursor;
    }
    return found;
  }

  test('clients are paged by name, each once, though names repeat and clients are added meanwhile', async () => {
    const names = ['d', 'b', 'b', 'b', 'c 🧾', 'b'];
    const registered = await Promise.all(names.map((name) => shared.workspace.register(name)));

    const found = await pages('/clients', 2, () => shared.workspace.register('a'));

    expect(found.map((page) => page.map(({ name }) => name))).toEqual([
      ['b', 'b'],
      ['b', 'b'],
      ['c 🧾', 'd'],
    ]);
    expect(
      found
        .flat()
        .map(({ id }) => id)
        .sort(),
    ).toEqual(registered.map(({ id }) => id).sort());
  });

  test('large schemas end a page of capabilities early, and none is left out', async () => {
    const { clientId } = await shared.workspace.machine({ capabilities: [] });
    await shared.stack.sql(
      `INSERT INTO registry.capabilities (client_id, name, position, description, input_schema_json)
       SELECT $1, n, n, '', to_json(repeat('x', 1000000)) FROM generate_series(1, 9) n`,
      [clientId],
    );
    const list = (pageToken) =>
      shared.workspace
        .caller()
        .call(dispatch.listCapabilities, ListCapabilitiesRequest.create({ pageToken }));

    const first = await list('');
    const second = await list(first.nextPageToken);

    expect([first, second].map(({ capabilities }) => capabilities.map(({ name }) => name).join(''))).toEqual([
      '12345678',
      '9',
    ]);
    expect(second.nextPageToken).toBe('');
  });

  test('jobs, keys and audit records read the same in pages as in one piece', async () => {
    const api = shared.workspace.api();
    const { clientId } = await shared.workspace.machine({ limits: { maxConcurrentJobs: 5 } });
    const five = (act) => Promise.all(Array.from({ length: 5 }, act));
    await five(() => api.ok('POST', '/jobs', { clientId, capability: 'echo', maxWaitSeconds: 30 }));
    await five(() => api.ok('POST', '/keys', { name: 'Same', permission: 'read' }));

    for (const path of ['/jobs', `/jobs?clientId=${clientId}`, '/jobs?status=succeeded', '/keys', '/audit']) {
      const { items, nextCursor } = await api.ok('GET', path);
      expect([items.length >= 5, nextCursor]).toEqual([true, null]);
      expect((await pages(path, 2)).flat()).toEqual(items);
    }
    expect((await api.ok('GET', '/jobs?status=failed')).items).toEqual([]);
  });

  test('clients can be filtered by status and presence', async () => {
    const { workspace } = shared;
    const [online, offline, pending] = [
      await workspace.machine(),
      await workspace.enrol(),
      await workspace.register(),
    ];
    const idsOf = async (query) => (await pages(`/clients?${query}`, 1)).flat().map(({ id }) => id);

    expect(await idsOf('online=true')).toEqual([online.clientId]);
    expect(await idsOf('online=false&status=active')).toEqual([offline.clientId]);
    expect(await idsOf('status=pending')).toEqual([pending.id]);
  });

  test("a client's row has the dashboard's figures", async () => {
    const { workspace } = shared;
    const api = workspace.api();
    await workspace.register('Z idle');
    const machine = await workspace.machine();
    const start = async () =>
      (await api.ok('POST', '/jobs', { clientId: machine.clientId, capability: 'hold' })).jobId;
    for (const success of [true, true, false, true]) await machine.finish(await start(), { success });
    await start();
    await shared.stack.sql(
      `UPDATE dispatch.jobs SET offered_at = ended_at - interval '1 s' * CASE status WHEN 'failed' THEN 6 ELSE 2 END
       WHERE client_id = $1 AND ended_at IS NOT NULL`,
      [machine.clientId],
    );

    await eventually(async () =>
      expect((await api.ok('GET', '/clients')).items).toMatchObject([
        {
          id: machine.clientId,
          online: true,
          lastSeenAt: expect.any(String),
          capabilityCount: 3,
          recentJobs: 4,
          successRate: 0.75,
          averageDurationMs: 3000,
          slotsInUse: 1,
        },
        {
          online: false,
          lastSeenAt: null,
          capabilityCount: 0,
          recentJobs: 0,
          successRate: null,
          averageDurationMs: null,
        },
      ]),
    );
  });

  test('clients can be listed while dispatch is away, without their figures', async () => {
    const { stack, workspace } = shared;
    await workspace.machine();
    const list = async () => (await workspace.api().ok('GET', '/clients')).items;
    await stack.dispatchers[0].stop();
    try {
      expect(await list()).toMatchObject([{ online: true, recentJobs: null, slotsInUse: null }]);
    } finally {
      await stack.dispatchers[0].start();
    }
    await eventually(async () => expect(await list()).toMatchObject([{ recentJobs: 0 }]));
  });
});
