import { randomUUID } from 'node:crypto';
import { erp, ORDER, ORDERING } from './erp.ts';
import { sharedSdkStack } from './stacks.ts';

const { shared, connect } = sharedSdkStack();

describe('calls', () => {
  let machine, karma, order, hold;
  beforeEach(async () => {
    machine = await erp(shared.workspace);
    karma = connect();
    order = { clientId: machine.clientId, capability: ORDERING.name, input: ORDER };
    hold = { clientId: machine.clientId, capability: 'hold' };
  });

  test('each run is a job of its own, unless it repeats a key', async () => {
    const first = await karma.run(order);
    const second = await karma.run(order);
    const repeated = await karma.run({ ...order, idempotencyKey: first.idempotencyKey });

    expect(first).toMatchObject({ success: true, status: 'succeeded', output: { ordered: ORDER } });
    expect(repeated).toEqual(first);
    expect(machine.offers.map(({ jobId }) => jobId)).toEqual([first.jobId, second.jobId]);
  });

  test('a blocked capability and a rejected job did not run, and a conflict may have', async () => {
    const { idempotencyKey } = await karma.run(order);
    await machine.block();

    expect(await karma.run(order)).toMatchObject({
      ...{ success: false, mayHaveRun: false, reason: 'capability_not_approved', jobId: null },
    });
    expect(await karma.run({ ...hold, capability: 'reject' })).toMatchObject({
      mayHaveRun: false,
      reason: 'rejected',
    });
    expect(await karma.run({ ...hold, idempotencyKey })).toMatchObject({
      ...{ mayHaveRun: true, reason: 'idempotency_conflict' },
    });
    expect(machine.offers).toHaveLength(2);
  });

  test('dispatch returns an open job, which get and wait follow without changing it', async () => {
    const { jobId, status } = await karma.dispatch(hold);
    expect(status).toBe('running');
    expect(await karma.wait(jobId, { maxWaitSeconds: 1 })).toMatchObject({
      status: 'running',
      mayHaveRun: true,
    });
    expect(await karma.run(order)).toMatchObject({ reason: 'concurrency_limit', blockingJobIds: [jobId] });

    const waiting = karma.wait(jobId);
    await machine.finish(jobId, { success: false, error: 'Out of paper' });

    expect(await waiting).toMatchObject({
      reason: 'capability_failed',
      error: 'Out of paper',
      mayHaveRun: true,
    });
    expect(await karma.get(jobId)).toEqual(await waiting);
  });

  test('numbers pass digit for digit both ways', async () => {
    const outputJson = '{"account":9007199254740993123,"rate":0.12345678901234567890123}';
    const running = karma.run({ ...hold, input: { account: 9007199254740993123n } });
    machine.finishWithText((await machine.offer()).jobId, outputJson);
    const outcome = await running;

    expect(machine.packets.join()).toContain('{"account":9007199254740993123}');
    expect([outcome.outputJson, String(outcome.output.account)]).toEqual([outputJson, '9007199254740993123']);
    expect((await connect({ bigIntegers: 'string' }).get(outcome.jobId)).output.account).toBe(
      '9007199254740993123',
    );
  });

  test('an output of the largest size arrives', async () => {
    const output = 'x'.repeat(4 * 1024 * 1024 - 2);
    const running = karma.run(hold);
    await machine.finish((await machine.offer()).jobId, { output });

    expect((await running).output === output).toBe(true);
  });

  test('an abort gives the job and its key, and the job goes on', async () => {
    const controller = new AbortController();
    const onJob = () => setImmediate(() => controller.abort());
    const error = await karma.run(hold, { signal: controller.signal, onJob }).catch((thrown) => thrown);
    const { jobId } = await machine.offer();
    await machine.finish(jobId, { output: 7 });

    expect(error).toMatchObject({ name: 'KarmaError', reason: 'aborted', mayHaveRun: true, jobId });
    expect(await karma.run({ ...hold, idempotencyKey: error.idempotencyKey })).toMatchObject({
      jobId,
      output: 7,
    });
    await expect(karma.run(hold, { signal: controller.signal })).rejects.toMatchObject({ mayHaveRun: false });
    expect(machine.offers).toHaveLength(1);
  });

  test('close ends a wait', async () => {
    const running = karma.run(hold, { onJob: () => setImmediate(() => karma.close()) });
    await expect(running).rejects.toMatchObject({ reason: 'aborted', mayHaveRun: true });
  });

  test('a bad key or request throws, and starts nothing', async () => {
    const stranger = connect({ apiKey: 'karma_key_wrong' });
    await expect(stranger.run(order)).rejects.toMatchObject({ reason: 'invalid_api_key', mayHaveRun: false });
    await expect(stranger.run({ ...order, idempotencyKey: 'used-before' })).rejects.toMatchObject({
      mayHaveRun: true,
    });
    await expect(karma.get(randomUUID())).rejects.toMatchObject({ reason: 'job_not_found' });

    for (const [change, words] of [
      [{ maxWaitSeconds: 0.5 }, 'maxWaitSeconds'],
      [{ maxWaitSeconds: 601 }, 'maxWaitSeconds'],
      [{ capability: undefined }, 'capability'],
      [{ pool: 'erp' }, 'either clientId or pool'],
      [{ clientId: undefined }, 'either clientId or pool'],
      [{ queueSeconds: 0.5 }, 'queueSeconds'],
      [{ queueSeconds: 60, priority: 101 }, 'priority'],
      [{ priority: 1 }, 'time to wait'],
      [{ idempotencyKey: '' }, 'idempotencyKey'],
      [{ idempotencyKey: 'k'.repeat(256) }, 'idempotency_key'],
      [{ inputJson: '{}' }, 'not both'],
      [{ input: { qty: NaN } }, '"qty"'],
      [{ input: 'x'.repeat(1024 * 1024) }, 'over the limit'],
    ]) {
      const message = expect.stringContaining(words);
      await expect(karma.run({ ...order, ...change })).rejects.toMatchObject({ mayHaveRun: false, message });
    }
    expect(machine.offers).toEqual([]);
  });
});
