import { Api, eventually, sharedStack } from '@karma-rpa/testkit';
import { job, jobBecomes, offerTo, passTime, sendList, TIMED_OUT } from '../jobs/scene.ts';
import { seedJobs } from './seed.ts';
import { CONSOLE_API_STACK } from './stacks.ts';

const shared = sharedStack(CONSOLE_API_STACK);

describe('reviewing jobs', () => {
  let api, caller, machine;
  beforeEach(async () => {
    [api, caller] = [shared.workspace.api(), shared.workspace.caller()];
    machine = await shared.workspace.machine();
  });

  const idsIn = async (list) => (await api.ok('GET', list)).items.map(({ jobId }) => jobId);
  async function lostJob() {
    const { jobId } = await caller.dispatchJob(job(machine, 'hold'));
    await sendList(machine, []);
    return jobId;
  }

  test('details give the exact input, and name a caller and a client that are gone', async () => {
    const key = await api.ok('POST', '/keys', { name: 'Order workflow', permission: 'write' });
    const input = '{"account": 1234567890123456789}';
    const { jobId } = await new Api(api.url, key.apiKey).ok(
      'POST',
      '/jobs',
      `{"clientId":"${machine.clientId}","capability":"echo","input":${input},"idempotencyKey":"order-1","maxWaitSeconds":90}`,
    );
    await api.ok('DELETE', `/keys/${key.id}`);
    await api.ok('DELETE', `/clients/${machine.clientId}`);

    const { text, data } = await api.call('GET', `/jobs/${jobId}/details`);

    expect(text).toContain(`"input":${input}`);
    expect(data).toMatchObject({
      ...{ idempotencyKey: 'order-1', maxWaitSeconds: 90, clientName: 'Test machine' },
      caller: { id: key.id, type: 'api_key', name: 'Order workflow' },
      timeline: [{ event: 'created' }, { event: 'accepted' }, { event: 'ended' }],
    });
    const { items } = await api.ok('GET', '/jobs?idempotencyKey=order-1');
    expect(items).toMatchObject([{ jobId, clientName: 'Test machine' }]);
  });

  test("a member's job names them, also after they were removed", async () => {
    const { id, email, api: browser } = await shared.workspace.user('write');
    const { jobId } = await browser.ok('POST', '/jobs', { clientId: machine.clientId, capability: 'echo' });
    const callerOf = async () => (await api.ok('GET', `/jobs/${jobId}/details`)).caller;

    expect(await callerOf()).toEqual({ id, type: 'user', name: email });
    await api.ok('DELETE', `/members/${id}`);
    expect(await callerOf()).toEqual({ id, type: 'user', name: email });
  });

  test('only a job with an unknown outcome or a late result needs a look', async () => {
    await caller.runJob(job(machine, 'echo'));
    await machine.finish((await caller.dispatchJob(job(machine, 'hold'))).jobId, { success: false });
    const rejected = await offerTo(machine, caller);
    rejected.ack({ accepted: false });
    await rejected.answer;
    const [unknown, late] = [await lostJob(), await lostJob()];
    await machine.finish(late);
    await caller.dispatchJob(job(machine, 'hold'));

    expect(await idsIn('/jobs?needsLook=true')).toEqual([late, unknown]);
    expect(await api.ok('GET', '/job-counts')).toEqual({ needsLook: 2, capped: false });
    const stranger = (await shared.stack.workspace()).api();
    expect(await stranger.ok('GET', '/job-counts')).toEqual({ needsLook: 0, capped: false });
  });

  test('a narrowed key counts and reads only what it reaches', async () => {
    const jobId = await lostJob();
    const other = await shared.workspace.register();
    const narrowedTo = async (scope) =>
      new Api(
        api.url,
        (await api.ok('POST', '/keys', { name: 'Narrow', permission: 'read', ...scope })).apiKey,
      );
    const [byClient, byName] = [
      await narrowedTo({ clientIds: [other.id] }),
      await narrowedTo({ capabilities: ['echo'] }),
    ];
    const activity = `/clients/${machine.clientId}/activity`;

    for (const narrow of [byClient, byName]) {
      expect((await narrow.call('GET', `/jobs/${jobId}/details`)).status).toBe(404);
      expect((await narrow.ok('GET', '/job-counts')).needsLook).toBe(0);
      expect((await narrow.ok('GET', '/jobs?needsLook=true')).items).toEqual([]);
    }
    expect((await byClient.ok('GET', '/client-counts')).total).toBe(1);
    expect((await byClient.call('GET', activity)).status).toBe(404);
    expect((await byName.ok('GET', activity)).recentJobs).toEqual([]);
  });

  test('the count stops at 999', async () => {
    await seedJobs(shared, machine.clientId, 1000, {
      status: "'failed'",
      reason: "'ack_timeout'",
      has_result: 'false',
    });
    expect(await api.ok('GET', '/job-counts')).toEqual({ needsLook: 999, capped: true });
  });

  test('a check is recorded once, changes no outcome and frees no slot', async () => {
    const { jobId } = await caller.dispatchJob(job(machine, 'hold', { maxWaitSeconds: 600 }));
    expect(await api.ok('POST', `/jobs/${jobId}/check`)).toMatchObject({ status: 'running' });
    await passTime(shared.stack, machine, 601);
    await jobBecomes(caller, jobId, { status: TIMED_OUT, needsLook: true });

    const checked = await api.ok('POST', `/jobs/${jobId}/check`, { note: 'Order 4411 exists' });
    await api.ok('POST', `/jobs/${jobId}/check`);
    await api.ok('POST', `/jobs/${jobId}/release`);

    expect(checked).toMatchObject({
      status: 'timed_out',
      mayHaveRun: true,
      holdsSlot: true,
      needsLook: false,
    });
    const [{ name }] = (await api.ok('GET', '/keys')).items;
    expect((await api.ok('GET', `/jobs/${jobId}/details`)).timeline.slice(3)).toMatchObject([
      { event: 'checked', by: name, note: 'Order 4411 exists' },
      { event: 'slot_released', by: name },
    ]);
    const { items } = await api.ok('GET', `/audit?subjectId=${jobId}`);
    expect(items.map(({ action }) => action)).toEqual(['job.slot_released', 'job.checked']);
  });

  test('a late result puts a checked job back, and cannot be checked unseen', async () => {
    const jobId = await lostJob();
    await api.ok('POST', `/jobs/${jobId}/check`, { sawLateResult: false });
    await machine.finish(jobId);

    const unseen = await api.call('POST', `/jobs/${jobId}/check`, { sawLateResult: false });

    expect(unseen).toMatchObject({ status: 409, reason: 'late_result_unseen' });
    expect(await idsIn('/jobs?needsLook=true')).toEqual([jobId]);
    await api.ok('POST', `/jobs/${jobId}/check`, { sawLateResult: true });
    expect(await idsIn('/jobs?needsLook=true')).toEqual([]);
  });

  test('pruning takes an old job of unknown outcome only once it is checked', async () => {
    const [checked, unchecked] = [await lostJob(), await lostJob()];
    await api.ok('POST', `/jobs/${checked}/check`);

    await passTime(shared.stack, machine, 91 * 86_400);

    await eventually(async () => expect(await idsIn('/jobs')).toEqual([unchecked]));
  });
});
