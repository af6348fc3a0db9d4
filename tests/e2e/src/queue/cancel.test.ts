import { eventually } from '@karma-rpa/testkit';
import { applied, CANCELLED, goOffline, job, jobBecomes, offerTo, passTime, QUEUED } from '../jobs/scene.ts';
import { RUNNING, SUCCEEDED, TIMED_OUT, times } from '../jobs/scene.ts';
import { change, member, POOL, poolJob, swapGateway } from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const CAN_CANCEL = { features: ['cancel'] };

/** Every event that the machine gets from now on, apart from offers. */
function eventsOf({ socket }) {
  const events = [];
  socket.onAny((event, payload) => event !== 'rpa:job:dispatch' && events.push([event, payload]));
  return events;
}

const shared = sharedQueueStack();

describe('cancel', () => {
  async function running(options, more) {
    const machine = await member(shared.workspace, options);
    const { jobId } = await shared.workspace.caller().dispatchJob(job(machine, 'hold', more));
    const asked = (events) => eventually(() => expect(events).toEqual([['rpa:job:cancel', { jobId }]]));
    return { machine, jobId, asked, events: eventsOf(machine) };
  }

  test('a queued job ends at once, never runs, and keeps its key', async () => {
    const { workspace } = shared;
    const { machine, jobId: held } = await running();
    const request = poolJob('echo', { queueSeconds: 600, idempotencyKey: 'k' });
    const { jobId } = await workspace.caller().dispatchJob(request);
    const waiting = workspace.caller(1).waitJob(jobId, 600);

    const answer = await workspace.api().ok('POST', `/jobs/${jobId}/cancel`);

    expect(answer).toMatchObject({
      cancellation: 'cancelled',
      status: 'cancelled',
      reason: 'cancelled',
      mayHaveRun: false,
    });
    expect(await waiting).toMatchObject({ status: CANCELLED, needsLook: false });
    await machine.finish(held);
    expect(await workspace.caller().runJob(request)).toMatchObject({ jobId, status: CANCELLED });
    expect(await workspace.caller().cancelJob(jobId)).toMatchObject({ cancellation: 'cancelled' });
    expect(machine.offers).toHaveLength(1);
  });

  test('a running job keeps its slot until the machine confirms', async () => {
    const { workspace } = shared;
    const { machine, jobId, asked, events } = await running(CAN_CANCEL);

    expect(await workspace.caller(1).cancelJob(jobId)).toMatchObject({
      cancellation: 'requested',
      job: { status: RUNNING, holdsSlot: true, cancelRequestedAt: expect.any(Date) },
    });
    await asked(events);
    await workspace.caller().cancelJob(jobId);
    expect(await workspace.caller().runJob(job(machine, 'echo'))).toMatchObject({
      reason: 'concurrency_limit',
    });
    await machine.finish(jobId, { success: false, cancelled: true });

    expect(await workspace.caller().getJob(jobId)).toMatchObject({
      status: CANCELLED,
      mayHaveRun: true,
      holdsSlot: false,
    });
    expect(events).toHaveLength(1);
  });

  test('a result that wins the race is kept', async () => {
    const { workspace } = shared;
    const { machine, jobId, asked, events } = await running(CAN_CANCEL);
    await workspace.caller().cancelJob(jobId);
    await asked(events);

    await machine.finish(jobId, { output: 'PO-17' });

    expect(await workspace.caller().cancelJob(jobId)).toMatchObject({
      cancellation: 'already_ended',
      job: { status: SUCCEEDED, outputJson: '"PO-17"' },
    });
  });

  test('a machine that is away is asked when it returns, on any gateway', async () => {
    const { workspace } = shared;
    const { machine, jobId, asked } = await running(CAN_CANCEL);
    await goOffline(workspace, machine);

    expect(await workspace.caller().cancelJob(jobId)).toMatchObject({ cancellation: 'requested' });

    await asked(eventsOf(workspace.connect(machine.credentials, { ...CAN_CANCEL, via: 1 })));
  });

  test('a job that is still at work after its Max Wait can be stopped', async () => {
    const { stack, workspace } = shared;
    const { machine, jobId, asked, events } = await running(CAN_CANCEL, { maxWaitSeconds: 60 });
    await passTime(stack, machine, 60);
    await jobBecomes(workspace.caller(), jobId, { status: TIMED_OUT });

    expect(await workspace.caller().cancelJob(jobId)).toMatchObject({ cancellation: 'requested' });
    await asked(events);
    await machine.finish(jobId, { success: false, cancelled: true });

    await jobBecomes(workspace.caller(), jobId, {
      status: TIMED_OUT,
      holdsSlot: false,
      lateResult: { reason: 'cancelled' },
    });
  });

  test('the caller is told when a client cannot cancel, and the client is sent nothing', async () => {
    const { workspace } = shared;
    const machine = await workspace.machine();
    const events = eventsOf(machine);
    const { jobId, ack, answer } = await offerTo(machine, workspace.caller());

    expect(await workspace.caller().cancelJob(jobId)).toMatchObject({ cancellation: 'unsupported' });
    ack({ accepted: true });
    await jobBecomes(workspace.caller(), jobId, { status: RUNNING });
    expect(await workspace.caller().cancelJob(jobId)).toMatchObject({ cancellation: 'unsupported' });
    await applied(machine);
    await machine.finish(jobId);

    expect(await answer).toMatchObject({ success: true });
    expect(events).toEqual([]);
  });

  test('an offer that is cancelled and then rejected goes to no other member', async () => {
    const { workspace } = shared;
    const first = await member(workspace);
    const answer = workspace.caller().runJob(poolJob('mute', { queueSeconds: 600 }));
    const { jobId, ack } = await first.offer();
    const second = await member(workspace);

    await workspace.caller(1).cancelJob(jobId);
    ack({ accepted: false });

    expect(await answer).toMatchObject({ status: CANCELLED, mayHaveRun: false, holdsSlot: false });
    expect(second.offers).toEqual([]);
  });

  test('an offer that is cancelled while it follows its machine is not delivered', async () => {
    const { stack, workspace } = shared;
    const machine = await member(workspace);
    await swapGateway(stack, machine, 'infinity');
    const answer = workspace.caller().runJob(job(machine, 'echo'));
    const jobId = await eventually(async () => (await workspace.caller().listJobs()).jobs[0].jobId);

    await workspace.caller(1).cancelJob(jobId);
    await swapGateway(stack, machine, null);

    expect(await answer).toMatchObject({ status: CANCELLED, mayHaveRun: false, holdsSlot: false });
    expect(machine.offers).toEqual([]);
  });

  test("a pool's queued jobs are cancelled together, and no others", async () => {
    const { workspace } = shared;
    const machine = await member(workspace);
    await change(workspace, machine, { paused: true });
    const send = (request) => workspace.caller().dispatchJob({ ...request, queueSeconds: 600 });
    await times(5, () => send(poolJob('echo')));
    const others = [await send(poolJob('hold')), await send(job(machine, 'echo'))];

    expect(await workspace.api().ok('POST', '/queue/cancel', { pool: POOL, capability: 'echo' })).toEqual({
      cancelled: 5,
    });

    const { jobs } = await workspace.caller().listJobs({ status: QUEUED });
    expect(jobs.map(({ jobId }) => jobId).reverse()).toEqual(others.map(({ jobId }) => jobId));
    expect((await workspace.api().ok('GET', '/jobs?status=cancelled')).items).toHaveLength(5);
  });
});
