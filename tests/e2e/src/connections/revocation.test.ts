import { eventually, mintToken, sharedStack } from '@karma-rpa/testkit';
import { Redis } from 'ioredis';
import { closed, expectToRunJobs, handshake, refusal } from './handshakes.ts';
import { TWO_REGISTRIES } from './stacks.ts';

const shared = sharedStack(TWO_REGISTRIES);

async function expectRevokedOnce(credentials) {
  const { clientId } = credentials;
  const api = shared.workspace.api();
  const client = await api.ok('GET', `/clients/${clientId}`);
  expect(client).toMatchObject({ status: 'revoked', online: false });
  expect(client.revocation.reason).toBe('duplicate_connection');
  const mint = await api.call('POST', `/clients/${clientId}/connect-token`, credentials);
  expect(mint).toMatchObject({ status: 403, reason: 'client_revoked' });
  const { items } = await api.ok('GET', `/audit?subjectId=${clientId}`);
  expect(items.filter(({ action }) => action === 'client.revoked')).toMatchObject([
    { actor: { type: 'system' }, details: { connections: client.revocation.connections } },
  ]);
  return client.revocation;
}

async function contend(credentials, options, fingerprint) {
  const token = await mintToken(shared.stack.url, credentials, fingerprint);
  return handshake(shared.stack, { token }, { via: 1, ...options });
}

describe('two live holders of a credential', () => {
  test.each(['websocket', 'polling'])(
    'a live duplicate on another gateway revokes and closes both, with evidence (%s)',
    async (transport) => {
      const socket = { transports: [transport] };
      const holder = await shared.workspace.machine({ socket, fingerprint: { host: 'desk' } });

      const outcome = await contend(holder.credentials, socket, { host: 'clone' });

      expect(outcome).toEqual(refusal('duplicate_connection'));
      await closed(holder.socket);
      expect((await expectRevokedOnce(holder.credentials)).connections).toMatchObject([
        { role: 'holder', address: '127.0.0.1', machineFingerprint: { host: 'desk' } },
        { role: 'contender', address: '127.0.0.1', machineFingerprint: { host: 'clone' } },
      ]);
    },
  );

  test('a clone with the same fingerprint on the same gateway is caught, and a reissue is the way back', async () => {
    const { workspace } = shared;
    const [fingerprint, bystander] = [{ host: 'vm' }, await workspace.machine()];
    const holder = await workspace.machine({ fingerprint });

    expect(await contend(holder.credentials, { via: 0 }, fingerprint)).toEqual(
      refusal('duplicate_connection'),
    );

    const path = `/clients/${holder.clientId}`;
    await workspace.api().ok('POST', `${path}/revoke`);
    await expectRevokedOnce(holder.credentials);
    const { registrationToken } = await workspace.api().ok('POST', `${path}/reissue`);
    await workspace.connect(await workspace.api().ok('POST', `${path}/exchange`, { registrationToken }))
      .online;
    await expectToRunJobs(workspace, holder.clientId);
    await expectToRunJobs(workspace, bystander.clientId);
  });

  test.each([
    ['beside a holder', true],
    ['for a free lock', false],
  ])('six contenders at once %s cause one revocation, and none stays connected', async (_, held) => {
    const { stack, workspace } = shared;
    const credentials = await workspace.enrol();
    const earlier = held ? [await contend(credentials)] : [];
    const tokens = await Promise.all(Array.from({ length: 6 }, () => mintToken(stack.url, credentials)));

    const outcomes = await Promise.all(
      tokens.map((token, at) => handshake(stack, { token }, { via: at % 2 })),
    );

    for (const { socket, reason } of [...earlier, ...outcomes]) {
      if (socket) await closed(socket);
      else expect(['duplicate_connection', 'client_revoked']).toContain(reason);
    }
    await expectRevokedOnce(credentials);
  });

  test('emptying Redis revokes nobody, and a duplicate is caught afterwards', async () => {
    const holder = await shared.workspace.machine();
    const redis = new Redis(shared.stack.redisUrl);
    await redis.flushall().finally(() => redis.disconnect());
    await expectToRunJobs(shared.workspace, holder.clientId);

    expect(await contend(holder.credentials)).toEqual(refusal('duplicate_connection'));

    await closed(holder.socket);
    await expectRevokedOnce(holder.credentials);
  });

  test('while Redis is away a duplicate is still caught, and an admin can still close a socket', async () => {
    const { stack, workspace } = shared;
    const [holder, other] = [await workspace.machine(), await workspace.machine({ via: 1 })];
    await stack.redis.stop('SIGKILL');
    try {
      expect(await contend(holder.credentials)).toEqual(refusal('duplicate_connection'));
      await workspace.api(0).ok('POST', `/clients/${other.clientId}/revoke`);
      await closed(holder.socket);
      await closed(other.socket);
    } finally {
      await stack.redis.start();
    }
    await eventually(() => expectRevokedOnce(holder.credentials));
  });

  test('a used token replayed beside a live socket is refused, and the socket is untouched', async () => {
    const { stack, workspace } = shared;
    const credentials = await workspace.enrol();
    const token = await mintToken(stack.url, credentials);
    const holder = workspace.connect(credentials, { socket: { auth: { token } } });
    await holder.online;

    for (const via of [0, 1])
      expect(await handshake(stack, { token }, { via })).toEqual(refusal('invalid_token'));

    await expectToRunJobs(workspace, holder.clientId);
  });
});
