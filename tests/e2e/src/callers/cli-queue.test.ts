import { eventually, sharedStack } from '@karma-rpa/testkit';
import { callersWait } from '../jobs/scene.ts';
import { change, member, POOL, poolJob } from '../queue/scene.ts';
import { TerminalUser } from './terminal-user.ts';

const shared = sharedStack();

describe('pools, the queue and cancel', () => {
  let machine, user;
  beforeEach(async () => {
    machine = await member(shared.workspace);
    user = new TerminalUser(shared);
  });
  const karma = (line) => user.karma(line.split(' '));
  const pause = (paused) => change(shared.workspace, machine, { paused });
  const aCallWaits = () => callersWait(shared.stack.dispatchers[0], 1);
  const jobs = async () => (await shared.workspace.api().ok('GET', '/jobs')).items;

  test("run waits through a pool's queue, and a job that outwaits its queue time did not run", async () => {
    await pause(true);
    const late = await karma(`jobs run --pool ${POOL} echo --queue 1s`);
    expect(late).toMatchObject({ code: 2, stdout: expect.stringMatching(/did not run[^]*queue_timeout/) });

    const running = karma(`jobs run echo --pool ${POOL} --queue 1h --priority -5 --json`);
    await eventually(async () => expect(await jobs()).toHaveLength(2));
    await pause(false);

    const { code, stdout } = await running;
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      { pool: POOL, priority: -5, clientId: machine.clientId },
    ]);
    expect(machine.offers).toHaveLength(1);
  });

  test('Ctrl-C leaves the job in the queue, and prints the command that cancels it', async () => {
    await pause(true);
    const running = karma(`jobs run --pool ${POOL} echo --queue 1h`);
    await eventually(async () => expect(await jobs()).toHaveLength(1));
    await aCallWaits();
    running.child.kill('SIGINT');
    const { code, stderr } = await running;

    expect([code, await jobs()]).toMatchObject([3, [{ status: 'queued' }]]);
    expect(await user.shell(/karma-rpa jobs cancel \S+/.exec(stderr)[0])).toMatch(
      /cancelled \(did not run\)/,
    );
  });

  test('cancel exits with 0 only for a job that did not run', async () => {
    const { jobId } = await shared.workspace.caller().dispatchJob(poolJob('hold'));
    const cancel = () => karma(`jobs cancel ${jobId}`);

    expect(await cancel()).toMatchObject({ code: 4, stdout: expect.stringContaining('cannot stop a job') });
    await machine.finish(jobId);
    expect(await cancel()).toMatchObject({ code: 3, stdout: expect.stringContaining('already ended') });
  });

  test('an unclear target, or a priority without a queue, starts and cancels nothing', async () => {
    for (const [line, words] of [
      [`jobs run ${machine.clientId} echo --pool ${POOL}`, 'either a client or a --pool'],
      ['jobs dispatch echo', 'either a client or a --pool'],
      [`jobs run --pool ${POOL} echo --priority 1`, 'needs --queue'],
      ['queue cancel', 'either --client or --pool'],
    ]) {
      expect(await karma(line)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(words) });
    }
    expect(await jobs()).toEqual([]);
  });
});
