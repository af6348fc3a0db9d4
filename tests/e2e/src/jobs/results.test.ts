import { randomUUID } from 'node:crypto';
import { sharedStack } from '@karma-rpa/testkit';
import { ACK_SECONDS, applied, DISPATCHED, FAILED, job, offerTo, passTime } from './scene.ts';
import { reconnect, RUNNING, SUCCEEDED, TIMED_OUT } from './scene.ts';
import { ONE_OF_EACH } from './stacks.ts';

const shared = sharedStack(ONE_OF_EACH);
let stack, workspace, caller, machine;
beforeEach(() => {
  ({ stack, workspace } = shared);
  caller = workspace.caller();
});

describe('acks', () => {
  beforeEach(async () => {
    machine = await workspace.machine({ limits: { maxConcurrentJobs: 10 } });
  });

  test('an answer that is no plain yes or no leaves the job in doubt', async () => {
    const answers = [];
    for (const garbage of [undefined, null, true, 'no', {}, { accepted: 'false' }, { accepted: 0 }]) {
      const { jobId, ack, answer } = await offerTo(machine, caller);
      ack(garbage);
      await applied(machine);
      expect(await caller.getJob(jobId)).toMatchObject({ status: DISPATCHED, mayHaveRun: true });
      answers.push(answer);
    }

    await passTime(stack, machine, ACK_SECONDS);

    for (const answer of answers)
      expect(await answer).toMatchObject({ reason: 'ack_timeout', mayHaveRun: true, holdsSlot: true });
  });

  test("a rejection carries the machine's words", async () => {
    const { ack, answer } = await offerTo(machine, caller);

    ack({ accepted: false, error: 'ERP is\0 locked' });

    expect(await answer).toMatchObject({
      reason: 'rejected',
      error: 'ERP is\ufffd locked',
      holdsSlot: false,
    });
  });

  test('a late ack leaves the status alone, and the result is kept as a late one', async () => {
    const { jobId, ack, answer } = await offerTo(machine, caller);
    await passTime(stack, machine, ACK_SECONDS);
    await answer;

    ack({ accepted: true });
    await applied(machine);
    expect(await caller.getJob(jobId)).toMatchObject({ status: FAILED, holdsSlot: true });

    await machine.finish(jobId, { output: 1 });
    expect(await caller.getJob(jobId)).toMatchObject({
      ...{ status: FAILED, reason: 'ack_timeout', holdsSlot: false },
      lateResult: { success: true, outputJson: '1' },
    });
  });

  test('a late rejection frees the slot, but changes neither the outcome nor the key', async () => {
    const idempotencyKey = randomUUID();
    const { jobId, ack, answer } = await offerTo(machine, caller, { idempotencyKey });
    await passTime(stack, machine, ACK_SECONDS);
    await answer;

    ack({ accepted: false });
    await applied(machine);

    const retry = await caller.dispatchJob(job(machine, 'mute', { idempotencyKey }));
    expect(retry).toMatchObject({ jobId, reason: 'ack_timeout', mayHaveRun: true, holdsSlot: false });
  });

  test.each([true, false])('a result may overtake its ack (accepted: %s)', async (accepted) => {
    const { jobId, ack, answer } = await offerTo(machine, caller);

    await machine.finish(jobId, { output: 1 });
    ack({ accepted });
    await applied(machine);

    expect(await answer).toMatchObject({ status: SUCCEEDED });
    expect(await caller.getJob(jobId)).toEqual(await answer);
  });

  test('a result after a rejection takes back the claim that the job did not run', async () => {
    const { jobId, ack, answer } = await offerTo(machine, caller);
    ack({ accepted: false });
    await answer;

    await machine.finish(jobId);

    expect(await caller.getJob(jobId)).toMatchObject({ reason: 'rejected', mayHaveRun: true });
  });
});

describe('results', () => {
  let jobId;
  beforeEach(async () => {
    machine = await workspace.machine();
    ({ jobId } = await caller.dispatchJob(job(machine, 'hold', { maxWaitSeconds: 600 })));
  });

  test('the first wins, a second is kept beside it, and a third is answered but not kept', async () => {
    const acks = await Promise.all([1, 2, 3].map((output) => machine.finish(jobId, { output })));

    expect(acks).toMatchObject([{ success: true }, { success: true }, { reason: 'result_already_stored' }]);
    expect(await caller.getJob(jobId)).toMatchObject({ outputJson: '1', lateResult: { outputJson: '2' } });
  });

  test('a resend is acked and changes nothing, on any connection', async () => {
    const result = { success: false, error: 'no', output: [1], cost: { total: 0.1, billed: 0.3 } };
    const acks = await Promise.all([machine.finish(jobId, result), machine.finish(jobId, result)]);
    const first = await caller.getJob(jobId);

    acks.push(await machine.finish(jobId, result));
    acks.push(await (await reconnect(workspace, machine)).finish(jobId, result));

    expect(acks).toEqual(Array(4).fill({ success: true }));
    expect(first).toMatchObject({ error: 'no', outputJson: '[1]', lateResult: undefined });
    expect(await caller.getJob(jobId)).toEqual(first);
  });

  test('one may come on a later connection', async () => {
    await (await reconnect(workspace, machine)).finish(jobId);

    expect(await caller.getJob(jobId)).toMatchObject({ status: SUCCEEDED, holdsSlot: false });
  });

  test('one that comes after Max Wait is kept as the late result, with its cost', async () => {
    await passTime(stack, machine, 600);
    await caller.waitJob(jobId);

    const late = { output: { po: 7 }, cost: { total: 2, billed: 1 } };
    expect([await machine.finish(jobId, late), await machine.finish(jobId, late)]).toEqual(
      Array(2).fill({ success: true }),
    );

    expect(await caller.getJob(jobId)).toMatchObject({ status: TIMED_OUT, outputJson: '', cost: undefined });
    expect(await workspace.api().ok('GET', `/jobs/${jobId}`)).toMatchObject({
      ...{ status: 'timed_out', success: false, output: null },
      lateResult: { success: true, ...late },
    });
  });

  test('cost reaches the caller', async () => {
    await machine.finish(jobId, { cost: { total: 0.02, billed: 0 } });

    expect((await caller.getJob(jobId)).cost).toEqual({ total: 0.02, billed: 0 });
  });

  test('one with no ack callback is stored', async () => {
    machine.socket.emit('rpa:job:result', { jobId, success: true });

    expect(await caller.waitJob(jobId)).toMatchObject({ status: SUCCEEDED, outputJson: '' });
  });

  test("a client can neither settle nor add to another client's job", async () => {
    const other = await workspace.machine();

    expect(await other.finish(jobId)).toMatchObject({ success: false, reason: 'job_not_found' });
    expect(await caller.getJob(jobId)).toMatchObject({ status: RUNNING, holdsSlot: true });

    await machine.finish(jobId);
    expect(await other.finish(jobId, { output: 1 })).toMatchObject({ reason: 'job_not_found' });
    expect((await caller.getJob(jobId)).lateResult).toBeUndefined();
  });

  test('one for an unknown job, or for none, gets a final answer and harms nothing', async () => {
    for (const unknown of [randomUUID(), 'x', '\0'])
      expect(await machine.finish(unknown)).toMatchObject({ success: false, reason: 'job_not_found' });
    for (const args of [[], [null], ['text'], [[jobId]], [{ jobId: 5 }]]) {
      const ack = await machine.socket.emitWithAck('rpa:job:result', ...args);
      expect(ack).toMatchObject({ success: false, reason: 'invalid_request' });
    }

    expect(await machine.finish(jobId)).toEqual({ success: true });
  });
});
