import { eventually, sharedStack } from '@karma-rpa/testkit';
import fc from 'fast-check';
import { job, passTime, tally, times } from './scene.ts';
import { TWO_OF_EACH } from './stacks.ts';

const shared = sharedStack(TWO_OF_EACH);

describe('limits', () => {
  const burst = (count, request) =>
    times(count, (index) => shared.workspace.caller(index % 2).dispatchJob(request));
  const setLimits = ({ clientId }, body) => shared.workspace.api().ok('PATCH', `/clients/${clientId}`, body);

  test('200 simultaneous dispatches at a cap of 3 admit exactly 3', async () => {
    const machine = await shared.workspace.machine({ via: 1, limits: { maxConcurrentJobs: 3 } });

    const answers = await burst(200, job(machine, 'hold'));

    expect(tally(answers)).toEqual({ admitted: 3, concurrency_limit: 197 });
    const admitted = answers.flatMap(({ jobId }) => jobId || []).sort();
    expect(machine.offers.map(({ jobId }) => jobId).sort()).toEqual(admitted);
    expect(answers.find(({ reason }) => reason).blockingJobIds.sort()).toEqual(admitted);

    await machine.finish(admitted[0]);
    expect(tally(await burst(50, job(machine, 'hold')))).toEqual({ admitted: 1, concurrency_limit: 49 });
  });

  test('200 simultaneous dispatches at 17 an hour admit exactly 17', async () => {
    const machine = await shared.workspace.machine({
      limits: { maxConcurrentJobs: 500, maxJobsPerHour: 17 },
    });

    expect(tally(await burst(200, job(machine, 'echo')))).toEqual({ admitted: 17, rate_limit: 183 });
    expect(machine.offers).toHaveLength(17);
  });

  test('the hour slides, and a refusal says when the next job fits', async () => {
    const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 50, maxJobsPerHour: 5 } });
    const run = (count) => times(count, (at) => shared.workspace.caller(at % 2).runJob(job(machine, 'echo')));
    await run(2);
    await passTime(shared.stack, machine, 40 * 60);

    const second = await run(10);
    expect(tally(second)).toEqual({ admitted: 3, rate_limit: 7 });
    const { retryAfterSeconds } = second.find(({ reason }) => reason);
    expect(retryAfterSeconds).toBeGreaterThan(15 * 60);
    expect(retryAfterSeconds).toBeLessThanOrEqual(20 * 60);

    await passTime(shared.stack, machine, retryAfterSeconds + 60);
    expect(tally(await run(10))).toEqual({ admitted: 2, rate_limit: 8 });
  });

  test('any mix of bursts, waits and changed limits admits what counting the last hour would', async () => {
    // Ages are multiples of 13 minutes, so the test's own duration never carries a job across the hour.
    const step = fc.record({
      limit: fc.integer({ min: 1, max: 8 }),
      calls: fc.integer({ min: 1, max: 8 }),
      minutes: fc.constantFrom(0, 13, 26, 39, 65),
    });
    const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 8 }), async (steps) => {
      const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 50 } });
      let ages = [];
      for (const { limit, calls, minutes } of steps) {
        await setLimits(machine, { maxJobsPerHour: limit });
        const room = Math.max(0, limit - ages.filter((age) => age < 60).length);
        const answers = await times(calls, (at) =>
          shared.workspace.caller(at % 2).runJob(job(machine, 'echo')),
        );
        const { admitted = 0, rate_limit = 0 } = tally(answers);
        expect([admitted, admitted + rate_limit]).toEqual([Math.min(calls, room), calls]);
        ages = [...ages, ...Array(admitted).fill(0)].map((age) => age + minutes);
        await passTime(shared.stack, machine, minutes * 60);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 6, endOnFailure: true });
  });

  test('refusals use no quota', async () => {
    const machine = await shared.workspace.machine({ limits: { maxJobsPerHour: 2 } });
    const caller = shared.workspace.caller();
    const first = await caller.dispatchJob(job(machine, 'hold', { idempotencyKey: 'first' }));

    const refused = await Promise.all([
      caller.runJob(job(machine, 'echo')),
      caller.runJob(job(machine, 'absent')),
      caller.runJob(job(machine, 'echo', { inputJson: '{' })),
      caller.runJob(job(machine, 'echo', { idempotencyKey: 'first' })),
    ]);
    expect(refused.map(({ jobId }) => jobId)).toEqual(['', '', '', '']);
    await machine.finish(first.jobId);

    expect(await caller.runJob(job(machine, 'echo'))).toMatchObject({ success: true });
    expect(await caller.runJob(job(machine, 'echo'))).toMatchObject({ reason: 'rate_limit' });
  });

  test('a block or a revocation is seen by the very next call on every replica', async () => {
    const { workspace } = shared;
    const machine = await workspace.machine({ limits: { maxConcurrentJobs: 50 } });
    const path = `/clients/${machine.clientId}`;
    for (let round = 0; round < 4; round++) {
      const api = workspace.api(round % 2);
      await api.ok('PUT', `${path}/capabilities/echo/approval`, { approval: 'blocked' });
      expect(tally(await burst(4, job(machine, 'echo')))).toEqual({ capability_not_approved: 4 });
      await api.ok('PUT', `${path}/capabilities/echo/approval`, { approval: 'approved' });
      expect(tally(await burst(4, job(machine, 'echo')))).toEqual({ admitted: 4 });
    }
    await workspace.api(1).ok('POST', `${path}/revoke`);
    expect(tally(await burst(4, job(machine, 'echo')))).toEqual({ client_revoked: 4 });
  });

  test('slots and quota survive the death of every dispatch replica', async () => {
    const { stack, workspace } = shared;
    const busy = await workspace.machine({ limits: { maxConcurrentJobs: 2 } });
    const spent = await workspace.machine({ limits: { maxConcurrentJobs: 50, maxJobsPerHour: 3 } });
    await burst(2, job(busy, 'hold'));
    await burst(2, job(spent, 'echo'));

    await Promise.all(stack.dispatchers.map((replica) => replica.stop('SIGKILL')));
    await Promise.all(stack.dispatchers.map((replica) => replica.start()));

    await eventually(async () =>
      expect(tally(await burst(2, job(busy, 'hold')))).toEqual({ concurrency_limit: 2 }),
    );
    expect(busy.offers).toHaveLength(2);
    expect(tally(await burst(10, job(spent, 'echo')))).toEqual({ admitted: 1, rate_limit: 9 });
  });
});
