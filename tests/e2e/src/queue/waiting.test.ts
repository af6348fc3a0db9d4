import { Api, eventually } from '@karma-rpa/testkit';
import { FAILED, goOffline, job, jobBecomes, passTime, QUEUED, reconnect, RUNNING } from '../jobs/scene.ts';
import { tally, TIMED_OUT, times } from '../jobs/scene.ts';
import { change, MAX_QUEUED, member, outwaitRefills, poolJob, queueEmpties, setApproval } from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const shared = sharedQueueStack();

describe('the queue', () => {
  const patient = (machine, capability, more) => job(machine, capability, { queueSeconds: 600, ...more });

  /** A machine whose one slot is taken, and a job that waits for it. */
  async function blocked(more = {}, options = {}) {
    const { workspace } = shared;
    const machine = await member(workspace, options);
    const held = await workspace.caller().dispatchJob(patient(machine, 'hold'));
    const queued = await workspace.caller().dispatchJob(patient(machine, 'echo', more));
    expect([held.status, queued.status]).toEqual([RUNNING, QUEUED]);
    return { machine, jobId: queued.jobId, free: () => machine.finish(held.jobId) };
  }

  test('jobs start by priority and then in order, whether they name the client or its pool', async () => {
    const { workspace } = shared;
    const { machine, free } = await blocked({ inputJson: '"c"' });
    const jobs = [
      ['e', -1],
      ['d', 0],
      ['a', 5],
      ['f', -1],
      ['b', 5],
    ];
    for (const [index, [name, priority]] of jobs.entries()) {
      const more = { inputJson: `"${name}"`, priority, queueSeconds: 600 };
      await workspace.caller().dispatchJob(index % 2 ? poolJob('echo', more) : job(machine, 'echo', more));
    }
    const line = {
      capability: 'echo',
      waitingFor: { reason: 'concurrency_limit', message: expect.any(String) },
    };
    expect(await workspace.api().ok('GET', '/queue')).toEqual({
      queued: 6,
      maxQueued: MAX_QUEUED,
      held: 0,
      items: [
        { ...line, clientId: machine.clientId, clientName: 'Test machine', pool: null, queued: 4 },
        { ...line, clientId: null, clientName: null, pool: 'erp', queued: 2 },
      ],
    });
    expect((await workspace.api().ok('GET', '/jobs?status=queued&pool=erp')).items).toHaveLength(2);

    await free();

    await machine.offer(6);
    expect(machine.offers.slice(1).map(({ input }) => input)).toEqual([...'abcdef']);
    await queueEmpties(workspace);
  });

  test('a job waits for a machine that is offline, then paused, and its caller gets the result', async () => {
    const { workspace } = shared;
    const machine = await workspace.machine();
    await goOffline(workspace, machine);
    const answers = Promise.all([
      workspace.caller().runJob(patient(machine, 'echo', { maxWaitSeconds: 600 })),
      workspace.api().ok('POST', '/jobs', patient(machine, 'echo', { maxWaitSeconds: 600 })),
    ]);
    await eventually(async () => expect((await workspace.api().ok('GET', '/queue')).queued).toBe(2));

    await change(workspace, machine, { paused: true });
    const back = await reconnect(workspace, machine);
    expect(await workspace.caller().dispatchJob(patient(machine, 'echo'))).toMatchObject({ status: QUEUED });
    expect(back.offers).toEqual([]);
    await change(workspace, machine, { paused: false });

    expect(await answers).toMatchObject([{ success: true }, { success: true }]);
  });

  test('a job waits for quota, and both the hour and Max Wait count from its offer', async () => {
    const { stack, workspace } = shared;
    const machine = await workspace.machine({ limits: { maxJobsPerHour: 1, maxConcurrentJobs: 5 } });
    await workspace.caller().runJob(job(machine, 'echo'));
    const { jobId } = await workspace
      .caller()
      .dispatchJob(job(machine, 'hold', { queueSeconds: 7200, maxWaitSeconds: 600 }));

    await passTime(stack, machine, 3600);

    await jobBecomes(workspace.caller(), jobId, { status: RUNNING });
    expect(await workspace.caller().runJob(job(machine, 'echo'))).toMatchObject({ reason: 'rate_limit' });
    const { timeline, maxWaitSeconds } = await workspace.api().ok('GET', `/jobs/${jobId}/details`);
    expect([timeline.map(({ event }) => event), maxWaitSeconds]).toEqual([
      ['created', 'offered', 'accepted'],
      600,
    ]);
  });

  test('a job whose time is over did not run, uses no quota, and gives up its key', async () => {
    const { stack, workspace } = shared;
    const { machine, jobId, free } = await blocked({ idempotencyKey: 'k' });

    await passTime(stack, machine, 600);

    const ended = await workspace.caller(1).waitJob(jobId, 600);
    expect(ended).toMatchObject({
      status: TIMED_OUT,
      reason: 'queue_timeout',
      mayHaveRun: false,
      needsLook: false,
    });
    await free();
    expect(await workspace.api().ok('GET', `/clients/${machine.clientId}/activity`)).toMatchObject({
      jobsLastHour: 1,
    });
    const again = await workspace.caller().runJob(patient(machine, 'echo', { idempotencyKey: 'k' }));
    expect([again.success, again.jobId === jobId]).toEqual([true, false]);
  });

  test('20 simultaneous calls with one key queue one job', async () => {
    const { workspace } = shared;
    const { jobId, machine } = await blocked({ idempotencyKey: 'k' });

    const answers = await times(20, (n) =>
      workspace.caller(n % 2).dispatchJob(patient(machine, 'echo', { idempotencyKey: 'k' })),
    );

    expect(answers).toMatchObject(Array(20).fill({ jobId, status: QUEUED, mayHaveRun: true }));
  });

  test.each([
    ['capability_not_approved', (workspace, machine) => setApproval(workspace, machine, 'echo', 'blocked')],
    ['client_not_found', (workspace, { clientId }) => workspace.api().ok('DELETE', `/clients/${clientId}`)],
    [
      'invalid_input',
      (_, { socket }) =>
        socket.emitWithAck('rpa:manifest', {
          capabilities: [{ name: 'echo', inputSchema: { required: ['sku'] } }],
        }),
    ],
  ])('a job ends early as %s, and gives up its key', async (reason, interfere) => {
    const { workspace } = shared;
    const { machine, jobId, free } = await blocked({ idempotencyKey: 'k' });

    await interfere(workspace, machine);
    await outwaitRefills(workspace);
    free().catch(() => undefined);

    await jobBecomes(workspace.caller(), jobId, {
      status: FAILED,
      reason,
      mayHaveRun: false,
      holdsSlot: false,
    });
    expect(machine.offers).toHaveLength(1);
    await queueEmpties(workspace);
    const again = await workspace
      .caller()
      .runJob(job(await workspace.machine(), 'echo', { idempotencyKey: 'k' }));
    expect(again.success).toBe(true);
  });

  test('the jobs of a revoked key do not start, and those of a member do', async () => {
    const { stack, workspace } = shared;
    const { machine, free } = await blocked();
    const key = await workspace.api().ok('POST', '/keys', { name: 'Leaked', permission: 'write' });
    const order = patient(machine, 'echo', { idempotencyKey: 'k' });
    const leaked = await new Api(stack.url, key.apiKey).ok('POST', '/jobs', order);
    const human = await (await workspace.user('write')).api.ok('POST', '/jobs', patient(machine, 'echo'));

    expect(await workspace.api().ok('GET', `/queue?callerId=${key.id}`)).toMatchObject({ queued: 1 });
    await workspace.api().ok('DELETE', `/keys/${key.id}`);
    await outwaitRefills(workspace);
    await free();

    await jobBecomes(workspace.caller(), leaked.jobId, { reason: 'caller_revoked', mayHaveRun: false });
    await jobBecomes(workspace.caller(), human.jobId, { success: true });
    expect(await workspace.caller().runJob(order)).toMatchObject({ success: true });
  });

  test('the bound is exact, and jobs that are blocked hold up no other', async () => {
    const { workspace } = shared;
    const [{ machine }, other] = [await blocked({ priority: 100 }), await workspace.machine()];
    expect(await workspace.caller().runJob(patient(other, 'echo'))).toMatchObject({ success: true });

    const answers = await times(2 * MAX_QUEUED, (n) =>
      workspace.caller(n % 2).dispatchJob(patient(machine, 'echo')),
    );

    expect(tally(answers)).toEqual({ admitted: MAX_QUEUED - 1, queue_full: MAX_QUEUED + 1 });
    expect(await workspace.caller().runJob(patient(other, 'echo'))).toMatchObject({ success: true });
  });

  test('a machine cannot settle a job that it has not been offered', async () => {
    const { machine, jobId } = await blocked();

    expect(await machine.finish(jobId)).toMatchObject({ success: false, reason: 'job_not_found' });

    expect(await shared.workspace.caller().getJob(jobId)).toMatchObject({
      status: QUEUED,
      lateResult: undefined,
    });
  });
});
