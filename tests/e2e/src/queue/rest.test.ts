import { A_MEMBER } from '../../../../services/dispatch/src/job/waiting-for.ts';
import { example, send } from '../agents/examples.ts';
import { change, member, poolJob } from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const shared = sharedQueueStack();

describe('over REST', () => {
  test("the manual's job is answered while it is queued, and a long poll brings its end", async () => {
    const { workspace } = shared;
    const machine = await member(workspace);
    await change(workspace, machine, { paused: true });

    const queued = await send(workspace.api(), example('rest-api', 'queue'));
    // A sweep of the queue may meanwhile put the pause in a pool's words.
    const polled = await workspace.api().ok('GET', `/jobs/${queued.jobId}?waitSeconds=1`);
    expect([queued, { ...queued, waitingFor: A_MEMBER }]).toContainEqual(polled);
    const ended = workspace.api(1).ok('GET', example('rest-api', 'wait', queued).split('/api/rpa')[1]);
    await change(workspace, machine, { paused: false });

    expect(queued).toMatchObject({ status: 'queued', clientId: null, priority: 10 });
    expect(await ended).toMatchObject({ success: true, clientId: machine.clientId });
  });

  test('Max Wait times out a job that nobody waits for', async () => {
    const api = shared.workspace.api();
    await member(shared.workspace);

    const { jobId } = await api.ok('POST', '/jobs', poolJob('hold', { maxWaitSeconds: 1, wait: false }));

    expect(await api.ok('GET', `/jobs/${jobId}?waitSeconds=60`)).toMatchObject({ reason: 'wait_timeout' });
  });
});
