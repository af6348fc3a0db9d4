import { sharedStack } from '@karma-rpa/testkit';
import { ACK_SECONDS, goOffline, job, offerTo, passTime, RUNNING, tally, times } from './scene.ts';
import { TWO_OF_EACH } from './stacks.ts';

const shared = sharedStack(TWO_OF_EACH);

describe('idempotency keys', () => {
  const keyed = (machine, capability, inputJson = '{}') =>
    job(machine, capability, { idempotencyKey: 'order-1', inputJson });

  test('50 simultaneous calls with one key run once, and all get the result', async () => {
    const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 50 } });

    const calls = times(50, (index) => shared.workspace.caller(index % 2).runJob(keyed(machine, 'hold')));
    const { jobId } = await machine.offer();
    await machine.finish(jobId, { output: 'PO-1' });

    expect(await calls).toMatchObject(Array(50).fill({ jobId, success: true, outputJson: '"PO-1"' }));
    expect(machine.offers).toHaveLength(1);
  });

  test('a key stands for one client, capability and input, however the input is spelled', async () => {
    const [machine, other] = await times(2, () => shared.workspace.machine());
    const caller = shared.workspace.caller();
    const { jobId } = await caller.runJob(keyed(machine, 'echo', '{"a":9007199254740993,"b":"x"}'));

    const respelled = keyed(machine, 'echo', '{ "b": "\\u0078", "a": 9007199254740993 }');
    expect(await caller.runJob(respelled)).toMatchObject({ jobId, success: true });
    for (const request of [
      keyed(machine, 'echo', '{"a":9007199254740992,"b":"x"}'),
      keyed(machine, 'echo', '{'),
      { ...respelled, capability: 'hold' },
      { ...respelled, clientId: other.clientId },
    ]) {
      expect(await caller.runJob(request)).toMatchObject({
        jobId: '',
        reason: 'idempotency_conflict',
        mayHaveRun: true,
        error: expect.stringContaining(jobId),
      });
    }
    expect([machine.offers.length, other.offers.length]).toEqual([1, 0]);
  });

  test('keys used for two clients at once, in opposite orders, each run on one of them', async () => {
    const machines = await times(2, () => shared.workspace.machine({ limits: { maxConcurrentJobs: 100 } }));

    const answers = await times(2, (side) =>
      times(60, (index) =>
        shared.workspace
          .caller(side)
          .runJob(job(machines[side], 'echo', { idempotencyKey: `k${side ? index : 59 - index}` })),
      ),
    );

    expect(tally(answers.flat())).toEqual({ admitted: 60, idempotency_conflict: 60 });
    expect(machines.flatMap(({ offers }) => offers)).toHaveLength(60);
  });

  test('another workspace has its own keys', async () => {
    for (const workspace of [shared.workspace, await shared.stack.workspace()]) {
      const machine = await workspace.machine();
      expect(await workspace.caller().runJob(keyed(machine, 'echo'))).toMatchObject({ success: true });
      expect(machine.offers).toHaveLength(1);
    }
  });

  test('a retry gets its job after the client has gone offline, and after it is deleted', async () => {
    const { workspace } = shared;
    const machine = await workspace.machine();
    const first = await workspace.caller().runJob(keyed(machine, 'echo', '[1]'));

    await goOffline(workspace, machine);
    expect(await workspace.caller(1).runJob(keyed(machine, 'echo', '[1]'))).toEqual(first);
    await workspace.api().ok('DELETE', `/clients/${machine.clientId}`);
    expect(await workspace.caller(1).runJob(keyed(machine, 'echo', '[1]'))).toEqual(first);
  });

  test("a retry with a shorter wait does not shorten the first call's deadline", async () => {
    const machine = await shared.workspace.machine();
    const caller = shared.workspace.caller();
    const { jobId } = await caller.dispatchJob({ ...keyed(machine, 'hold'), maxWaitSeconds: 600 });

    const retry = await caller.runJob({ ...keyed(machine, 'hold'), maxWaitSeconds: 1 });

    expect(retry).toMatchObject({ jobId, status: RUNNING });
  });

  /** Ends a first try in the given way, and retries it on a machine that would now succeed. */
  async function retryAfter(end) {
    const onJob = ({ jobId }, machine) => machine.offers.length > 1 && machine.finish(jobId);
    const machine = await shared.workspace.machine({ onJob, limits: { maxConcurrentJobs: 2 } });
    const offer = await offerTo(machine, shared.workspace.caller(), { idempotencyKey: 'order-1' });
    await end(offer, machine);
    const first = await offer.answer;
    return { first, retry: await shared.workspace.caller(1).runJob(keyed(machine, 'mute')), machine };
  }

  test('a rejection gives up the key', async () => {
    const { first, retry } = await retryAfter(({ ack }) => ack({ accepted: false }));

    expect([first.reason, retry.success]).toEqual(['rejected', true]);
    expect(retry.jobId).not.toBe(first.jobId);
  });

  test('an offer that was never acked keeps its key, so a retry does not reach the machine', async () => {
    const { first, retry, machine } = await retryAfter((_, machine) =>
      passTime(shared.stack, machine, ACK_SECONDS),
    );

    expect(retry).toMatchObject({ jobId: first.jobId, reason: 'ack_timeout' });
    expect(machine.offers).toHaveLength(1);
  });

  test.each([
    ['capability_failed', { success: false }],
    ['result_invalid', { success: 'yes' }],
  ])('%s keeps the key', async (reason, result) => {
    const { first, retry } = await retryAfter(({ jobId }, machine) => machine.finish(jobId, result));

    expect(retry).toMatchObject({ jobId: first.jobId, reason });
  });
});
