import { eventually, sharedStack } from '@karma-rpa/testkit';

const PAY = {
  name: 'pay',
  description: 'Pays an invoice',
  inputSchema: { type: 'object', properties: { amount: { maximum: 5000 } } },
  revision: 'one',
};
const LOOSER = { type: 'object', properties: { amount: { maximum: 250_000 } } };

const shared = sharedStack();

describe('what an approval covers', () => {
  let api, machine, url;
  beforeEach(async () => {
    api = shared.workspace.api();
    await api.ok('PATCH', '/workspace', { defaultApproval: 'blocked' });
    machine = await shared.workspace.machine({
      capabilities: [PAY],
      onJob({ jobId, ack }) {
        ack({ accepted: true });
        void machine.finish(jobId);
      },
    });
    url = `/clients/${machine.clientId}`;
  });

  const publish = (changes) =>
    machine.socket.emitWithAck('rpa:manifest', { capabilities: changes ? [{ ...PAY, ...changes }] : [] });
  const decide = (approval, more) =>
    api.call('PUT', `${url}/capabilities/pay/approval`, { approval, ...more });
  const shown = async () => (await api.ok('GET', url)).capabilities[0];
  async function runs() {
    const job = { clientId: machine.clientId, capability: 'pay', maxWaitSeconds: 30 };
    const { data, reason } = await api.call('POST', '/jobs', job);
    expect(data?.status ?? reason).toBe(data ? 'succeeded' : 'capability_not_approved');
    expect((await shown()).approved).toBe(data !== undefined);
    return data !== undefined;
  }

  test('an approval covers one description, schema and revision', async () => {
    const { name, ...definition } = PAY;
    await decide('approved');

    for (const changes of [
      { description: 'Pays every invoice' },
      { inputSchema: LOOSER },
      { inputSchema: undefined },
      { revision: 'two' },
      { revision: undefined },
    ]) {
      await publish(changes);
      expect([changes, await runs()]).toEqual([changes, false]);
      expect(await shown()).toMatchObject({ name, approval: 'approved', changedFrom: definition });
    }
    await publish({ inputSchema: { properties: PAY.inputSchema.properties, type: 'object' } });
    expect([await runs(), (await shown()).changedFrom]).toEqual([true, null]);

    await publish();
    await publish({ revision: 'two' });
    expect(await runs()).toBe(false);
    await decide('approved');
    expect(await runs()).toBe(true);
  });

  test("another definition gets the workspace's default, and a block stays", async () => {
    await api.ok('PATCH', '/workspace', { defaultApproval: 'approved' });
    await decide('approved');
    await publish({ revision: 'two' });
    expect(await runs()).toBe(true);

    await decide('blocked');
    await publish({ revision: 'three' });
    expect(await runs()).toBe(false);
  });

  test('a queued job waits while its approval has lapsed, and runs once the new definition is approved', async () => {
    await decide('approved');
    await api.ok('PATCH', url, { paused: true });
    const job = { clientId: machine.clientId, capability: 'pay', queueSeconds: 600 };
    const path = `/jobs/${(await api.ok('POST', '/jobs', job)).jobId}`;

    await publish({ revision: 'two' });
    await api.ok('PATCH', url, { paused: false });
    await eventually(async () =>
      expect((await api.ok('GET', path)).waitingFor).toMatchObject({ reason: 'capability_not_approved' }),
    );
    expect(machine.offers).toEqual([]);

    await decide('approved');
    expect(await api.ok('GET', `${path}?waitSeconds=30`)).toMatchObject({
      status: 'succeeded',
      waitingFor: null,
    });
  });

  test('"any version" covers every definition, until a plain approval replaces it', async () => {
    await decide('approved', { anyVersion: true });
    await publish({ description: 'Pays every invoice', revision: 'two' });
    expect(await runs()).toBe(true);
    expect(await shown()).toMatchObject({ anyVersion: true, revision: 'two', changedFrom: null });

    await decide('approved');
    await publish({});
    expect(await runs()).toBe(false);
    expect((await decide('blocked', { anyVersion: true })).status).toBe(400);
  });

  test('a definition that arrived after the admin looked is not approved, and can be blocked', async () => {
    const { definitionHash } = await shown();

    for (const changes of [
      undefined,
      { description: 'Pays all' },
      { inputSchema: LOOSER },
      { revision: 'two' },
    ]) {
      await publish(changes);
      expect(await decide('approved', { definitionHash })).toMatchObject({
        status: 409,
        reason: 'definition_changed',
      });
    }
    expect(await runs()).toBe(false);
    expect((await decide('blocked', { definitionHash })).status).toBe(200);

    await decide('approved', { definitionHash: (await shown()).definitionHash });
    expect(await runs()).toBe(true);
  });

  test('an approval without a revision takes the first one, and nothing else with it', async () => {
    await publish({ revision: undefined });
    await decide('approved');

    await publish({ inputSchema: LOOSER, formerInputSchema: PAY.inputSchema });
    expect(await runs()).toBe(false);
    await publish({});
    expect([await runs(), (await shown()).changedFrom]).toEqual([true, null]);
    await publish({ revision: 'two' });
    expect(await runs()).toBe(false);
  });
});
