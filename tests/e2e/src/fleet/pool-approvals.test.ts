import { Api, eventually, sharedStack } from '@karma-rpa/testkit';
import { PAY, payScene } from './scene.ts';
import { FLEET_STACK } from './stacks.ts';

const shared = sharedStack(FLEET_STACK);

let api, member, publish, shown, forPool, forClient, runs;
beforeEach(async () => {
  ({ api, member, publish, shown, forPool, forClient, runs } = await payScene(shared));
});

describe("a pool's decision", () => {
  test('covers later members that publish the same definition, however its schema is ordered', async () => {
    const first = await member(['erp']);
    const { definitionHash } = await shown(first);
    expect((await forPool('erp', 'approved')).data).toMatchObject({
      ...{ label: 'erp', name: 'pay', approval: 'approved', members: 1, definitionHashes: [definitionHash] },
      tally: { clients: 1, approved: 1 },
    });

    const [later, other, outsider] = await Promise.all([
      member(['erp'], { inputSchema: { properties: PAY.inputSchema.properties, type: 'object' } }),
      member(['erp'], { description: 'Pays every invoice' }),
      member(['hr']),
    ]);

    expect(await runs(first, later, other, outsider)).toEqual([true, true, false, false]);
    expect(await shown(later)).toMatchObject({ approval: 'default', decidedBy: 'pool', decidingPool: 'erp' });
    expect(await api.ok('GET', `/clients/${other.clientId}`)).toMatchObject({
      changedCapabilityCount: 1,
      capabilities: [{ decidedBy: 'default', changedFrom: { description: PAY.description } }],
    });
    expect(
      (await api.ok('GET', '/audit')).items.find(({ action }) => action === 'pool.approval_set'),
    ).toMatchObject({
      details: { label: 'erp', capability: 'pay', approval: 'approved', definitionHash },
    });
  });

  test('is refused for an unknown label, for members that disagree, and for a definition that is gone', async () => {
    const [usual, odd] = [await member(['erp']), await member(['erp'], { revision: 'two' })];
    const { definitionHash } = await shown(odd);
    expect(await forPool('ERP', 'blocked')).toMatchObject({ status: 404, reason: 'pool_not_found' });
    expect(await forPool('erp', 'approved')).toMatchObject({ status: 409, reason: 'definition_ambiguous' });

    await forPool('erp', 'blocked');
    await publish(odd, { revision: 'three' });
    expect(await forPool('erp', 'approved', { definitionHash })).toMatchObject({
      reason: 'definition_changed',
    });
    expect(await forClient(usual, 'approved')).toMatchObject({ approved: false, decidingPool: 'erp' });
  });

  test('is not held up by a blocked member, and does not cover what only that one publishes', async () => {
    const [usual, odd] = await Promise.all([member(['erp']), member(['erp'], { revision: 'two' })]);
    await forClient(odd, 'blocked');
    const definitionHashes = [(await shown(usual)).definitionHash];

    expect((await forPool('erp', 'approved')).data).toMatchObject({
      definitionHashes,
      tally: { approved: 1, blocked: 1 },
    });
    const again = await forPool('erp', 'approved', {
      everyRevision: true,
      definitionHash: definitionHashes[0],
    });
    expect(again.data).toMatchObject({ definitionHashes });
  });

  test('can cover every revision that its members publish now, and nothing else', async () => {
    const [anna, ben, outsider] = await Promise.all([
      member(['erp']),
      member(['erp'], { revision: 'ben' }),
      member(['hr'], { revision: 'hr' }),
    ]);
    const everyRevision = true;
    expect((await forPool('erp', 'approved')).error).toContain('`everyRevision`');
    expect((await forPool('erp', 'blocked', { everyRevision })).status).toBe(400);
    expect((await forPool('erp', 'approved', { everyRevision })).data.tally).toMatchObject({ approved: 2 });

    await api.ok('PATCH', `/clients/${outsider.clientId}`, { labels: ['erp'] });
    const odd = await member(['erp'], { description: 'Pays every invoice' });
    expect(await runs(anna, ben, outsider, odd)).toEqual([true, true, false, false]);

    expect((await forPool('erp', 'approved', { everyRevision })).reason).toBe('definition_ambiguous');
    await forPool('erp', 'approved', { everyRevision, definitionHash: (await shown(anna)).definitionHash });
    await publish(ben, { revision: 'edited' });
    expect(await runs(anna, ben, outsider, odd)).toEqual([true, false, true, false]);
  });

  test('on a name that nobody publishes takes the first definition, and each first revision', async () => {
    const [first, second] = [await member(['erp'], null), await member(['erp'], null)];
    expect((await forPool('erp', 'approved')).data.definitionHashes).toEqual([]);
    await publish(first, { revision: undefined });
    await publish(second, { description: 'Pays every invoice' });
    expect(await runs(first, second)).toEqual([true, false]);

    await publish(first, {});
    await publish(second, { revision: 'two' });
    expect(await runs(first, second)).toEqual([true, false]);
    await publish(first, { revision: 'two' });
    expect(await runs(first)).toEqual([false]);
  });

  test('without a revision follows an upgrade for that member alone, once, and while it lasts', async () => {
    const old = { revision: undefined };
    const [upgraded, blocked, unseen] = await Promise.all([
      member(['erp'], old),
      member(['erp'], old),
      member(['erp'], { revision: 'unseen' }),
    ]);
    const { definitionHash } = await shown(upgraded);
    await forPool('erp', 'approved', { definitionHash });
    await forClient(blocked, 'blocked');
    const publishAll = async (machine, ...manifests) => {
      for (const changes of manifests) await publish(machine, changes);
      return (await runs(machine))[0];
    };

    await publish(blocked, { revision: 'unseen' });
    expect({
      followsAnother: await publishAll(unseen),
      passesForAnUpgrade: await publishAll(unseen, old, { revision: 'other' }),
      first: await publishAll(upgraded, {}),
      second: await publishAll(upgraded, old, { revision: 'two' }),
      firstAgain: await publishAll(upgraded, {}),
    }).toEqual({
      ...{ followsAnother: false, passesForAnUpgrade: false, second: false },
      ...{ first: true, firstAgain: true },
    });

    await forPool('erp', 'approved', { definitionHash: (await shown(unseen)).definitionHash });
    expect(await runs(upgraded)).toEqual([true]);
    await forPool('erp', 'blocked');
    await forPool('erp', 'approved', { definitionHash: (await shown(unseen)).definitionHash });
    expect(await runs(upgraded, unseen)).toEqual([false, true]);
  });

  test('can be repeated while its members are being upgraded, and then covers no more', async () => {
    const old = { revision: undefined };
    const [upgraded] = await Promise.all([member(['erp'], old), member(['erp'], old)]);
    const { definitionHashes } = (await forPool('erp', 'approved')).data;
    await publish(upgraded, {});

    expect((await forPool('erp', 'approved')).data).toMatchObject({
      definitionHashes,
      tally: { approved: 2 },
    });
  });

  test('that blocks is lifted by no change of labels, unless that is asked for', async () => {
    await api.ok('PATCH', '/workspace', { defaultApproval: 'approved' });
    const [machine, inBoth] = await Promise.all([member(['erp']), member(['erp', 'hr'])]);
    await Promise.all([forPool('erp', 'blocked'), forPool('hr', 'blocked')]);
    const path = `/clients/${machine.clientId}`;
    const inBulk = { clientIds: [machine.clientId, inBoth.clientId], removeLabels: ['erp'] };

    const refusals = await Promise.all([
      api.call('PATCH', path, { removeLabels: ['erp'] }),
      api.call('PATCH', path, { labels: ['other'], name: 'Renamed' }),
      api.call('POST', '/bulk/clients/update', inBulk),
      api.call('POST', '/bulk/clients/update', { ...inBulk, dryRun: true }),
    ]);

    for (const refusal of refusals)
      expect(refusal).toMatchObject({
        ...{ status: 409, reason: 'lifts_block' },
        error: expect.stringContaining('"pay" in the pool "erp"'),
      });
    expect((await api.ok('GET', path)).name).not.toBe('Renamed');
    await api.ok('PATCH', `/clients/${inBoth.clientId}`, { removeLabels: ['erp'] });
    expect(await runs(machine, inBoth)).toEqual([false, false]);
    await api.ok('PATCH', path, { labels: [], liftBlocks: true });
    expect(await runs(machine)).toEqual([true]);
  });

  test("starts the pool's queued jobs if it approves, and ends them alone if it blocks", async () => {
    const machine = await member(['erp']);
    const queue = async (target) =>
      `/jobs/${(await api.ok('POST', '/jobs', { ...target, capability: 'pay', queueSeconds: 600 })).jobId}`;
    await forPool('erp', 'approved');
    await api.ok('PATCH', '/pools/erp', { paused: true });
    const [forThePool, forTheClient] = [
      await queue({ pool: 'erp' }),
      await queue({ clientId: machine.clientId }),
    ];
    expect((await api.ok('GET', '/queue?pool=erp&capability=pay')).queued).toBe(1);

    await forPool('erp', 'blocked');
    await api.ok('PATCH', '/pools/erp', { paused: false });
    expect(await api.ok('GET', `${forThePool}?waitSeconds=30`)).toMatchObject({
      reason: 'capability_not_approved',
      mayHaveRun: false,
    });
    await eventually(async () =>
      expect((await api.ok('GET', forTheClient)).waitingFor).toMatchObject({
        reason: 'capability_not_approved',
      }),
    );

    await forPool('erp', 'approved');
    expect((await api.ok('GET', `${forTheClient}?waitSeconds=30`)).status).toBe('succeeded');
  });
});

test('capabilities are listed across the fleet with their versions and decisions, within a key and a workspace', async () => {
  const [first, , odd, silent] = await Promise.all([
    member(['erp']),
    member(['erp', 'hr']),
    member(['hr'], { revision: 'two' }),
    member([], null),
  ]);
  await forPool('erp', 'approved');
  await api.ok('PUT', `/clients/${silent.clientId}/capabilities/Pay-10/approval`, { approval: 'blocked' });
  await api.ok('PUT', '/pools/hr/capabilities/pay-9/approval', { approval: 'approved' });
  const names = async (query, as = api) =>
    (await as.ok('GET', `/capabilities?${query}`)).items.map(({ name }) => name);

  const { items, nextCursor } = await api.ok('GET', '/capabilities?limit=2');
  expect(items).toMatchObject([
    {
      ...{
        name: 'pay',
        description: PAY.description,
        versionCount: 2,
        pools: ['erp', 'hr'],
        approvingPools: ['erp'],
      },
      tally: { clients: 3, approved: 2, blocked: 0, awaiting: 1 },
    },
    { name: 'pay-9', tally: { clients: 0 }, approvingPools: ['hr'] },
  ]);
  expect(
    await Promise.all(
      [`cursor=${nextCursor}`, 'awaiting=true', 'unpublished=true', 'pool=erp', 'search=10'].map((query) =>
        names(query),
      ),
    ),
  ).toEqual([['Pay-10'], ['pay'], ['pay-9', 'Pay-10'], ['pay'], ['Pay-10']]);
  const { versions, pools } = await api.ok('GET', '/capabilities/pay');
  expect(versions).toMatchObject([
    {
      revision: 'two',
      inputSchema: PAY.inputSchema,
      clients: [{ id: odd.clientId }],
      pools: ['hr'],
      tally: { awaiting: 1 },
    },
    { revision: 'one', tally: { clients: 2, approved: 2 } },
  ]);
  expect(pools).toMatchObject([
    { label: 'erp', approval: 'approved', definitionHashes: [versions[1].definitionHash] },
    { label: 'hr', approval: 'default', tally: { clients: 2, awaiting: 1 } },
  ]);
  expect((await api.ok('GET', '/client-ids?capability=pay&decision=awaiting')).clientIds).toEqual([
    odd.clientId,
  ]);
  expect((await api.ok('GET', '/capabilities/Pay-10')).unpublished).toMatchObject([
    { clientId: silent.clientId, approval: 'blocked' },
  ]);
  expect((await api.ok('GET', `/clients/${silent.clientId}`)).unpublishedApprovals).toEqual([
    { name: 'Pay-10', approval: 'blocked', anyVersion: false },
  ]);

  const narrowed = async (scope) =>
    new Api(
      shared.stack.url,
      (await api.ok('POST', '/keys', { name: 'Narrow', permission: 'read', ...scope })).apiKey,
    );
  const ofFirst = await narrowed({ clientIds: [first.clientId] });
  expect(await names('', ofFirst)).toEqual(['pay']);
  expect(await ofFirst.ok('GET', '/capabilities/pay')).toMatchObject({
    tally: { clients: 1 },
    pools: [{ label: 'erp' }],
  });
  for (const other of [await narrowed({ capabilities: ['other'] }), (await shared.stack.workspace()).api()]) {
    expect(await names('', other)).toEqual([]);
    expect(await other.ok('GET', '/capabilities/pay')).toMatchObject({ versions: [], pools: [] });
    expect((await other.ok('GET', '/client-ids?capability=pay')).clientIds).toEqual([]);
  }
});
