import { eventually, sharedStack } from '@karma-rpa/testkit';
import { ACK_SECONDS, applied, DISPATCHED, goOffline, job, jobBecomes, offerTo, passTime } from './scene.ts';
import { reconnect, RUNNING, sendList, SUCCEEDED, UNACKED_SLOT_SECONDS } from './scene.ts';
import { ONE_OF_EACH } from './stacks.ts';

const MINUTE = 60;
const DAY = 86_400;
const RESTARTED = { reason: 'client_restarted', mayHaveRun: true, holdsSlot: false };

const shared = sharedStack(ONE_OF_EACH);
let stack, workspace, caller, machine;
beforeEach(async () => {
  ({ stack, workspace } = shared);
  caller = workspace.caller();
  machine = await workspace.machine();
});

const hold = async (on = machine, more) => (await caller.dispatchJob(job(on, 'hold', more))).jobId;
const expectFree = async (on = machine) =>
  expect(await caller.runJob(job(on, 'echo'))).toMatchObject({ success: true });

async function timedOut(on = machine) {
  const jobId = await hold(on, { maxWaitSeconds: 600 });
  await passTime(stack, on, 600);
  expect(await caller.waitJob(jobId)).toMatchObject({ reason: 'wait_timeout' });
  return jobId;
}

async function unacked(on = machine) {
  const offer = await offerTo(on, caller);
  await passTime(stack, on, ACK_SECONDS);
  expect(await offer.answer).toMatchObject({ reason: 'ack_timeout', holdsSlot: true });
  return offer;
}

/** Returns once the deadlines that are due now have been acted on: one that came due later has been. */
async function swept() {
  await timedOut(await workspace.machine());
}

/** Likewise for the rule on unacked offers. */
async function inquired() {
  const witness = await workspace.machine();
  const { jobId } = await unacked(witness);
  await passTime(stack, witness, UNACKED_SLOT_SECONDS);
  await jobBecomes(caller, jobId, { holdsSlot: false });
}

test('a slot stays held after Max Wait, until the result comes', async () => {
  const jobId = await timedOut();

  expect(await caller.runJob(job(machine, 'echo'))).toMatchObject({
    reason: 'concurrency_limit',
    blockingJobIds: [jobId],
    error: expect.stringMatching(new RegExp(`${jobId}.*/release`)),
  });
  await machine.finish(jobId);
  await expectFree();
});

test('a rejection frees the slot', async () => {
  const { ack, answer } = await offerTo(machine, caller);
  ack({ accepted: false });
  await answer;

  await expectFree();
});

test('a reconnect alone frees nothing', async () => {
  const jobId = await hold();

  const next = await reconnect(workspace, machine);
  await next.socket.emitWithAck('rpa:heartbeat', {});
  await applied(next);

  expect(await caller.getJob(jobId)).toMatchObject({ status: RUNNING, holdsSlot: true });
});

describe('runningJobIds', () => {
  test.each(['the same', 'a new'])(
    'on %s connection keeps a listed job and ends a missing one',
    async (which) => {
      const jobId = await hold();
      const now = which === 'a new' ? await reconnect(workspace, machine) : machine;

      await sendList(now, [jobId, 'not an id']);
      expect(await caller.getJob(jobId)).toMatchObject({ status: RUNNING, holdsSlot: true });

      await sendList(now, []);
      expect(await caller.getJob(jobId)).toMatchObject(RESTARTED);
      await expectFree(now);
    },
  );

  test('in a manifest frees the slot of a job that has ended, and leaves its outcome', async () => {
    const jobId = await timedOut();
    const next = await reconnect(workspace, machine);

    await next.socket.emitWithAck('rpa:manifest', { capabilities: [], runningJobIds: [] });

    await jobBecomes(caller, jobId, { reason: 'wait_timeout', holdsSlot: false });
  });

  test('does not end an offer that crossed it', async () => {
    const { jobId, ack, answer } = await offerTo(machine, caller);

    await sendList(machine, []);
    expect(await caller.getJob(jobId)).toMatchObject({ status: DISPATCHED, holdsSlot: true });

    ack({ accepted: true });
    await machine.finish(jobId);
    expect(await answer).toMatchObject({ status: SUCCEEDED });
  });

  test.each(['the same', 'a new'])('on %s connection does not overtake a result', async (which) => {
    const jobId = await hold();
    const now = which === 'a new' ? await reconnect(workspace, machine) : machine;

    // The result has to queue behind this one, and the list does not.
    void applied(now);
    now.socket.emit('rpa:job:result', { jobId, success: true });
    now.socket.emit('rpa:heartbeat', { runningJobIds: [] });

    expect(await caller.waitJob(jobId)).toMatchObject({ status: SUCCEEDED });
  });

  test.each(['the same', 'a new'])('on %s connection stands in for an ack that was lost', async (which) => {
    const { jobId } = await offerTo(machine, caller);
    const now = which === 'a new' ? await reconnect(workspace, machine) : machine;

    await sendList(now, [jobId]);
    expect(await caller.getJob(jobId)).toMatchObject({ status: RUNNING });

    await sendList(now, []);
    expect(await caller.getJob(jobId)).toMatchObject(RESTARTED);
  });

  test('that named a job makes its later rejection a matter of doubt, and the slot is freed', async () => {
    const { jobId, ack } = await offerTo(machine, caller);
    await sendList(machine, [jobId]);

    ack({ accepted: false });
    await applied(machine);

    expect(await caller.getJob(jobId)).toMatchObject(RESTARTED);
  });

  test('that is malformed is refused and ends nothing', async () => {
    const jobId = await hold();

    for (const runningJobIds of ['', {}, [1], [null]]) {
      const ack = await machine.socket.emitWithAck('rpa:heartbeat', { runningJobIds });
      expect(ack).toMatchObject({ success: false, reason: 'invalid_request' });
    }
    await applied(machine);

    expect(await caller.getJob(jobId)).toMatchObject({ status: RUNNING });
  });
});

test('an admin can release a slot, which is audited once and leaves the job open to its result', async () => {
  const jobId = await hold();
  const release = () => workspace.api().ok('POST', `/jobs/${jobId}/release`);

  expect([await release(), await release()]).toMatchObject(
    Array(2).fill({ status: 'running', holdsSlot: false }),
  );

  await expectFree();
  const { text } = await workspace.api().call('GET', `/audit?subjectId=${jobId}`);
  expect(text.match(/job\.slot_released/g)).toHaveLength(1);
  await machine.finish(jobId);
  expect(await caller.getJob(jobId)).toMatchObject({ status: SUCCEEDED });
});

describe('the silence limit', () => {
  test('ends a job after an hour without a sign, and a list renews it', async () => {
    const jobId = await hold();
    await passTime(stack, machine, 50 * MINUTE);
    await sendList(machine, [jobId]);
    await passTime(stack, machine, 50 * MINUTE);
    await swept();
    expect(await caller.getJob(jobId)).toMatchObject({ status: RUNNING });

    await passTime(stack, machine, 14 * MINUTE);

    expect(await caller.waitJob(jobId)).toMatchObject({ reason: 'silence_timeout', mayHaveRun: true });
    expect(await workspace.api().ok('GET', `/jobs/${jobId}`)).toMatchObject({ status: 'timed_out' });
    await expectFree();
  });

  test('frees the slot of a job that has ended', async () => {
    const jobId = await timedOut();

    await passTime(stack, machine, 50 * MINUTE);

    await jobBecomes(caller, jobId, { reason: 'wait_timeout', holdsSlot: false });
  });
});

describe('an offer that was not acked', () => {
  test('loses its slot if the same connection still answers later', async () => {
    const { jobId } = await unacked();

    await passTime(stack, machine, UNACKED_SLOT_SECONDS);

    await jobBecomes(caller, jobId, { reason: 'ack_timeout', mayHaveRun: true, holdsSlot: false });
    await expectFree();
  });

  test.each([
    ['the machine accepts it late', ({ ack }) => (ack({ accepted: true }), applied(machine))],
    ['the machine lists it', ({ jobId }) => sendList(machine, [jobId])],
    ['the machine is offline', () => goOffline(workspace, machine)],
    ['only a new connection answers', () => reconnect(workspace, machine)],
  ])('keeps its slot if %s', async (_, happen) => {
    const offer = await unacked();
    await happen(offer);

    await passTime(stack, machine, UNACKED_SLOT_SECONDS);
    await inquired();

    expect(await caller.getJob(offer.jobId)).toMatchObject({ holdsSlot: true });
  });
});

test.each([
  ['POST', '/revoke'],
  ['POST', '/reissue'],
  ['DELETE', ''],
])('%s /clients/{id}%s ends a running job, and keeps it and its slot', async (method, action) => {
  const jobId = await hold();

  await workspace.api().ok(method, `/clients/${machine.clientId}${action}`);

  expect(await caller.waitJob(jobId)).toMatchObject({ reason: 'client_revoked', holdsSlot: true });
});

test('pruning takes old jobs with a known outcome, and their keys, and nothing else', async () => {
  const unknown = await hold();
  await sendList(machine, []);
  const lateOfOld = await timedOut();
  await machine.finish(lateOfOld);
  const lateOfToday = await hold();
  await sendList(machine, []);
  const rejected = await offerTo(machine, caller);
  rejected.ack({ accepted: false });
  await rejected.answer;
  const keyed = job(machine, 'echo', { idempotencyKey: 'old' });
  const succeeded = await caller.runJob(keyed);
  await passTime(stack, machine, 2 * DAY);
  await machine.finish(lateOfToday);
  const recent = (await caller.runJob(job(machine, 'echo'))).jobId;
  await passTime(stack, machine, 89 * DAY);

  await eventually(async () => {
    const { jobs } = await caller.listJobs({ clientId: machine.clientId });
    expect(jobs.map(({ jobId }) => jobId)).toEqual([recent, lateOfToday, unknown]);
  });
  const again = await caller.runJob(keyed);
  expect([again.success, again.jobId === succeeded.jobId]).toEqual([true, false]);
});
