import { mintToken, sharedStack } from '@karma-rpa/testkit';
import { closed, expectToRunJobs, handshake, refusal } from '../connections/handshakes.ts';
import { REGISTRY_STACK } from './stacks.ts';

const shared = sharedStack(REGISTRY_STACK);

describe('ending a credential', () => {
  test.each([
    ['revoke', 'POST', '/revoke', 'client_revoked', [403, 'client_revoked'], 'client_revoked'],
    ['reissue', 'POST', '/reissue', 'client_not_active', [401, 'invalid_credential'], 'client_not_active'],
    ['delete', 'DELETE', '', 'invalid_token', [401, 'invalid_credential'], 'client_not_found'],
  ])(
    'a %s closes the socket on any gateway, and stops its tokens, its credential and its jobs',
    async (_, method, suffix, socketReason, [status, reason], jobReason) => {
      const { stack, workspace } = shared;
      const bystander = await workspace.machine({ via: 1 });
      for (const [via, transport] of ['polling', 'websocket'].entries()) {
        const { socket, credentials, clientId } = await workspace.machine({
          via,
          socket: { transports: [transport] },
        });
        const token = await mintToken(stack.url, credentials);

        await workspace.api(0).ok(method, `/clients/${clientId}${suffix}`);

        expect(await workspace.caller().runJob({ clientId, capability: 'echo' })).toMatchObject({
          jobId: '',
          reason: jobReason,
        });
        await closed(socket);
        expect(await handshake(stack, { token })).toEqual(refusal(socketReason));
        const mint = await workspace.api().call('POST', `/clients/${clientId}/connect-token`, credentials);
        expect(mint).toMatchObject({ status, reason });
      }
      await expectToRunJobs(workspace, bystander.clientId);
    },
  );

  test('ending a client that has no socket closes nobody else', async () => {
    const { workspace } = shared;
    const [bystander, { clientId }] = [await workspace.machine(), await workspace.enrol()];

    const revoked = await workspace.api().ok('POST', `/clients/${clientId}/revoke`);

    expect(revoked).toMatchObject({ status: 'revoked', revocation: { reason: 'admin' } });
    await expectToRunJobs(workspace, bystander.clientId);
  });

  test('a reissued client keeps its id, approvals, limits and jobs, and its old credential stays dead', async () => {
    const { stack, workspace } = shared;
    const api = workspace.api();
    const old = await workspace.machine({ fingerprint: { host: 'old' }, limits: { maxJobsPerHour: 7 } });
    const path = `/clients/${old.clientId}`;
    await api.ok('PUT', `${path}/capabilities/hold/approval`, { approval: 'blocked' });
    await expectToRunJobs(workspace, old.clientId);
    const token = await mintToken(stack.url, old.credentials);

    const { status, data } = await api.call('POST', `${path}/reissue`);
    const { registrationToken } = data;
    const credentials = await api.ok('POST', `${path}/exchange`, {
      registrationToken,
      machineFingerprint: { host: 'new' },
    });

    expect([status, data.id, data.status]).toEqual([201, old.clientId, 'pending']);
    expect(await api.ok('GET', path)).toMatchObject({
      online: false,
      machineFingerprint: { host: 'new' },
      maxJobsPerHour: 7,
      capabilities: [{ approval: 'default' }, { name: 'hold', approval: 'blocked' }, {}],
    });
    await workspace.connect(credentials).online;
    expect(await handshake(stack, { token })).toEqual(refusal('invalid_token'));
    expect((await api.call('POST', `${path}/connect-token`, old.credentials)).reason).toBe(
      'invalid_credential',
    );
    await expectToRunJobs(workspace, old.clientId);
    expect((await api.ok('GET', `/jobs?clientId=${old.clientId}`)).items).toHaveLength(2);
  });

  test('a deleted client is gone, and its jobs stay', async () => {
    const { workspace } = shared;
    const { clientId } = await workspace.machine();
    await expectToRunJobs(workspace, clientId);

    await workspace.api().ok('DELETE', `/clients/${clientId}`);

    expect(await workspace.api().call('GET', `/clients/${clientId}`)).toMatchObject({
      status: 404,
      reason: 'client_not_found',
    });
    expect((await workspace.api().ok('GET', '/clients')).items).toEqual([]);
    expect((await workspace.api().ok('GET', '/jobs')).items).toMatchObject([
      { clientId, status: 'succeeded' },
    ]);
  });
});
