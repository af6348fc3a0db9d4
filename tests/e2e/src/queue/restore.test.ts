// A real dump and a real failover are in deploy/restore.external.test.ts. Here the lanes only claim another database.
import { job, jobBecomes, passTime } from '../jobs/scene.ts';
import {
  allSucceed,
  change,
  member,
  outwaitRefills,
  poolJob,
  queueAll,
  rejectAll,
  waitsFor,
} from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const shared = sharedQueueStack();

describe('after a restore', () => {
  async function restored(options) {
    const { stack, workspace } = shared;
    const machine = await member(workspace, options);
    await change(workspace, machine, { paused: true });
    const jobIds = [
      ...(await queueAll(workspace, job(machine, 'echo'), [1, 2])),
      ...(await queueAll(workspace, poolJob('echo'), [3])),
    ];
    await stack.sql(
      `WITH lanes AS (
         UPDATE dispatch.lanes SET written_in = 'another', id = md5(id::text)::uuid WHERE workspace_id = $1)
       UPDATE dispatch.jobs SET lane_id = md5(lane_id::text)::uuid WHERE workspace_id = $1`,
      [workspace.id],
    );
    await change(workspace, machine, { paused: false });
    return { machine, jobIds, api: workspace.api() };
  }

  test('queued jobs are held until an admin releases them, and new jobs run meanwhile', async () => {
    const { workspace } = shared;
    const { machine, jobIds, api } = await restored();

    await allSucceed(workspace, await queueAll(workspace, job(machine, 'echo'), [4]));
    expect(machine.offers.map(({ input }) => input)).toEqual([4]);
    for (const jobId of jobIds)
      expect(await waitsFor(workspace, jobId, 'restored')).toMatchObject({ needsLook: true });
    expect(await api.ok('GET', '/queue')).toMatchObject({ queued: 3, held: 3 });
    expect((await api.ok('GET', '/jobs?needsLook=true')).items).toHaveLength(3);
    expect(await api.call('POST', `/jobs/${jobIds[0]}/check`, {})).toMatchObject({
      status: 409,
      reason: 'job_held',
    });

    const release = (body) => api.ok('POST', '/queue/held/release', body);
    expect([await release({ jobId: jobIds[1] }), await release({ jobId: jobIds[1] })]).toEqual([
      { released: 1 },
      { released: 0 },
    ]);
    await allSucceed(workspace, [jobIds[1]]);
    expect(await release({})).toEqual({ released: 2 });

    await allSucceed(workspace, jobIds);
    expect(machine.offers.map(({ input }) => input)).toEqual([4, 2, 1, 3]);
    expect((await api.ok('GET', '/jobs?needsLook=true')).items).toEqual([]);
    const { items } = await api.ok('GET', '/audit');
    expect(items.filter(({ action }) => action === 'held_jobs.released')).toHaveLength(2);
  });

  test('a deferred job is held even when its time has come, and a release does not bring its time forward', async () => {
    const { stack, workspace } = shared;
    const defer = (machine) =>
      workspace.caller().dispatchJob(job(machine, 'echo', { notBefore: new Date(Date.now() + 3_600_000) }));
    const machine = await workspace.machine();
    const [due, later] = [await defer(machine), await defer(machine)];
    const { api } = await restored();
    await stack.sql('UPDATE dispatch.jobs SET not_before = now(), offer_after = now() WHERE id = $1', [
      due.jobId,
    ]);
    await outwaitRefills(workspace);
    await waitsFor(workspace, due.jobId, 'restored');

    await api.ok('POST', '/queue/held/release', {});
    await allSucceed(workspace, [due.jobId]);
    await waitsFor(workspace, later.jobId, 'not_before');
    expect(machine.offers).toHaveLength(1);
  });

  test('a held job never ends as one that did not run, and keeps its key', async () => {
    const { stack, workspace } = shared;
    const { machine, jobIds, api } = await restored({ onJob: rejectAll });
    const inDoubt = { mayHaveRun: true, needsLook: true, error: expect.stringContaining('restored') };

    expect((await workspace.caller().cancelJob(jobIds[0])).job).toMatchObject({
      reason: 'cancelled',
      ...inDoubt,
    });
    await waitsFor(workspace, jobIds[1], 'restored');
    await api.ok('POST', '/queue/held/release', { jobId: jobIds[1] });
    await machine.offer();
    await change(workspace, machine, { paused: true });
    await waitsFor(workspace, jobIds[1], 'client_paused');
    await outwaitRefills(workspace);
    await passTime(stack, machine, 600);
    expect(await api.ok('POST', '/queue/held/cancel')).toEqual({ cancelled: 1 });

    await jobBecomes(workspace.caller(), jobIds[1], { reason: 'queue_timeout', ...inDoubt });
    await jobBecomes(workspace.caller(), jobIds[2], { reason: 'cancelled', ...inDoubt });
    expect(await queueAll(workspace, job(machine, 'echo'), [2])).toEqual([jobIds[1]]);
  });

  test('the result of a run that the database has forgotten settles its job, unless a stranger sends it', async () => {
    const { stack, workspace } = shared;
    const { machine, jobIds } = await restored();
    const [colleague, stranger] = [await workspace.machine(), await (await stack.workspace()).machine()];

    expect(await colleague.finish(jobIds[0])).toMatchObject({ reason: 'job_not_found' });
    expect(await stranger.finish(jobIds[2])).toMatchObject({ reason: 'job_not_found' });
    for (const jobId of [jobIds[0], jobIds[2]]) await machine.finish(jobId, { output: 'PO-1' });

    for (const jobId of [jobIds[0], jobIds[2]])
      await jobBecomes(workspace.caller(), jobId, { success: true, outputJson: '"PO-1"', needsLook: false });
    expect(await workspace.api().ok('GET', '/queue')).toMatchObject({ queued: 1, held: 1 });
    expect(await machine.finish(jobIds[0], { output: 'PO-1' })).toMatchObject({ success: true });
  });

  test('the result of a forgotten run is kept though its job has been cancelled', async () => {
    const { workspace } = shared;
    const { machine, jobIds, api } = await restored();
    await api.ok('POST', '/queue/held/cancel');

    for (const jobId of jobIds) {
      expect(await machine.finish(jobId, { output: 'PO-1' })).toMatchObject({ success: true });
      expect(await workspace.caller().getJob(jobId)).toMatchObject({
        reason: 'cancelled',
        needsLook: true,
        lateResult: { success: true, outputJson: '"PO-1"' },
      });
    }
  });
});
