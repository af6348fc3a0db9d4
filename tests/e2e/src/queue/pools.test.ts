import { Caller, eventually } from '@karma-rpa/testkit';
import {
  FAILED,
  goOffline,
  job,
  jobBecomes,
  passTime,
  RUNNING,
  tally,
  times,
  ACK_SECONDS,
} from '../jobs/scene.ts';
import { change, member, members, POOL, poolJob, rejectAll, setApproval } from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const shared = sharedQueueStack();

describe('pools', () => {
  test('a job goes to the least busy member, and idle ones take turns', async () => {
    const { workspace } = shared;
    const [busy, ...idle] = await members(workspace, 3, { limits: { maxConcurrentJobs: 5 } });
    await workspace.machine();
    // A pool's job passes over a member whose gateway's link is still opening.
    await times(4, (n) => workspace.caller(n >> 1).runJob(job(idle[n % 2], 'echo')));
    await workspace.caller().dispatchJob(job(busy, 'hold'));

    const ran = [];
    for (let n = 0; n < 4; n++) ran.push(await workspace.caller(n % 2).runJob(poolJob('echo')));

    expect(ran).toMatchObject(Array(4).fill({ success: true, pool: POOL }));
    expect(idle.map(({ offers }) => offers.length)).toEqual([4, 4]);
  });

  test('100 simultaneous jobs on two replicas fill every slot of a pool exactly', async () => {
    const { workspace } = shared;
    const machines = await members(workspace, 4, { limits: { maxConcurrentJobs: 2 } });

    const answers = await times(100, (n) =>
      workspace.caller(n % 2).dispatchJob(n % 5 === 0 ? job(machines[0], 'hold') : poolJob('hold')),
    );

    expect(tally(answers)).toEqual({ admitted: 8, concurrency_limit: 92 });
    expect(machines.map(({ offers }) => offers.length)).toEqual([2, 2, 2, 2]);
  });

  test('members that are paused, offline, blocked or without the capability are passed over', async () => {
    const { workspace } = shared;
    const [paused, offline, blocked, fit] = await members(workspace, 4);
    await member(workspace, { capabilities: [{ name: 'other' }] });
    await change(workspace, paused, { paused: true });
    await goOffline(workspace, offline);
    await setApproval(workspace, blocked, 'echo', 'blocked');

    for (let n = 0; n < 3; n++) {
      expect(await workspace.caller().runJob(poolJob('echo'))).toMatchObject({
        success: true,
        clientId: fit.clientId,
      });
    }
  });

  test('a pool that cannot take a job says why, and creates none', async () => {
    const { workspace } = shared;
    const refusal = async (request) => {
      const answer = await workspace.api().call('POST', '/jobs', request);
      expect(answer.mayHaveRun).toBe(false);
      return `${answer.status} ${answer.reason}: ${answer.error}`;
    };
    const machine = await member(workspace);
    await member(await shared.stack.workspace());

    expect(await refusal(poolJob('echo', { pool: 'ERP' }))).toMatch(/^409 no_matching_client.*letter case/);
    expect(await refusal(poolJob('other', { queueSeconds: 5 }))).toMatch(
      /^409 no_matching_client.*publishes/,
    );
    await setApproval(workspace, machine, 'hold', 'blocked');
    expect(await refusal(poolJob('hold', { queueSeconds: 5 }))).toMatch(/^403 capability_not_approved/);
    await workspace.api().ok('PATCH', `/pools/${POOL}`, { paused: true, pauseNote: 'Patch night' });
    expect(await refusal(poolJob('echo'))).toMatch(/^409 client_paused.*Patch night/);
    expect(await refusal(job(machine, 'echo'))).toMatch(/^409 client_paused.*Patch night/);
    await workspace.api().ok('PATCH', `/pools/${POOL}`, { paused: false });
    await goOffline(workspace, machine);
    expect(await refusal(poolJob('echo'))).toMatch(/^409 no_matching_client.*1 offline, 0 paused/);

    expect((await workspace.caller().listJobs()).jobs).toEqual([]);
  });

  test.each([
    [{ capability: 'echo' }],
    [{ clientId: 'a', pool: POOL, capability: 'echo' }],
    [poolJob('echo', { pool: 'a\0' })],
    [poolJob('echo', { queueSeconds: -1 })],
    [poolJob('echo', { queueSeconds: 604_801 })],
    [poolJob('echo', { queueSeconds: 1, priority: 101 })],
    [poolJob('echo', { priority: 1 })],
  ])('%j is malformed', async (request) => {
    const { workspace } = shared;
    await expect(workspace.caller().runJob(request)).rejects.toThrow('INVALID_ARGUMENT');
    expect(await workspace.api().call('POST', '/jobs', request)).toMatchObject({
      status: 400,
      reason: 'invalid_request',
    });
  });

  test('a rejected job moves to another member, with its key, and ends as rejected when none is left', async () => {
    const { workspace } = shared;
    const unwilling = await members(workspace, 2, { onJob: rejectAll });
    const rejected = await workspace.caller().runJob(poolJob('echo'));
    expect(rejected).toMatchObject({
      reason: 'rejected',
      error: 'The ERP is closed.',
      mayHaveRun: false,
      holdsSlot: false,
    });
    expect(unwilling.map(({ offers }) => offers.length)).toEqual([1, 1]);

    const willing = await member(workspace);
    await workspace.caller().runJob(job(willing, 'echo'));
    const request = poolJob('echo', { idempotencyKey: 'order-1', inputJson: '7' });
    const moved = await workspace.caller().runJob(request);

    expect(moved).toMatchObject({ success: true, outputJson: '7', clientId: willing.clientId });
    expect(unwilling.map(({ offers }) => offers.length)).toEqual([2, 2]);
    expect(await workspace.caller(1).runJob(request)).toMatchObject({ jobId: moved.jobId });
    expect(
      await workspace.caller().runJob({ ...request, pool: '', clientId: willing.clientId }),
    ).toMatchObject({
      reason: 'idempotency_conflict',
    });
  });

  test('a queued job that one member rejects waits for another that is busy', async () => {
    const { workspace } = shared;
    const willing = await member(workspace);
    const held = await workspace.caller().dispatchJob(job(willing, 'hold'));
    const unwilling = await member(workspace, { onJob: rejectAll });

    const { jobId, ...waiting } = await workspace
      .api()
      .ok('POST', '/jobs', poolJob('echo', { queueSeconds: 600 }));
    expect(waiting).toMatchObject({ status: 'queued', clientId: null, holdsSlot: false });
    await unwilling.offer();
    await willing.finish(held.jobId);

    await jobBecomes(workspace.caller(), jobId, { success: true, clientId: willing.clientId });
  });

  test('in a pool that is larger than one look, the last free member is found', async () => {
    const { workspace } = shared;
    const machines = await members(workspace, 60);

    const held = await times(61, (n) => workspace.caller(n % 2).dispatchJob(poolJob('hold')));
    expect(tally(held)).toEqual({ admitted: 60, concurrency_limit: 1 });

    await workspace.api().ok('PATCH', `/pools/${POOL}`, { paused: true });
    const queued = await times(5, () =>
      workspace.caller().dispatchJob(poolJob('hold', { queueSeconds: 600 })),
    );
    await times(5, (n) => machines[n].finish(machines[n].offers[0].jobId));
    await workspace.api().ok('PATCH', `/pools/${POOL}`, { paused: false });

    for (const { jobId } of queued) await jobBecomes(workspace.caller(), jobId, { status: RUNNING });
    for (const machine of machines) machine.close();
  });

  test('a job that may have started never moves', async () => {
    const { stack, workspace } = shared;
    const silent = await member(workspace);
    const answer = workspace.caller().runJob(poolJob('mute', { queueSeconds: 600, maxWaitSeconds: 600 }));
    const offer = await silent.offer();
    const other = await member(workspace);

    await passTime(stack, silent, ACK_SECONDS);
    expect(await answer).toMatchObject({ status: FAILED, reason: 'ack_timeout', mayHaveRun: true });
    offer.ack({ accepted: false });

    await jobBecomes(workspace.caller(), offer.jobId, {
      holdsSlot: false,
      reason: 'ack_timeout',
      mayHaveRun: true,
    });
    expect(other.offers).toEqual([]);
  });

  test('a job goes only to members whose schema its input fits, also from the queue', async () => {
    const { workspace } = shared;
    const taking = (type) => member(workspace, { capabilities: [{ name: 'hold', inputSchema: { type } }] });
    const [numbers, strings] = [await taking('number'), await taking('string')];
    const send = (inputJson) =>
      workspace.caller().dispatchJob(poolJob('hold', { inputJson, queueSeconds: 600 }));

    const [first, second, third] = [await send('1'), await send('2'), await send('"3"')];

    expect(await send('true')).toMatchObject({ reason: 'invalid_input' });
    await jobBecomes(workspace.caller(), third.jobId, { status: RUNNING, clientId: strings.clientId });
    await strings.finish(third.jobId);
    await numbers.finish(first.jobId);
    await jobBecomes(workspace.caller(), second.jobId, { status: RUNNING, clientId: numbers.clientId });
  });

  test('a narrowed key reaches only its own members, and of the jobs without a client sees only its own', async () => {
    const { stack, workspace } = shared;
    const [allowed, other] = await members(workspace, 2);
    const key = await workspace
      .api()
      .ok('POST', '/keys', { name: 'Agent', permission: 'write', clientIds: [allowed.clientId] });
    const narrowed = stack.own(new Caller(stack.dispatchers[0].grpc, key.apiKey));
    const send = (caller) => caller.dispatchJob(poolJob('hold', { queueSeconds: 600 }));

    const [running, own] = [await send(narrowed), await send(narrowed)];
    await send(workspace.caller());
    await other.offer();
    const foreign = await send(workspace.caller());

    expect((await narrowed.listJobs()).jobs.map(({ jobId }) => jobId)).toEqual([own.jobId, running.jobId]);
    await expect(narrowed.cancelJob(foreign.jobId)).rejects.toThrow('NOT_FOUND');
    await allowed.finish(running.jobId);
    await eventually(() => expect(allowed.offers.at(-1).jobId).toBe(own.jobId));
  });
});
