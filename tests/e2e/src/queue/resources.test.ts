import { eventually } from '@karma-rpa/testkit';
import { job, jobBecomes, passTime, QUEUED, RUNNING, tally, times } from '../jobs/scene.ts';
import { members, poolJob, queueEmpties } from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const shared = sharedQueueStack();

describe('shared resources', () => {
  const define = (limits) =>
    shared.workspace
      .api()
      .ok('POST', '/resources', { name: 'Tax portal', capabilities: ['hold', 'echo'], ...limits });

  test('100 simultaneous jobs on two replicas and five machines take exactly 3 seats', async () => {
    const { workspace } = shared;
    const machines = await members(workspace, 5, { limits: { maxConcurrentJobs: 10 } });
    await define({ seats: 3 });

    const answers = await times(100, (n) =>
      workspace.caller(n % 2).dispatchJob(n % 3 ? job(machines[n % 5], 'hold') : poolJob('hold')),
    );

    expect(tally(answers)).toEqual({ admitted: 3, resource_limit: 97 });
    const refusal = await workspace.api().call('POST', '/jobs', poolJob('echo'));
    expect(refusal).toMatchObject({
      status: 429,
      mayHaveRun: false,
      error: expect.stringContaining('Tax portal'),
    });
    expect(refusal.blockingJobIds.sort()).toEqual(answers.flatMap(({ jobId }) => jobId || []).sort());
  });

  test('the hourly rate is exact across machines, and slides', async () => {
    const { stack, workspace } = shared;
    const machines = await members(workspace, 3, { limits: { maxConcurrentJobs: 50 } });
    await define({ maxJobsPerHour: 7 });
    const burst = async () =>
      tally(await times(30, (n) => workspace.caller(n % 2).runJob(job(machines[n % 3], 'echo'))));

    expect(await burst()).toEqual({ admitted: 7, resource_limit: 23 });
    await Promise.all(machines.map((machine) => passTime(stack, machine, 3000)));
    const { retryAfterSeconds } = await workspace.caller().runJob(poolJob('echo'));
    expect(retryAfterSeconds).toBeLessThanOrEqual(600);
    expect(retryAfterSeconds).toBeGreaterThan(400);
    await Promise.all(machines.map((machine) => passTime(stack, machine, 600)));

    expect(await burst()).toEqual({ admitted: 7, resource_limit: 23 });
  });

  test('a job that was running when the resource was defined holds a seat, also after its Max Wait', async () => {
    const { stack, workspace } = shared;
    const [first, second] = await members(workspace, 2);
    const early = await workspace.caller().dispatchJob(job(first, 'hold', { maxWaitSeconds: 60 }));
    await define({ seats: 1 });
    await passTime(stack, first, 60);
    await jobBecomes(workspace.caller(), early.jobId, { reason: 'wait_timeout' });

    const { jobId, status } = await workspace
      .caller()
      .dispatchJob(job(second, 'hold', { queueSeconds: 600 }));
    expect(status).toBe(QUEUED);
    await first.finish(early.jobId);

    await jobBecomes(workspace.caller(), jobId, { status: RUNNING });
  });

  test('queued jobs never exceed the seats, by the count of the machines', async () => {
    const { workspace } = shared;
    let [running, most] = [0, 0];
    const onJob = ({ jobId, ack }, machine) => {
      most = Math.max(most, ++running);
      ack({ accepted: true });
      setTimeout(() => (running--, machine.finish(jobId)), 10);
    };
    const machines = await members(workspace, 6, { onJob });
    await define({ seats: 2 });

    const answers = await times(30, (n) =>
      workspace.caller(n % 2).runJob(poolJob('hold', { queueSeconds: 600 })),
    );

    expect(answers.filter(({ success }) => success)).toHaveLength(30);
    expect(most).toBeLessThanOrEqual(2);
    await eventually(() => expect(machines.flatMap(({ offers }) => offers)).toHaveLength(30));
    await queueEmpties(workspace);
  });
});
