import { randomUUID } from 'node:crypto';
import { Api, sharedStack } from '@karma-rpa/testkit';
import { FLEET_STACK } from './stacks.ts';

const shared = sharedStack(FLEET_STACK);

describe('enrolment keys', () => {
  let api;
  beforeEach(() => void (api = shared.workspace.api()));

  const createKey = (more) => api.ok('POST', '/enrolment-keys', { name: 'Desktops', maxUses: 5, ...more });
  const enrol = ({ enrolmentKey }, more = {}, gateway = 0) =>
    new Api(shared.stack.gateways[gateway].url).call('POST', '/enrolments', {
      enrolmentKey,
      nonce: randomUUID(),
      name: 'desk',
      ...more,
    });
  const listKeys = async () => (await api.ok('GET', '/enrolment-keys')).items;
  const listClients = async () => (await api.ok('GET', '/clients?limit=200')).items;

  test("a machine gets a client with the key's labels and approvals, not its own, and the use is audited", async () => {
    await api.ok('PATCH', '/workspace', { defaultApproval: 'blocked' });
    const key = await createKey({ labels: ['finance'], approvedCapabilities: ['echo'] });

    const { data } = await enrol(key, { labels: ['payroll'], approvedCapabilities: ['hold'] });
    await shared.workspace.connect(data).online;

    const run = (capability) =>
      api.call('POST', '/jobs', { clientId: data.clientId, capability, maxWaitSeconds: 30 });
    expect(await run('echo')).toMatchObject({ data: { success: true } });
    expect(await run('hold')).toMatchObject({ reason: 'capability_not_approved' });
    expect(await listClients()).toMatchObject([{ name: 'desk', status: 'active', labels: ['finance'] }]);
    const { enrolmentKey, ...listed } = key;
    expect(enrolmentKey).toMatch(/^karma_enrol_[\w-]{43}$/);
    expect(await listKeys()).toEqual([{ ...listed, uses: 1, hint: enrolmentKey.slice(-4) }]);
    expect(Date.parse(key.expiresAt) - Date.parse(key.createdAt)).toBe(7 * 24 * 3600 * 1000);
    expect((await api.ok('GET', `/audit?subjectId=${key.id}`)).items).toMatchObject([
      {
        action: 'enrolment_key.used',
        subjectName: 'Desktops',
        actor: { type: 'machine', id: data.clientId },
        details: { address: '127.0.0.1', use: 1 },
      },
      { action: 'enrolment_key.created' },
    ]);
  });

  test('of 300 machines behind one address, exactly as many enrol as the key has uses, under names of their own', async () => {
    const key = await createKey({ maxUses: 150 });

    const answers = await Promise.all(Array.from({ length: 300 }, (_, index) => enrol(key, {}, index % 2)));

    const count = (wanted) => answers.filter(({ reason }) => reason === wanted).length;
    expect([count(undefined), count('enrolment_key_used_up')]).toEqual([150, 150]);
    expect(new Set((await listClients()).map(({ name }) => name)).size).toBe(150);
    expect(await listKeys()).toMatchObject([{ uses: 150, status: 'used_up' }]);
  });

  test('a repeated request gets the same answer and spends one use, also at once and after the key has ended', async () => {
    const [key, nonce] = [await createKey({ maxUses: 1 }), randomUUID()];

    const answers = await Promise.all([0, 1, 0, 1].map((gateway) => enrol(key, { nonce }, gateway)));
    await api.ok('DELETE', `/enrolment-keys/${key.id}`);
    answers.push(await enrol(key, { nonce, name: 'renamed meanwhile' }));

    expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
    await shared.workspace.connect(answers[0].data).online;
    expect(await listClients()).toHaveLength(1);
    expect(await listKeys()).toMatchObject([{ uses: 1 }]);
  });

  test.each([
    ['POST', '/revoke'],
    ['POST', '/reissue'],
    ['DELETE', ''],
  ])('repeating the request does not undo %s /clients/{id}%s', async (method, action) => {
    const [key, nonce] = [await createKey(), randomUUID()];
    const { data } = await enrol(key, { nonce });
    await api.ok(method, `/clients/${data.clientId}${action}`);

    expect(await enrol(key, { nonce })).toMatchObject({ status: 403, reason: 'client_revoked' });
    expect(await listKeys()).toMatchObject([{ uses: 1 }]);
  });

  test('a key that is wrong, expired or revoked says so, and the clients that it enrolled stay', async () => {
    const [expired, revoked] = [await createKey(), await createKey()];
    const { data } = await enrol(revoked);
    await shared.stack.sql('UPDATE registry.enrolment_keys SET expires_at = now() WHERE id = $1', [
      expired.id,
    ]);
    await api.ok('DELETE', `/enrolment-keys/${revoked.id}`);

    for (const [key, reason] of [
      [{ enrolmentKey: shared.workspace.apiKey }, 'invalid_enrolment_key'],
      [expired, 'enrolment_key_expired'],
      [revoked, 'enrolment_key_revoked'],
    ]) {
      expect(await enrol(key)).toMatchObject({ reason });
      expect(await api.call('POST', '/enrolments/preview', key)).toMatchObject({ reason });
    }
    await shared.workspace.connect(data).online;
    const { items, nextCursor } = await api.ok('GET', '/enrolment-keys?limit=1');
    const rest = await api.ok('GET', `/enrolment-keys?cursor=${nextCursor}`);
    expect([...items, ...rest.items].map(({ status }) => status)).toEqual(['revoked', 'expired']);
  });

  test('an enrolment key is no API key, and bad settings or a weak nonce are refused', async () => {
    const key = await createKey();
    expect(await new Api(api.url, key.enrolmentKey).call('GET', '/clients')).toMatchObject({ status: 401 });
    expect(await enrol(key, { nonce: 'desk-17' })).toMatchObject({ status: 400 });
    for (const bad of [
      ...[undefined, null, 0, 1.5, '3', 100_001].map((maxUses) => ({ maxUses })),
      ...[null, 0, 367 * 24 * 3600].map((expiresInSeconds) => ({ expiresInSeconds })),
      { labels: [' a'] },
    ]) {
      const { reason } = await api.call('POST', '/enrolment-keys', { name: 'Bad', maxUses: 1, ...bad });
      expect([bad, reason]).toEqual([bad, 'invalid_request']);
    }
    expect(await listKeys()).toMatchObject([{ uses: 0 }]);
  });
});
