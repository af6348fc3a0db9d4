import { TestStack } from '@karma-rpa/testkit';
import { backlog } from './backlog.suite.ts';
import { idempotency } from './idempotency.suite.ts';
import { limits } from './limits.suite.ts';
import { callersWait, job, PATIENT } from './scene.ts';

const scene = {};
beforeAll(async () => {
  scene.stack = await TestStack.start({ gateways: 2, dispatchers: 2, registries: 2, env: PATIENT });
});
beforeEach(async () => {
  scene.workspace = await scene.stack.workspace();
});
afterAll(() => scene.stack?.dispose());

describe('idempotency keys', () => idempotency(scene));
describe('our own backlog', () => backlog(scene));
describe('limits', () => limits(scene));

describe('WaitJob', () => {
  async function expectWokenOnEveryReplica(interfere) {
    const { stack, workspace } = scene;
    const machine = await workspace.machine();
    const { jobId } = await workspace.caller().dispatchJob(job(machine, 'hold'));
    await interfere?.();
    // Longer than the calls' own deadline, so only a wake-up can end them in time.
    const waits = Promise.all([0, 1].map((replica) => workspace.caller(replica).waitJob(jobId, 600)));
    await Promise.all(stack.dispatchers.map((replica) => callersWait(replica, 1)));

    await machine.finish(jobId, { output: 7 });

    expect(await waits).toMatchObject(Array(2).fill({ success: true, outputJson: '7' }));
  }

  test('is woken on every replica', () => expectWokenOnEveryReplica());

  test('is woken on every replica while Redis is stopped', async () => {
    await expectWokenOnEveryReplica(() => scene.stack.redis.stop('SIGKILL'));
    await scene.stack.redis.start();
  });
});
