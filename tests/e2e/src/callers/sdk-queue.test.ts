import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@karma-rpa/testkit';
import { change, member, POOL, poolJob } from '../queue/scene.ts';
import { holdQueuedJobs } from './held-jobs.ts';
import { sharedSdkStack } from './stacks.ts';

const { shared, connect } = sharedSdkStack();

describe('pools, the queue and cancel', () => {
  let machine, karma;
  beforeEach(async () => {
    machine = await member(shared.workspace, { features: ['cancel'] });
    karma = connect();
  });
  const pause = (paused) => change(shared.workspace, machine, { paused });

  test("a pool's job waits in the queue for longer than its Max Wait, and then runs", async () => {
    await pause(true);
    expect(await karma.run(poolJob('echo'))).toMatchObject({ reason: 'client_paused', mayHaveRun: false });

    const running = karma.run(poolJob('echo', { input: 7, queueSeconds: 600, maxWaitSeconds: 2 }));
    // Past the moment at which a wait for Max Wait alone would give up.
    await sleep(5500);
    await pause(false);

    const outcome = await running;
    expect(outcome).toMatchObject({ success: true, output: 7, pool: POOL, clientId: machine.clientId });
    expect(outcome.offeredAt - outcome.createdAt).toBeGreaterThan(2000);
    expect(outcome.queueDeadline - outcome.createdAt).toBe(600_000);
  });

  test('pools are listed, and narrow the lists of clients and capabilities', async () => {
    await shared.workspace.machine();
    await pause(true);

    expect((await karma.listPools()).items).toEqual([
      { label: POOL, members: 1, online: 1, available: 0, paused: false, pauseNote: null },
    ]);
    expect((await karma.listClients({ pool: POOL })).items).toMatchObject([{ id: machine.clientId }]);
    expect((await karma.listCapabilities({ pool: POOL, search: 'echo' })).items).toMatchObject([
      { clientId: machine.clientId },
    ]);
  });

  test('a job that outwaits its queue time did not run', async () => {
    await pause(true);

    expect(await karma.run(poolJob('echo', { queueSeconds: 1 }))).toMatchObject({
      ...{ status: 'timed_out', reason: 'queue_timeout', mayHaveRun: false, clientId: null },
    });
  });

  test('queued jobs are counted, cancelled one by one or together, and start by priority', async () => {
    await pause(true);
    const queue = (request) => karma.dispatch({ ...request, queueSeconds: 600 });
    const own = { clientId: machine.clientId, capability: 'hold' };
    await queue(poolJob('echo', { input: 'low', priority: -1 }));
    const high = await queue(poolJob('echo', { input: 'high', priority: 5 }));
    const [first] = [await queue(own), await queue(own), await queue(own)];

    const waitingFor = { reason: 'client_paused', message: expect.stringContaining('paused') };
    expect(high).toMatchObject({
      waitingFor,
      status: 'queued',
      mayHaveRun: true,
      clientId: null,
      priority: 5,
    });
    expect(await karma.getQueue()).toEqual({
      queued: 5,
      maxQueued: expect.any(Number),
      held: 0,
      items: [
        { ...own, pool: null, queued: 3, waitingFor },
        {
          clientId: null,
          pool: POOL,
          capability: 'echo',
          queued: 2,
          waitingFor: { reason: expect.any(String), message: expect.any(String) },
        },
      ],
    });
    expect((await karma.getQueue({ clientId: machine.clientId })).queued).toBe(3);
    expect(await karma.cancel(first.jobId)).toMatchObject({
      ...{ cancellation: 'cancelled', status: 'cancelled', mayHaveRun: false },
    });
    expect(await karma.cancelQueued({ pool: POOL, capability: 'hold' })).toEqual({ cancelled: 0 });
    expect(await karma.cancelQueued({ clientId: machine.clientId })).toEqual({ cancelled: 2 });

    await pause(false);
    await machine.offer(1);
    expect(machine.offers.map(({ input }) => input)).toEqual(['high', 'low']);
  });

  test('a client that takes no work says why, and held jobs are released or cancelled', async () => {
    await machine.socket.emitWithAck('rpa:manifest', {
      capabilities: [{ name: 'echo' }],
      unavailable: 'Updating',
    });
    const queue = () => karma.dispatch(poolJob('echo', { queueSeconds: 600 }));
    const [first, second] = [await queue(), await queue()];
    await holdQueuedJobs(shared);

    expect((await karma.listClients()).items).toMatchObject([{ unavailable: 'Updating' }]);
    await expect(karma.releaseHeld({ jobId: undefined })).rejects.toMatchObject({
      reason: 'invalid_request',
    });
    expect(await karma.releaseHeld(first)).toEqual({ released: 1 });
    expect(await karma.get(second.jobId)).toMatchObject({ waitingFor: { reason: 'restored' } });
    expect(await karma.cancelAllHeld()).toEqual({ cancelled: 1 });
    await eventually(async () => expect(await karma.getQueue()).toMatchObject({ queued: 1, held: 0 }));
  });

  test('a running job that is cancelled may have run', async () => {
    const { jobId } = await karma.dispatch(poolJob('hold'));

    expect(await karma.cancel(jobId)).toMatchObject({ cancellation: 'requested', status: 'running' });
    await machine.finish(jobId, { success: false, cancelled: true });

    const job = await karma.wait(jobId);
    expect(job).toMatchObject({ status: 'cancelled', mayHaveRun: true });
    expect(job.cancelRequestedAt).not.toBeNull();
    await expect(karma.cancel(machine.clientId)).rejects.toMatchObject({ reason: 'job_not_found' });
  });
});
