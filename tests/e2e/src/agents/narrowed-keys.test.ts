import { DispatchServiceService, ListCapabilitiesRequest, ListClientsRequest } from '@karma-rpa/rpc/dispatch';
import { Api, Caller, sharedStack } from '@karma-rpa/testkit';
import { agentWith } from './agent.ts';
import { AGENTS_STACK } from './stacks.ts';

const shared = sharedStack(AGENTS_STACK);

describe('a narrowed key', () => {
  async function keyFor(scope) {
    const { stack, workspace } = shared;
    const { apiKey } = await workspace
      .api()
      .ok('POST', '/keys', { name: 'Agent', permission: 'write', ...scope });
    const caller = stack.own(new Caller(stack.dispatchers[0].grpc, apiKey));
    return { api: new Api(stack.url, apiKey), caller, agent: await agentWith(stack, apiKey) };
  }

  /** A key for `echo` on one machine, and a job of the admin's on either side of each of its limits. */
  async function setUp() {
    const { workspace } = shared;
    const [mine, other] = [await workspace.machine(), await workspace.machine()];
    const request = ({ clientId }, capability, idempotencyKey) => ({ clientId, capability, idempotencyKey });
    const inside = await workspace.caller().runJob(request(mine, 'echo', 'inside'));
    const otherClient = await workspace.caller().runJob(request(other, 'echo', 'other-client'));
    const otherCapability = await workspace.caller().dispatchJob(request(mine, 'hold', 'other-capability'));
    const key = await keyFor({ clientIds: [mine.clientId.toUpperCase()], capabilities: ['echo'] });
    return { ...key, mine, other, request, inside, otherClient, otherCapability };
  }

  test('dispatches only within its reach, on every path', async () => {
    const { api, caller, agent, mine, other, request, otherCapability } = await setUp();
    await mine.finish(otherCapability.jobId);

    for (const [target, reason] of [
      [request(other, 'echo'), 'client_not_found'],
      [request(mine, 'hold'), 'capability_not_found'],
    ]) {
      const answers = [
        await caller.runJob(target),
        await caller.dispatchJob(target),
        await api.call('POST', '/jobs', target),
        await agent.call('dispatch_job', target),
      ];
      expect(answers).toMatchObject(Array(4).fill({ reason, mayHaveRun: false }));
    }
    expect([mine.offers.length, other.offers.length]).toEqual([2, 1]);
    expect(await caller.runJob(request(mine, 'echo'))).toMatchObject({ success: true });
  });

  test("counts only its own capabilities among a client's jobs of the last hour", async () => {
    const { api, mine } = await setUp();
    const count = async (asker) => (await asker.ok('GET', `/clients/${mine.clientId}/activity`)).jobsLastHour;

    expect([await count(api), await count(shared.workspace.api())]).toEqual([1, 2]);
  });

  test('learns of no job outside it, by id, list, statistics, idempotency key or a full slot', async () => {
    const { api, caller, agent, mine, other, request, inside, otherClient, otherCapability } = await setUp();

    for (const { jobId } of [otherClient, otherCapability]) {
      await expect(caller.getJob(jobId)).rejects.toThrow('no such job');
      await expect(caller.waitJob(jobId, 1)).rejects.toThrow('no such job');
      expect(await api.call('GET', `/jobs/${jobId}`)).toMatchObject({ status: 404 });
      expect(await agent.call('check_status', { jobId })).toMatchObject({ reason: 'job_not_found' });
    }
    expect((await caller.listJobs()).jobs).toMatchObject([{ jobId: inside.jobId }]);
    expect((await api.ok('GET', `/jobs?clientId=${other.clientId}`)).items).toEqual([]);
    const { stats } = await caller.call(DispatchServiceService.getClientStats, {
      clientIds: [mine.clientId, other.clientId],
    });
    expect(stats).toMatchObject([{ recentJobs: 1, slotsInUse: 0 }, { recentJobs: 0 }]);

    const refusals = [
      await caller.dispatchJob(request(other, 'echo', 'other-client')),
      await caller.dispatchJob(request(mine, 'hold', 'other-capability')),
      await caller.dispatchJob(request(mine, 'echo', 'other-client')),
      await caller.dispatchJob(request(mine, 'echo')),
    ];
    expect(refusals.map(({ reason }) => reason)).toEqual([
      ...Array(3).fill('idempotency_conflict'),
      'concurrency_limit',
    ]);
    expect(JSON.stringify(refusals)).not.toMatch(new RegExp(`${otherClient.jobId}|${otherCapability.jobId}`));
    expect(await caller.runJob(request(mine, 'echo', 'inside'))).toMatchObject({ jobId: inside.jobId });
  });

  test('lists only its clients and capabilities', async () => {
    const { api, caller, agent, mine, other } = await setUp();
    const listed = async (who, args) => (await who.call('list_capabilities', args)).untrusted.capabilities;

    expect((await api.ok('GET', '/clients')).items).toMatchObject([
      { id: mine.clientId, capabilityCount: 1 },
    ]);
    expect((await api.ok('GET', `/clients/${mine.clientId}`)).capabilities).toMatchObject([{ name: 'echo' }]);
    expect(await api.call('GET', `/clients/${other.clientId}`)).toMatchObject({ reason: 'client_not_found' });
    const { clients } = await caller.call(DispatchServiceService.listClients, ListClientsRequest.create());
    const { capabilities } = await caller.call(
      DispatchServiceService.listCapabilities,
      ListCapabilitiesRequest.create(),
    );
    expect([clients, capabilities]).toMatchObject([[{ id: mine.clientId }], [{ name: 'echo' }]]);
    expect(await listed(agent)).toMatchObject([{ clientId: mine.clientId, name: 'echo' }]);
    expect(await listed(agent, { clientId: other.clientId })).toEqual([]);

    const [byName, byClient] = [
      await keyFor({ capabilities: ['hold'] }),
      await keyFor({ clientIds: [other.clientId] }),
    ];
    expect(await listed(byName.agent)).toMatchObject([{ name: 'hold', machines: 2 }]);
    expect(await listed(byClient.agent)).toMatchObject(Array(3).fill({ clientId: other.clientId }));
  });

  test('cannot become wider, by its own act, an empty list or the deletion of its client', async () => {
    const admin = shared.workspace.api();
    const [mine] = [await shared.workspace.register(), await shared.workspace.register()];
    const foreign = await (await shared.stack.workspace()).register();
    const { api } = await keyFor({ clientIds: [mine.id] });
    const create = (who, more) => who.call('POST', '/keys', { name: 'Wider', permission: 'write', ...more });

    expect(await create(api)).toMatchObject({ status: 403 });
    for (const bad of [
      { permission: 'admin', capabilities: ['echo'] },
      { clientIds: [] },
      { capabilities: [] },
    ]) {
      expect(await create(admin, bad)).toMatchObject({ status: 400 });
    }
    expect(await create(admin, { clientIds: [foreign.id] })).toMatchObject({ reason: 'client_not_found' });

    await admin.ok('DELETE', `/clients/${mine.id}`);
    expect((await api.ok('GET', '/clients')).items).toEqual([]);
    expect((await admin.ok('GET', '/keys')).items).toMatchObject([
      { name: 'Agent', clientIds: [mine.id], capabilities: null },
      { clientIds: null, capabilities: null },
    ]);
  });
});
