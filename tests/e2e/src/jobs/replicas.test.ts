import { sharedStack } from '@karma-rpa/testkit';
import { callersWait, job } from './scene.ts';
import { TWO_OF_EACH } from './stacks.ts';

const shared = sharedStack(TWO_OF_EACH);

describe('WaitJob', () => {
  async function expectWokenOnEveryReplica(interfere) {
    const { stack, workspace } = shared;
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
    await expectWokenOnEveryReplica(() => shared.stack.redis.stop('SIGKILL'));
    await shared.stack.redis.start();
  });
});
