import { status as grpc } from '@grpc/grpc-js';
import { WEEKDAYS } from '@karma-rpa/protocol';
import { eventually } from '@karma-rpa/testkit';
import { job, QUEUED } from '../jobs/scene.ts';
import {
  allSucceed,
  answering,
  change,
  member,
  outwaitRefills,
  POOL,
  poolJob,
  setApproval,
  swapGateway,
  waitsFor,
} from './scene.ts';
import { sharedQueueStack } from './stacks.ts';

const shared = sharedQueueStack();
const DAY_MS = 86_400_000;
const inDays = (days) => new Date(Date.now() + days * DAY_MS);
const dateIn = (days) => inDays(days).toISOString().slice(0, 10);

describe('notBefore', () => {
  test('a job waits for its time beside jobs that run, says until when, and then runs once', async () => {
    const { workspace, stack } = shared;
    const [machine, api] = [await member(workspace), workspace.api()];
    const notBefore = inDays(300).toISOString();
    const request = poolJob('echo', {
      notBefore,
      priority: 5,
      reference: 'PO-4711',
      idempotencyKey: 'later',
    });
    const later = await api.ok('POST', '/jobs', request);
    expect(later).toMatchObject({
      status: 'queued',
      notBefore,
      reference: 'PO-4711',
      waitingFor: { reason: 'not_before', until: notBefore },
    });
    expect(Date.parse(later.queueDeadline) - Date.parse(notBefore)).toBe(DAY_MS);

    const now = await workspace.caller().runJob(poolJob('echo', { queueSeconds: 600 }));
    expect(now.success).toBe(true);
    expect(await api.ok('POST', '/jobs', request)).toEqual(later);
    expect(machine.offers.map(({ jobId }) => jobId)).toEqual([now.jobId]);

    await stack.sql('UPDATE dispatch.jobs SET not_before = now(), offer_after = now() WHERE id = $1', [
      later.jobId,
    ]);
    await allSucceed(workspace, [later.jobId]);
    expect(machine.offers.map(({ jobId }) => jobId)).toEqual([now.jobId, later.jobId]);
  });

  test('a call that waits for the outcome outlasts it, and a time that has passed holds nothing up', async () => {
    const { workspace } = shared;
    const machine = await workspace.machine();
    for (const notBefore of [new Date(Date.now() + 300), inDays(-3)]) {
      const ended = await workspace.caller().runJob(job(machine, 'echo', { notBefore }));
      expect(ended.success).toBe(true);
      expect(ended.offeredAt.getTime()).toBeGreaterThanOrEqual(notBefore.getTime());
    }
  });

  test('a block ends a job whose time has not come', async () => {
    const { workspace } = shared;
    const machine = await workspace.machine();
    const { jobId } = await workspace.caller().dispatchJob(job(machine, 'echo', { notBefore: inDays(40) }));
    const waiting = workspace.caller().waitJob(jobId);
    await setApproval(workspace, machine, 'echo', 'blocked');
    expect(await waiting).toMatchObject({ reason: 'capability_not_approved', mayHaveRun: false });
  });

  test('a retry of a job that ended before its time waits for that time too', async () => {
    const { workspace } = shared;
    const [machine, api, notBefore] = [await member(workspace), workspace.api(), inDays(30).toISOString()];
    const { jobId } = await api.ok('POST', '/jobs', poolJob('echo', { notBefore, queueSeconds: 7200 }));
    await api.ok('POST', `/jobs/${jobId}/cancel`);

    const retry = await api.ok('POST', `/jobs/${jobId}/retry`, {});

    expect(retry).toMatchObject({ status: 'queued', waitingFor: { reason: 'not_before', until: notBefore } });
    expect(Date.parse(retry.queueDeadline) - Date.parse(notBefore)).toBe(7_200_000);
    expect(machine.offers).toEqual([]);
  });

  test.each([{ notBefore: inDays(400) }, { callbackUrl: 'file:///tmp/x' }, { reference: 'x'.repeat(201) }])(
    'a field out of bounds is refused: %#',
    async (field) => {
      const refused = shared.workspace.caller().dispatchJob(poolJob('echo', field));
      await expect(refused).rejects.toMatchObject({ code: grpc.INVALID_ARGUMENT });
    },
  );
});

describe('opening hours', () => {
  const ALWAYS = { timeZone: 'UTC', periods: [{ days: [...WEEKDAYS], from: '00:00', to: '24:00' }] };
  /** With tomorrow, so that a test may run through midnight. */
  function closed() {
    const [today, tomorrow, opensOn] = [dateIn(0), dateIn(1), dateIn(2)];
    return { hours: { ...ALWAYS, holidays: [today, tomorrow] }, until: `${opensOn}T00:00:00.000Z` };
  }

  test("a closed pool's queue waits and says until when, and its members take other jobs", async () => {
    const { workspace } = shared;
    const [machine, api, { hours, until }] = [await member(workspace), workspace.api(), closed()];
    expect(await api.ok('PUT', `/pools/${POOL}/hours`, hours)).toMatchObject({
      pool: POOL,
      closedUntil: until,
    });

    const refusal = await workspace.caller().dispatchJob(poolJob('echo'));
    expect(refusal).toMatchObject({ reason: 'outside_opening_hours', mayHaveRun: false });
    expect(refusal.retryAfterSeconds).toBeGreaterThan(86_000);
    const queued = await workspace.caller().dispatchJob(poolJob('echo', { queueSeconds: 600 }));
    const waitingFor = { reason: 'outside_opening_hours', message: refusal.error, until };
    expect(queued).toMatchObject({ status: QUEUED, waitingFor });

    const direct = await workspace.caller().runJob(job(machine, 'echo', { queueSeconds: 600 }));
    await outwaitRefills(workspace);
    expect(machine.offers.map(({ jobId }) => jobId)).toEqual([direct.jobId]);
    expect((await api.ok('GET', '/queue')).items).toMatchObject([{ waitingFor }]);

    expect(await api.ok('PUT', `/pools/${POOL}/hours`, ALWAYS)).toMatchObject({ closedUntil: null });
    await allSucceed(workspace, [queued.jobId]);
  });

  test('a resource that closes lets its running job finish, and keeps the rest on every client', async () => {
    const { workspace } = shared;
    const api = workspace.api();
    const machine = await member(workspace, { onJob: answering(() => undefined) });
    const { id } = await api.ok('POST', '/resources', { name: 'Portal', seats: 1, capabilities: ['echo'] });
    const jobIds = [];
    for (const target of [poolJob('echo'), poolJob('echo'), job(machine, 'echo')])
      jobIds.push((await workspace.caller().dispatchJob({ ...target, queueSeconds: 600 })).jobId);

    await api.ok('PUT', `/resources/${id}/hours`, closed().hours);
    for (const jobId of jobIds.slice(1))
      await waitsFor(workspace, jobId, 'outside_opening_hours', /"Portal" is closed/);
    await machine.finish(jobIds[0], { success: true });
    await allSucceed(workspace, [jobIds[0]]);
    await outwaitRefills(workspace);
    expect(machine.offers).toHaveLength(1);

    await api.ok('DELETE', `/resources/${id}/hours`);
    await waitsFor(workspace, jobIds[2], 'concurrency_limit');
    expect(await api.ok('GET', '/hours')).toEqual({ items: [] });
    const actions = (await api.ok('GET', '/audit')).items.map(({ action }) => action);
    expect(actions.filter((action) => action.startsWith('hours.'))).toEqual(['hours.removed', 'hours.set']);
  });

  test('an offer that follows its machine past closing time goes back to the queue', async () => {
    const { stack, workspace } = shared;
    const [machine, api] = [await member(workspace), workspace.api()];
    await swapGateway(stack, machine, 'infinity');
    const dispatched = workspace.caller().dispatchJob(poolJob('echo', { queueSeconds: 600 }));
    const { jobId } = await eventually(async () => {
      const { jobs } = await workspace.caller().listJobs();
      expect(jobs).toMatchObject([{ holdsSlot: true }]);
      return jobs[0];
    });

    await api.ok('PUT', `/pools/${POOL}/hours`, closed().hours);
    await swapGateway(stack, machine, null);

    await dispatched;
    await waitsFor(workspace, jobId, 'outside_opening_hours');
    expect(machine.offers).toEqual([]);
  });

  test("a queue's age counts from the opening, and not from the night before", async () => {
    const { stack, workspace } = shared;
    const [machine, api] = [await member(workspace), workspace.api()];
    await api.ok('PUT', `/pools/${POOL}/hours`, closed().hours);
    const { jobId } = await workspace.caller().dispatchJob(poolJob('echo', { queueSeconds: 600 }));
    await stack.sql(`UPDATE dispatch.jobs SET created_at = now() - interval '14 hours' WHERE id = $1`, [
      jobId,
    ]);
    await change(workspace, machine, { paused: true });

    await api.ok('DELETE', `/pools/${POOL}/hours`);

    await waitsFor(workspace, jobId, 'no_matching_client');
    const { queue } = await api.ok('GET', '/figures');
    expect(queue).toMatchObject({ queued: 1, planned: 0 });
    expect(queue.longestWaitSeconds).toBeLessThan(3600);
  });

  test('a mistyped label, zone, time or date is named, and changes nothing', async () => {
    const { workspace } = shared;
    const api = workspace.api();
    await member(workspace);
    const put = (label, more) => api.call('PUT', `/pools/${label}/hours`, { ...ALWAYS, ...more });
    expect(await put('ERP')).toMatchObject({ reason: 'pool_not_found' });
    expect((await put(POOL, { timeZone: '+01:00' })).error).toMatch(/timeZone.*Europe\/Berlin/);
    expect((await put(POOL, { holidays: ['2027-02-30'] })).error).toMatch(/holidays/);
    expect((await put(POOL, { periods: [{ days: ['mon'], from: '8', to: '18:00' }] })).error).toMatch(
      /"8" must be a time/,
    );
    expect(await api.ok('GET', '/hours')).toEqual({ items: [] });
  });
});
