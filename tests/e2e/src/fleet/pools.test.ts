import { status } from '@grpc/grpc-js';
import { DispatchServiceService as dispatch } from '@karma-rpa/rpc/dispatch';
import { Api, eventually, sharedStack } from '@karma-rpa/testkit';
import { FLEET_STACK } from './stacks.ts';

const shared = sharedStack(FLEET_STACK);

describe('labels, pools and pauses', () => {
  let api;
  beforeEach(() => void (api = shared.workspace.api()));

  const add = async (name, labels) => (await api.ok('POST', '/clients', { name, labels })).id;
  const change = (id, body) => api.ok('PATCH', `/clients/${id}`, body);
  const setPool = (label, body) => api.ok('PATCH', `/pools/${encodeURIComponent(label)}`, body);
  const names = async (query) => (await api.ok('GET', `/clients?${query}`)).items.map(({ name }) => name);
  const listPools = async (query = '', as = api) => (await as.ok('GET', `/pools?${query}`)).items;

  test('labels are replaced as a whole, compare exactly, and outlive a reissue', async () => {
    const id = await add('A', ['finance', 'Finance', 'finance']);
    await add('B', ['Finance']);
    expect(await change(id, { name: 'A' })).toMatchObject({ labels: ['finance', 'Finance'] });
    expect([await names('label=finance'), await names('label=Finance')]).toEqual([['A'], ['A', 'B']]);

    const odd = ['a/b?c#d %', '{"x" NULL}', '経理'];
    await change(id, { labels: odd });
    await api.ok('POST', `/clients/${id}/reissue`);

    expect(await names('label=finance')).toEqual([]);
    for (const label of odd)
      expect(await setPool(label, { paused: true })).toMatchObject({ label, members: 1 });
    expect(await change(id, { labels: [] })).toMatchObject({ labels: [], paused: false });
  });

  test('a bad label or a stray note is refused and changes nothing', async () => {
    const id = await add('A', ['finance']);
    const bad = ['', ' ', ' a', 'a ', 'a\nb', 'a\0', '\ud800', '.', '..', 'x'.repeat(101), 7, null];
    const bodies = [
      ...bad.map((label) => ({ labels: [label] })),
      ...['finance', null, Array.from({ length: 51 }, (_, index) => `l${index}`)].map((labels) => ({
        labels,
      })),
      { pauseNote: 'Why' },
      { paused: false, pauseNote: 'Why' },
      { paused: true, pauseNote: 'x'.repeat(501) },
      { paused: 'true' },
    ];
    for (const body of bodies)
      expect([body, (await api.call('PATCH', `/clients/${id}`, body)).reason]).toEqual([
        body,
        'invalid_request',
      ]);
    for (const path of ['/pools/%00', '/pools/%20a', `/pools/${'x'.repeat(101)}`])
      expect(await api.call('PATCH', path, { paused: true })).toMatchObject({ status: 400 });
    expect(await api.call('PATCH', '/pools/Finance', { paused: true })).toMatchObject({
      reason: 'pool_not_found',
    });
    expect(await api.ok('GET', `/clients/${id}`)).toMatchObject({ labels: ['finance'], paused: false });
  });

  test('a member that takes no work says why and is not available, and its capabilities are not written again', async () => {
    const capabilities = [{ name: 'echo' }];
    const { clientId, socket } = await shared.workspace.machine({ capabilities });
    await change(clientId, { labels: ['erp'] });
    const versions = () =>
      shared.stack.sql('SELECT xmin::text FROM registry.capabilities WHERE client_id = $1', [clientId]);
    const reason = async () => (await api.ok('GET', `/clients/${clientId}`)).unavailable;
    const written = await versions();

    for (const [unavailable, available] of [
      ['The disk is full.', 0],
      [undefined, 1],
      ['It is stopping.', 0],
    ]) {
      await socket.emitWithAck('rpa:manifest', { capabilities, unavailable });
      expect(await reason()).toBe(unavailable ?? null);
      expect(await listPools()).toMatchObject([{ online: 1, available }]);
    }
    expect(await versions()).toEqual(written);
    socket.disconnect();
    await eventually(async () => expect(await reason()).toBeNull());
  });

  test('a machine cannot label itself', async () => {
    const { id, registrationToken } = await shared.workspace.register();
    const claim = { labels: ['finance'], machineFingerprint: { labels: ['finance'] } };
    const anyone = new Api(shared.stack.url);
    const { credential } = await anyone.ok('POST', `/clients/${id}/exchange`, {
      registrationToken,
      ...claim,
    });
    await anyone.ok('POST', `/clients/${id}/connect-token`, { credential, ...claim });

    const asMachine = new Api(shared.stack.url, credential);
    expect(await asMachine.call('PATCH', `/clients/${id}`, { labels: ['finance'] })).toMatchObject({
      status: 401,
    });
    expect(await listPools()).toEqual([]);
  });

  test('a client shows every pause that holds it, and is free only when all have ended', async () => {
    const id = await add('A', ['finance', 'floor-2']);
    await add('B', []);
    const [{ pausedAt }] = (await change(id, { paused: true, pauseNote: 'New disk' })).pauses;
    const pool = await setPool('finance', { paused: true, pauseNote: 'Patch night' });

    expect((await change(id, { paused: true })).pauses).toEqual([
      { pool: null, pausedAt, pauseNote: 'New disk' },
      { pool: 'finance', pausedAt: pool.pausedAt, pauseNote: 'Patch night' },
    ]);
    expect((await change(id, { paused: true, pauseNote: null })).pauses[0].pauseNote).toBeNull();
    expect(await change(id, { paused: false })).toMatchObject({
      paused: true,
      pauses: [{ pool: 'finance' }],
    });
    expect([await names('paused=true'), await names('paused=false')]).toEqual([['A'], ['B']]);

    await setPool('finance', { paused: false });
    await setPool('finance', { paused: false });
    expect(await names('paused=true')).toEqual([]);
    const { items } = await api.ok('GET', '/audit');
    expect(items.filter(({ action }) => /paused|resumed/.test(action)).reverse()).toMatchObject([
      { action: 'client.paused', subjectId: id, details: { note: 'New disk' } },
      { action: 'pool.paused', details: { label: 'finance', note: 'Patch night' } },
      { action: 'client.paused' },
      { action: 'client.paused' },
      { action: 'client.resumed', subjectId: id },
      { action: 'pool.resumed', details: { label: 'finance' } },
    ]);
  });

  test('pools count their members, and can be paged and searched', async () => {
    const [first, second] = [await shared.workspace.machine(), await shared.workspace.machine()];
    await change(first.clientId, { labels: ['finance', 'hr'] });
    await change(second.clientId, { labels: ['finance'] });
    await add('Not enrolled', ['finance']);
    await setPool('hr', { paused: true });

    const { items, nextCursor } = await api.ok('GET', '/pools?limit=1');
    expect([...items, ...(await listPools(`cursor=${nextCursor}`))]).toMatchObject([
      {
        label: 'finance',
        members: 3,
        online: 2,
        pausedMembers: 1,
        available: 1,
        paused: false,
        pausedAt: null,
      },
      { label: 'hr', members: 1, online: 1, pausedMembers: 1, available: 0, paused: true, pauseNote: null },
    ]);
    expect(await listPools('search=FIN')).toMatchObject([{ label: 'finance' }]);
  });

  test("a caller's pickers list pools, and clients and capabilities by pool", async () => {
    const [{ clientId }] = [await shared.workspace.machine(), await shared.workspace.machine()];
    await change(clientId, { name: 'A', labels: ['finance'] });
    await setPool('finance', { paused: true, pauseNote: 'Patch night' });
    const unset = { search: '', pageSize: 0, pageToken: '', clientId: '', approvedOnly: false };
    const pick = (method, query) => shared.workspace.caller().call(method, { ...unset, ...query });
    const member = { labels: ['finance'], paused: true };

    expect((await pick(dispatch.listPools)).pools).toEqual([
      { label: 'finance', members: 1, online: 1, available: 0, paused: true, pauseNote: 'Patch night' },
    ]);
    expect((await pick(dispatch.listClients, { pool: 'finance' })).clients).toMatchObject([
      { id: clientId, ...member },
    ]);
    expect(
      (await pick(dispatch.listCapabilities, { pool: 'finance', search: 'echo' })).capabilities,
    ).toMatchObject([{ clientId, ...member }]);
    expect(await names('pool=finance')).toEqual(['A']);
    await expect(pick(dispatch.listClients, { pool: '\0' })).rejects.toMatchObject({
      code: status.INVALID_ARGUMENT,
    });
  });

  test('a paused pool that loses its members stays listed until it is resumed, and holds newcomers', async () => {
    const id = await add('A', ['finance']);
    await setPool('finance', { paused: true });
    await api.ok('DELETE', `/clients/${id}`);
    expect(await listPools()).toMatchObject([{ label: 'finance', members: 0, paused: true }]);

    const newcomer = await add('B', ['finance']);
    expect(await names('paused=true')).toEqual(['B']);
    await change(newcomer, { labels: [] });

    expect(await setPool('finance', { paused: false })).toMatchObject({ members: 0, paused: false });
    expect(await listPools()).toEqual([]);
  });

  test("a pause stays in its workspace, and a narrowed key sees only its clients' pools", async () => {
    const id = await add('A', ['finance']);
    await add('B', ['finance', 'hr']);
    await setPool('hr', { paused: true });
    const other = (await shared.stack.workspace()).api();
    await other.ok('POST', '/clients', { name: 'Theirs', labels: ['finance'] });
    await other.ok('PATCH', '/pools/finance', { paused: true });
    const { apiKey } = await api.ok('POST', '/keys', { name: 'A only', permission: 'read', clientIds: [id] });

    expect(await listPools('', new Api(api.url, apiKey))).toMatchObject([
      { label: 'finance', members: 1, pausedMembers: 0, paused: false },
    ]);
  });
});
