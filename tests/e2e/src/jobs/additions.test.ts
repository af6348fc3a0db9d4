import { randomUUID } from 'node:crypto';
import { sharedStack } from '@karma-rpa/testkit';
import { ACK_SECONDS, CANCELLED, FAILED, job, offerTo, passTime } from './scene.ts';
import { ONE_OF_EACH } from './stacks.ts';

const UNSTARTED = { success: false, started: false, error: 'There is no such program.' };

const shared = sharedStack(ONE_OF_EACH);

describe('additions to the protocol', () => {
  let machine, caller, idempotencyKey;
  beforeEach(async () => {
    machine = await shared.workspace.machine({ features: ['cancel'], limits: { maxConcurrentJobs: 5 } });
    caller = shared.workspace.caller();
    idempotencyKey = randomUUID();
  });
  const start = async (capability = 'hold') =>
    (await caller.dispatchJob(job(machine, capability, { idempotencyKey }))).jobId;

  test('a job that never started did not run, and gives up its key, however often that is said', async () => {
    const jobId = await start();

    for (const error of [UNSTARTED.error, UNSTARTED.error, 'In other words.'])
      expect(await machine.finish(jobId, { ...UNSTARTED, error })).toEqual({ success: true });

    expect(await caller.getJob(jobId)).toMatchObject({
      ...{ status: FAILED, reason: 'capability_failed', error: UNSTARTED.error },
      ...{ mayHaveRun: false, needsLook: false, holdsSlot: false, lateResult: undefined },
    });
    expect(await start()).not.toBe(jobId);
  });

  test('a second result takes back the claim that the job never started', async () => {
    const jobId = await start();
    await machine.finish(jobId, UNSTARTED);

    await machine.finish(jobId, { ...UNSTARTED, started: undefined });

    expect(await caller.getJob(jobId)).toMatchObject({ mayHaveRun: true, needsLook: true });
  });

  test('a cancelled job that never started keeps its key', async () => {
    const jobId = await start();
    await caller.cancelJob(jobId);

    await machine.finish(jobId, { ...UNSTARTED, cancelled: true });

    expect(await caller.getJob(jobId)).toMatchObject({ status: CANCELLED, mayHaveRun: false });
    expect(await start()).toBe(jobId);
  });

  test('a job that has ended in doubt stays so, and keeps its key', async () => {
    const { jobId, answer } = await offerTo(machine, caller, { idempotencyKey });
    await passTime(shared.workspace.stack, machine, ACK_SECONDS);
    await answer;

    await machine.finish(jobId, UNSTARTED);

    const ended = { reason: 'ack_timeout', mayHaveRun: true, holdsSlot: false };
    expect(await caller.getJob(jobId)).toMatchObject(ended);
    expect(await start('mute')).toBe(jobId);
  });

  test.each([true, false])('a failure needs a look if it was interrupted (%s)', async (interrupted) => {
    const jobId = await start();

    await machine.finish(jobId, { success: false, interrupted });

    const ended = { reason: 'capability_failed', mayHaveRun: true, needsLook: interrupted };
    expect(await caller.getJob(jobId)).toMatchObject(ended);
  });

  test('no offer follows a manifest that says "unavailable", even before the registry knows', async () => {
    const { stack } = shared.workspace;
    const publish = (unavailable) =>
      machine.socket.emitWithAck('rpa:manifest', { capabilities: [{ name: 'echo' }], unavailable });
    expect(await publish(true)).toMatchObject({ success: false, reason: 'invalid_request' });
    await publish('The disk is full.');
    await stack.sql('UPDATE registry.clients SET unavailable = NULL WHERE id = $1', [machine.clientId]);

    const turnedAway = await caller.runJob(job(machine, 'echo'));

    expect(turnedAway).toMatchObject({ reason: 'not_delivered', mayHaveRun: false });
    expect(machine.offers).toEqual([]);
    await publish(null);
    expect(await caller.runJob(job(machine, 'echo'))).toMatchObject({ success: true });
  });
});
