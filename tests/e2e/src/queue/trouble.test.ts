import { eventually } from '@karma-rpa/testkit';
import { goOffline, job, jobBecomes, reconnect, RUNNING } from '../jobs/scene.ts';
import { allSucceed, change, member, POOL, poolJob, queueAll, setApproval, waitsFor } from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const publish = ({ socket }, more = {}) =>
  socket.emitWithAck('rpa:manifest', { capabilities: [{ name: 'echo' }], ...more });

async function reissue(workspace, { clientId }) {
  const { registrationToken } = await workspace.api().ok('POST', `/clients/${clientId}/reissue`);
  return async () =>
    workspace.connect(
      await workspace.api().ok('POST', `/clients/${clientId}/exchange`, { registrationToken }),
    );
}

/** Each makes trouble, and returns what mends it. */
const TROUBLES = [
  ['is reissued', 'client_not_active', reissue],
  [
    'is revoked',
    'client_revoked',
    async (workspace, machine) => {
      await workspace.api().ok('POST', `/clients/${machine.clientId}/revoke`);
      return async () => (await reissue(workspace, machine))();
    },
  ],
  [
    'takes no work',
    'client_paused',
    async (_workspace, machine) => {
      await publish(machine, { unavailable: 'The disk is full.' });
      return () => publish(machine);
    },
  ],
  [
    'has stopped publishing the capability',
    'capability_not_found',
    async (_workspace, machine) => {
      await publish(machine, { capabilities: [] });
      return () => publish(machine);
    },
  ],
  [
    'publishes a flawed schema',
    'invalid_input',
    async (_workspace, machine) => {
      await publish(machine, { capabilities: [{ name: 'echo', inputSchema: { maximum: '5000,00' } }] });
      return () => publish(machine, { capabilities: [{ name: 'echo', inputSchema: { maximum: 5000 } }] });
    },
  ],
  [
    'awaits approval',
    'capability_not_approved',
    async (workspace, machine) => {
      await workspace.api().ok('PATCH', '/workspace', { defaultApproval: 'blocked' });
      return () => setApproval(workspace, machine, 'echo', 'approved');
    },
  ],
];

const shared = sharedQueueStack();

describe("a machine's trouble", () => {
  test.each(TROUBLES)('queued jobs outwait a client that %s', async (_what, reason, makeTrouble) => {
    const { workspace } = shared;
    const machine = await member(workspace);
    await change(workspace, machine, { paused: true });
    const [named] = await queueAll(workspace, job(machine, 'echo'), [1]);
    const [pooled] = await queueAll(workspace, poolJob('echo'), [2]);

    const mend = await makeTrouble(workspace, machine);
    await change(workspace, machine, { paused: false });

    await waitsFor(workspace, named, reason, reason === 'client_paused' ? /disk is full/ : /./);
    await waitsFor(workspace, pooled, 'no_matching_client');
    await mend();
    await allSucceed(workspace, [named, pooled]);
  });

  test("a pool's job shows what it waits for as that changes, and still when its time is over", async () => {
    const { stack, workspace } = shared;
    const machine = await member(workspace, { limits: { maxJobsPerHour: 1 } });
    const held = await workspace.caller().dispatchJob(job(machine, 'hold'));

    const { jobId, waitingFor } = await workspace
      .api()
      .ok('POST', '/jobs', poolJob('echo', { queueSeconds: 600 }));

    expect(waitingFor).toEqual({ reason: 'concurrency_limit', message: 'Every slot of the pool is in use.' });
    await machine.finish(held.jobId);
    await waitsFor(workspace, jobId, 'rate_limit');
    await workspace.api().ok('PATCH', `/pools/${POOL}`, { paused: true, pauseNote: 'Patch night' });
    await waitsFor(workspace, jobId, 'client_paused', /Patch night/);
    await stack.sql('UPDATE dispatch.jobs SET queue_deadline = now() WHERE id = $1', [jobId]);
    await jobBecomes(workspace.caller(), jobId, {
      reason: 'queue_timeout',
      error: expect.stringMatching(/did not run.*Patch night/),
    });
  });

  test('a job whose slot was released ends once its machine is back', async () => {
    const { workspace } = shared;
    const machine = await workspace.machine();
    const { jobId } = await workspace.caller().dispatchJob(job(machine, 'hold'));
    await goOffline(workspace, machine);

    expect(await workspace.api().ok('POST', `/jobs/${jobId}/release`)).toMatchObject({ status: 'running' });
    await reconnect(workspace, machine);

    await jobBecomes(workspace.caller(), jobId, {
      reason: 'client_restarted',
      mayHaveRun: true,
      needsLook: true,
    });
  });

  test("a seat names its holder, stays held when the holder's client is revoked, and is freed when that is deleted", async () => {
    const { workspace } = shared;
    const api = workspace.api();
    const [gone, other] = [await workspace.machine(), await workspace.machine()];
    const { id } = await api.ok('POST', '/resources', { name: 'Portal', seats: 1, capabilities: ['hold'] });
    const { jobId } = await workspace.caller().dispatchJob(job(gone, 'hold'));
    const [next] = await queueAll(workspace, job(other, 'hold'), [1]);

    await api.ok('POST', `/clients/${gone.clientId}/revoke`);
    await eventually(async () =>
      expect((await api.ok('GET', `/resources/${id}/use`)).holders).toMatchObject([
        { jobId, clientId: gone.clientId, capability: 'hold', status: 'failed' },
      ]),
    );
    await waitsFor(workspace, next, 'resource_limit');
    await api.ok('DELETE', `/clients/${gone.clientId}`);

    await jobBecomes(workspace.caller(), next, { status: RUNNING });
    expect(await workspace.caller().getJob(jobId)).toMatchObject({ holdsSlot: false, needsLook: true });
  });
});
