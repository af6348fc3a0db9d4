import { Api, sharedStack } from '@karma-rpa/testkit';
import { REGISTRY_STACK } from './stacks.ts';

const shared = sharedStack(REGISTRY_STACK);
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

const asMachine = (gateway = 0) => new Api(shared.stack.gateways[gateway].url);
const exchange = ({ id, registrationToken }, gateway) =>
  asMachine(gateway).call('POST', `/clients/${id}/exchange`, { registrationToken });
const statusOf = async ({ id }) => (await shared.workspace.api().ok('GET', `/clients/${id}`)).status;

describe('enrolment', () => {
  test('register, exchange and connect-token answer exactly as the protocol says', async () => {
    const { workspace } = shared;
    const name = 'Warehouse ERP Machine';
    const machineFingerprint = { host: 'erp-1' };

    const registered = await workspace.api().call('POST', '/clients', { workspaceId: workspace.id, name });
    const { id, registrationToken, createdAt, registrationTokenExpiresAt } = registered.data;
    expect([registered.status, JSON.parse(registered.text)]).toEqual([
      201,
      {
        success: true,
        data: {
          id: expect.any(String),
          name,
          status: 'pending',
          createdAt: expect.stringMatching(ISO_TIME),
          registrationToken: expect.stringMatching(/^karma_reg_[\w-]{43}$/),
          registrationTokenExpiresAt: expect.stringMatching(ISO_TIME),
        },
      },
    ]);
    expect(Date.parse(registrationTokenExpiresAt) - Date.parse(createdAt)).toBe(600_000);

    const exchanged = await asMachine(1).call('POST', `/clients/${id}/exchange`, {
      registrationToken,
      machineFingerprint,
    });
    expect([exchanged.status, JSON.parse(exchanged.text)]).toEqual([
      200,
      { success: true, data: { clientId: id, credential: expect.stringMatching(/^karma_cred_[\w-]{43}$/) } },
    ]);
    expect(await workspace.api().ok('GET', `/clients/${id}`)).toMatchObject({
      status: 'active',
      online: false,
      lastSeenAt: null,
      machineFingerprint,
    });

    const { credential } = exchanged.data;
    const minted = await asMachine().call('POST', `/clients/${id}/connect-token`, {
      credential,
      machineFingerprint,
    });
    expect([minted.status, JSON.parse(minted.text)]).toEqual([
      200,
      { success: true, data: { token: expect.any(String), expiresIn: 60 } },
    ]);
    for (const { headers } of [registered, exchanged, minted])
      expect(headers.get('cache-control')).toBe('no-store');
  });

  test('of 20 exchanges that race across two gateways and two registries, one wins', async () => {
    const registration = await shared.workspace.register();

    const answers = await Promise.all(Array.from({ length: 20 }, (_, at) => exchange(registration, at % 2)));

    const winners = answers.filter(({ success }) => success);
    expect(winners).toHaveLength(1);
    expect(answers.filter(({ status, reason }) => status === 401 && reason === 'invalid_token')).toHaveLength(
      19,
    );
    expect((await exchange(registration)).reason).toBe('invalid_token');
    await shared.workspace.connect(winners[0].data).online;
  });

  test('a wrong token or a bad body does not use up the right token', async () => {
    const registration = await shared.workspace.register();
    const oversized = { ...registration, machineFingerprint: 'x'.repeat(16 * 1024) };

    expect((await exchange({ ...registration, registrationToken: 'karma_reg_wrong' })).status).toBe(401);
    expect((await asMachine().call('POST', `/clients/${registration.id}/exchange`, oversized)).status).toBe(
      400,
    );

    expect(await statusOf(registration)).toBe('pending');
    expect((await exchange(registration)).status).toBe(200);
  });

  test('an expired registration token is refused, and a reissue gives a fresh one', async () => {
    const registration = await shared.workspace.register();
    await shared.stack.sql(
      `UPDATE registry.clients SET registration_token_expires_at = registration_token_expires_at - interval '601 s'
       WHERE id = $1`,
      [registration.id],
    );

    expect(await exchange(registration)).toMatchObject({ status: 401, reason: 'invalid_token' });

    const reissued = await shared.workspace.api().ok('POST', `/clients/${registration.id}/reissue`);
    expect((await exchange(reissued)).status).toBe(200);
  });

  test.each(['revoke', 'reissue'])('a pending registration token dies with a %s', async (act) => {
    const registration = await shared.workspace.register();
    await shared.workspace.api().ok('POST', `/clients/${registration.id}/${act}`);

    expect(await exchange(registration)).toMatchObject({ status: 401, reason: 'invalid_token' });
  });
});
