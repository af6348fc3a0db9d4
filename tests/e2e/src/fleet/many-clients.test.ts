import { sharedStack } from '@karma-rpa/testkit';
import { payScene } from './scene.ts';
import { FLEET_STACK } from './stacks.ts';

const shared = sharedStack(FLEET_STACK);

let api, member, shown, forPool, forClient, forMany, runs;
beforeEach(async () => {
  ({ api, member, shown, forPool, forClient, forMany, runs } = await payScene(shared));
});

const add = (name, labels) => api.ok('POST', '/clients', { name, labels });
const idsOf = async (query = '') => (await api.ok('GET', `/client-ids?${query}`)).clientIds;
const act = (name, clientIds, body) => api.ok('POST', `/bulk/clients/${name}`, { clientIds, ...body });
const audited = async (wanted) =>
  (await api.ok('GET', '/audit')).items.filter(({ action }) => action === wanted);

describe('an act on many clients', () => {
  test('reaches only those that were counted, and changes nothing when it is repeated or comes twice at once', async () => {
    await Promise.all(['pc-1', 'pc-2', 'server'].map((name) => add(name)));
    const counted = await idsOf('search=pc');
    await add('pc-3');
    const body = { addLabels: ['erp'], paused: true, pauseNote: 'Patch night' };
    expect(await act('update', counted, { ...body, dryRun: true })).toMatchObject({ changed: 2 });
    expect(await idsOf('paused=true')).toEqual([]);

    const both = await Promise.all([act('update', counted, body), act('update', counted.toReversed(), body)]);

    expect(both.map(({ changed }) => changed).sort()).toEqual([0, 2]);
    expect(await idsOf('label=erp&paused=true')).toEqual(counted);
    expect((await audited('client.paused')).map(({ subjectId }) => subjectId).sort()).toEqual(
      counted.toSorted(),
    );
    expect(await act('update', await idsOf(), { paused: false })).toMatchObject({ changed: 2, unchanged: 2 });
  });

  test("changes all or none, and never another workspace's", async () => {
    const full = await add(
      'full',
      Array.from({ length: 50 }, (_, n) => `l${n}`),
    );
    const clientIds = [(await add('empty')).id, full.id];
    const refused = await api.call('POST', '/bulk/clients/update', { clientIds, addLabels: ['erp'] });
    expect([refused.status, refused.error]).toEqual([400, expect.stringContaining('"full"')]);

    const stranger = (await shared.stack.workspace()).api();
    for (const [name, body] of Object.entries({
      update: { addLabels: ['erp'] },
      approval: { capability: 'pay', approval: 'blocked' },
      delete: {},
    }))
      expect(await stranger.ok('POST', `/bulk/clients/${name}`, { clientIds, ...body })).toMatchObject({
        changed: 0,
        missing: 2,
      });
    expect([await idsOf(), await idsOf('label=erp')]).toEqual([clientIds, []]);
  });

  test('approves one definition, and lifts no block unasked or unsaid', async () => {
    const all = await Promise.all([member([]), member([]), member(['hr']), member([], { revision: 'two' })]);
    const [usual, blocked, inHr] = all;
    await forClient(blocked, 'blocked');
    await forPool('hr', 'blocked');
    const { definitionHash } = await shown(usual);
    expect((await forMany(all, 'approved')).reason).toBe('definition_ambiguous');

    expect((await forMany(all, 'approved', { definitionHash })).data).toMatchObject({
      ...{ changed: 2, otherDefinition: 1, keptBlocks: 1, blockedByPool: 1 },
    });
    expect(await runs(...all)).toEqual([true, false, false, false]);

    expect((await forMany(all, 'approved', { definitionHash, liftBlocks: true })).data).toMatchObject({
      changed: 1,
      unchanged: 2,
    });
    expect(
      (await act('update', [inHr.clientId], { removeLabels: ['hr'], liftBlocks: true })).liftedBlocks,
    ).toEqual([{ capability: 'pay', pool: 'hr', clients: 1 }]);
    expect(await runs(...all)).toEqual([true, true, true, false]);
  });

  test('counts beforehand the queued jobs that it ends, and disconnects the clients that it deletes', async () => {
    const all = await Promise.all([member([]), member([]), member([])]);
    await forMany(all, 'approved');
    await act('update', await idsOf(), { paused: true });
    for (const { clientId } of all)
      await api.ok('POST', '/jobs', { clientId, capability: 'pay', queueSeconds: 600 });
    const doomed = all.slice(1);
    const ids = doomed.map(({ clientId }) => clientId);
    expect((await forMany(doomed, 'blocked', { dryRun: true })).data.endsQueued).toBe(2);
    expect(await act('delete', ids, { dryRun: true })).toEqual({ changed: 2, missing: 0, endsQueued: 2 });
    const closed = doomed.map(({ socket }) => new Promise((resolve) => socket.once('disconnect', resolve)));

    expect(await act('delete', ids)).toMatchObject({ changed: 2 });

    await Promise.all(closed);
    expect(await act('delete', ids)).toMatchObject({ changed: 0, missing: 2 });
    expect(await idsOf()).toEqual([all[0].clientId]);
    expect(await audited('client.deleted')).toHaveLength(2);
  });
});

test('names sort as people expect across pages, counts follow the filter, and a shared name is marked', async () => {
  const names = ['Apfel', 'Äpfel', 'émile', 'pc-02', 'pc-2', 'PC-2', 'PC-9', 'pc-10', 'Zoe'];
  const marked = [];
  for (const name of names.toReversed()) {
    if ((await add(name, [name])).nameShared) marked.push(name);
    await api.ok('POST', '/keys', { name, permission: 'read' });
  }
  async function walk(path, cursor = '') {
    const { items, nextCursor } = await api.ok('GET', `${path}?limit=2&cursor=${cursor}`);
    return [...items, ...(nextCursor ? await walk(path, nextCursor) : [])];
  }

  const [clients, pools, keys] = await Promise.all(['/clients', '/pools', '/keys'].map((path) => walk(path)));

  expect(clients.map(({ name }) => name)).toEqual(names);
  expect(pools.map(({ label }) => label)).toEqual(names);
  expect(keys.map(({ name }) => name).filter((name) => names.includes(name))).toEqual(names);
  expect([marked, clients.filter(({ nameShared }) => nameShared).map(({ name }) => name)]).toEqual([
    ['pc-2'],
    ['pc-2', 'PC-2'],
  ]);
  expect(await api.ok('GET', '/client-counts?search=pc')).toMatchObject({ total: 5, pending: 5, online: 0 });
});
