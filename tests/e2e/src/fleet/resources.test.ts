import { Api, sharedStack } from '@karma-rpa/testkit';
import { FLEET_STACK } from './stacks.ts';

const PORTAL = { name: 'Tax portal', seats: 3, capabilities: ['file_return', 'fetch_notice'] };

const shared = sharedStack(FLEET_STACK);

describe('shared resources', () => {
  let api;
  beforeEach(() => void (api = shared.workspace.api()));

  test('a resource is created, changed and deleted, and each is audited', async () => {
    const { id, ...created } = await api.ok('POST', '/resources', PORTAL);
    const change = (body) => api.ok('PATCH', `/resources/${id}`, body);

    expect(created).toMatchObject({
      seats: 3,
      maxJobsPerHour: null,
      capabilities: ['fetch_notice', 'file_return'],
    });
    expect(await change({ seats: null, maxJobsPerHour: 60 })).toEqual({
      id,
      ...created,
      seats: null,
      maxJobsPerHour: 60,
    });
    expect(await change({ name: 'Portal', capabilities: ['a', 'a'] })).toMatchObject({
      maxJobsPerHour: 60,
      capabilities: ['a'],
    });
    await api.ok('DELETE', `/resources/${id}`);

    expect((await api.ok('GET', '/resources')).items).toEqual([]);
    expect((await api.ok('GET', `/audit?subjectId=${id}`)).items.map(({ action }) => action)).toEqual([
      'resource.deleted',
      'resource.updated',
      'resource.updated',
      'resource.created',
    ]);
    await api.ok('POST', '/resources', { ...PORTAL, capabilities: ['a'] });
  });

  test('its use counts the seats that are held now, and the jobs of the hour', async () => {
    const { id } = await api.ok('POST', '/resources', { ...PORTAL, capabilities: ['echo', 'hold'] });
    const { clientId } = await shared.workspace.machine();
    await api.ok('POST', '/jobs', { clientId, capability: 'echo', maxWaitSeconds: 30 });
    const { jobId } = await api.ok('POST', '/jobs', { clientId, capability: 'hold' });

    expect(await api.ok('GET', `/resources/${id}/use`)).toEqual({
      seatsInUse: 1,
      jobsLastHour: 2,
      holders: [{ jobId, clientId, capability: 'hold', status: 'running', reference: null }],
    });
  });

  test('bad values are refused', async () => {
    const resource = await api.ok('POST', '/resources', PORTAL);
    const bodies = [
      ...[0, -1, 1.5, '3', 10_001].map((seats) => ({ seats })),
      ...[null, 'a', [''], ['a\0'], [7], Array.from({ length: 201 }, (_, n) => `c${n}`)].map(
        (capabilities) => ({ capabilities }),
      ),
    ];
    for (const body of bodies) {
      const created = await api.call('POST', '/resources', {
        name: 'Other',
        seats: 1,
        capabilities: [],
        ...body,
      });
      const changed = await api.call('PATCH', `/resources/${resource.id}`, body);
      expect([body, created.reason, changed.reason]).toEqual([body, 'invalid_request', 'invalid_request']);
    }
    expect((await api.ok('GET', '/resources')).items).toEqual([resource]);
  });

  test('a name or a capability that is taken is a conflict that changes nothing', async () => {
    await api.ok('POST', '/resources', PORTAL);
    const bank = await api.ok('POST', '/resources', { name: 'Bank', seats: 1, capabilities: ['pay'] });
    const change = (body) => api.call('PATCH', `/resources/${bank.id}`, body);

    expect(await change({ name: PORTAL.name })).toMatchObject({ status: 409, reason: 'resource_name_taken' });
    expect(await change({ seats: 9, capabilities: ['file_return'] })).toMatchObject({
      status: 409,
      reason: 'capability_already_tied',
      error: expect.stringMatching(/"file_return".*"Tax portal"/),
    });
    expect(await api.ok('GET', `/resources/${bank.id}`)).toEqual(bank);
    await (await shared.stack.workspace()).api().ok('POST', '/resources', PORTAL);
  });

  test('of several resources that ask for a capability at once, one gets it', async () => {
    const answers = await Promise.all(
      [0, 1, 2, 3].map((n) =>
        shared.workspace.api(n % 2).call('POST', '/resources', { ...PORTAL, name: `R${n}` }),
      ),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
  });

  test('a key that is narrowed to capabilities sees only those, and their resources', async () => {
    await api.ok('POST', '/resources', PORTAL);
    const bank = await api.ok('POST', '/resources', { name: 'Bank', seats: 1, capabilities: ['pay'] });
    const key = await api.ok('POST', '/keys', {
      name: 'Filer',
      permission: 'read',
      capabilities: ['file_return'],
    });
    const narrowed = new Api(api.url, key.apiKey);

    expect((await narrowed.ok('GET', '/resources')).items).toMatchObject([{ capabilities: ['file_return'] }]);
    expect(await narrowed.call('GET', `/resources/${bank.id}`)).toMatchObject({ status: 404 });
  });
});
