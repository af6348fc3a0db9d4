import { setTimeout as sleep } from 'node:timers/promises';
import { status as code } from '@grpc/grpc-js';
import { eventually, TestStack } from '@karma-rpa/testkit';
import { job, jobBecomes, offerTo, passTime, reconnect, SUCCEEDED } from './scene.ts';

// The ack timeout and the rule for unacked offers have their defaults here.
let stack, workspace;
beforeAll(async () => {
  stack = await TestStack.start({ gateways: 2, dispatchers: 2 });
});
beforeEach(async () => {
  workspace = await stack.workspace();
});
afterEach(() => Promise.all([stack.postgres, ...services()].map((process) => process.start())));
afterAll(() => stack?.dispose());

const HAS_OPEN_JOB = 'SELECT FROM dispatch.jobs WHERE client_id = $1 AND ended_at IS NULL';
const services = () => [...stack.gateways, ...stack.dispatchers, ...stack.registries];
const offerIds = (...machines) => machines.flatMap(({ offers }) => offers.map(({ jobId }) => jobId));

/** A machine that every dispatch replica has run a job on, so that all links have healed. */
async function readyMachine(options) {
  const machine = await eventually(() => workspace.machine({ limits: { maxConcurrentJobs: 5 }, ...options }));
  for (const replica of [0, 1]) {
    await eventually(async () =>
      expect(await workspace.caller(replica).runJob(job(machine, 'echo'))).toMatchObject({ success: true }),
    );
  }
  machine.offers.length = 0;
  return machine;
}

/** Holds back the commit that books a client's next job. */
async function stallBooking({ clientId }) {
  await stack.sql(`
    CREATE TABLE IF NOT EXISTS public.stalled (client_id uuid);
    CREATE OR REPLACE FUNCTION public.stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      WHILE EXISTS (SELECT FROM public.stalled WHERE client_id = NEW.client_id) LOOP PERFORM pg_sleep(0.02); END LOOP;
      RETURN NULL;
    END $$;
    CREATE CONSTRAINT TRIGGER "stall ${clientId}" AFTER INSERT ON dispatch.jobs INITIALLY DEFERRED
      FOR EACH ROW WHEN (NEW.client_id = '${clientId}') EXECUTE FUNCTION public.stall();
    INSERT INTO public.stalled VALUES ('${clientId}')`);
  const sleepers = () => stack.sql(`SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`);
  return {
    reached: () => eventually(async () => expect(await sleepers()).toHaveLength(1)),
    end: () => stack.sql('DELETE FROM public.stalled'),
  };
}

test('a job whose machine left before the offer is not_delivered, and gives up its slot and key', async () => {
  const machine = await readyMachine();
  const request = job(machine, 'echo', { idempotencyKey: 'k', maxWaitSeconds: 600 });
  const stall = await stallBooking(machine);
  const answer = workspace.api().ok('POST', '/jobs', request);
  await stall.reached();

  machine.close();
  await eventually(async () =>
    expect(await workspace.api().ok('GET', `/clients/${machine.clientId}`)).toMatchObject({ online: false }),
  );
  await stall.end();

  const ended = { reason: 'not_delivered', mayHaveRun: false, holdsSlot: false };
  expect(await answer).toMatchObject({ ...ended, status: 'failed' });
  expect(await workspace.caller().getJob((await answer).jobId)).toMatchObject(ended);
  const next = await reconnect(workspace, machine);
  const retry = await workspace.caller().runJob(request);
  expect([retry.success, offerIds(machine, next)]).toEqual([true, [retry.jobId]]);
});

test('a booking that takes longer than the ack timeout is not held against the machine', async () => {
  const machine = await readyMachine();
  const stall = await stallBooking(machine);
  const answer = workspace.caller().runJob(job(machine, 'echo'));
  await stall.reached();

  await sleep(5000);
  await stall.end();

  const { success, jobId } = await answer;
  expect([success, offerIds(machine)]).toEqual([true, [jobId]]);
});

test('a gateway killed between offer and ack leaves the job in doubt, and it is not offered again', async () => {
  const machine = await readyMachine({ via: 1 });
  const { jobId, answer } = await offerTo(machine, workspace.caller(), { idempotencyKey: 'k' });

  await stack.gateways[1].stop('SIGKILL');
  const next = await reconnect(workspace, machine, { via: 0 });

  const ended = await answer;
  expect(ended).toMatchObject({ reason: 'ack_timeout', mayHaveRun: true, holdsSlot: true });
  expect(ended.endedAt - ended.createdAt).toBeGreaterThanOrEqual(5000);
  expect(await workspace.caller(1).runJob(job(next, 'mute', { idempotencyKey: 'k' }))).toEqual(ended);
  const later = await workspace.caller().runJob(job(next, 'echo'));
  expect(offerIds(machine, next)).toEqual([jobId, later.jobId]);
});

test('when dispatch is killed between offer and ack, another replica finishes the job', async () => {
  const machine = await readyMachine();
  const { jobId, ack, answer } = await offerTo(machine, workspace.caller(), { idempotencyKey: 'k' });

  await stack.dispatchers[0].stop('SIGKILL');
  ack({ accepted: true });
  await expect(answer).rejects.toMatchObject({ code: code.UNAVAILABLE });
  expect(await machine.finish(jobId, { output: 1 })).toEqual({ success: true });

  const retry = await workspace.caller(1).runJob(job(machine, 'mute', { idempotencyKey: 'k' }));
  // On a slow machine the ack may have missed its 5 s, and then the result is a late one.
  expect([retry.jobId, (retry.lateResult ?? retry).outputJson]).toEqual([jobId, '1']);
  expect(offerIds(machine)).toEqual([jobId]);
});

test('when dispatch is killed between booking and offering, the job ends and its slot is freed', async () => {
  const machine = await readyMachine();
  const stall = await stallBooking(machine);
  const answer = workspace
    .caller()
    .runJob(job(machine, 'echo', { idempotencyKey: 'k' }))
    .catch((error) => error);
  await stall.reached();

  await stack.dispatchers[0].stop('SIGKILL');
  await stall.end();

  expect(await answer).toMatchObject({ code: code.UNAVAILABLE });
  // An offer that has not reached its gateway is awaited for 10 s more.
  await eventually(async () => expect(await stack.sql(HAS_OPEN_JOB, [machine.clientId])).toHaveLength(1));
  await passTime(stack, machine, 15);
  const retry = await workspace.caller(1).runJob(job(machine, 'echo', { idempotencyKey: 'k' }));
  expect(retry).toMatchObject({ reason: 'ack_timeout', mayHaveRun: true });
  await passTime(stack, machine, 30);
  await jobBecomes(workspace.caller(1), retry.jobId, { holdsSlot: false });
  expect(machine.offers).toEqual([]);
});

test('a gateway that was frozen drops an offer whose deadline has passed', async () => {
  const caller = workspace.caller();
  // If dispatch notices the freeze first, it makes no offer, and we try again.
  const { machine, jobId } = await eventually(async () => {
    const machine = await readyMachine({ via: 1 });
    stack.gateways[1].signal('SIGSTOP');
    const ended = await caller
      .runJob(job(machine, 'echo'))
      .finally(() => stack.gateways[1].signal('SIGCONT'));
    expect(ended).toMatchObject({ reason: 'ack_timeout' });
    return { machine, jobId: ended.jobId };
  });

  await jobBecomes(caller, jobId, { holdsSlot: false });

  expect(machine.offers).toEqual([]);
});

test('a result is not acked while Postgres is away, and is stored and acked when it returns', async () => {
  const machine = await readyMachine();
  const caller = workspace.caller();
  const { jobId } = await caller.dispatchJob(job(machine, 'hold'));
  await stack.postgres.stop('SIGQUIT');
  const failures = () => stack.logs().split('could not store reports').length;
  const before = failures();

  let acked;
  const ack = machine.finish(jobId, { output: 'PO-1' }).then((answer) => (acked = answer));
  await eventually(() => expect(acked || failures() >= before + 2).toBeTruthy());

  expect(acked).toBeUndefined();
  const refused = await caller.runJob(job(machine, 'echo')).catch((error) => error);
  expect([refused.code, refused.metadata.get('karma-reason')]).toEqual([code.UNAVAILABLE, ['unavailable']]);

  await stack.postgres.start();
  expect(await ack).toEqual({ success: true });
  expect(await stack.sql('SELECT status, output_json FROM dispatch.jobs WHERE id = $1', [jobId])).toEqual([
    { status: 'succeeded', output_json: '"PO-1"' },
  ]);
});

test('after every service is killed mid-job, a retry with the key gets the result of the one run', async () => {
  const machine = await readyMachine();
  const request = job(machine, 'hold', { idempotencyKey: 'k', maxWaitSeconds: 600 });
  const first = workspace
    .caller()
    .runJob(request)
    .catch((error) => error);
  const { jobId } = await machine.offer();
  await jobBecomes(workspace.caller(), jobId, { acceptedAt: expect.anything() });

  await Promise.all(services().map((process) => process.stop('SIGKILL')));
  expect(await first).toMatchObject({ code: code.UNAVAILABLE });
  await Promise.all(services().map((process) => process.start()));

  const retry = eventually(() => workspace.caller(1).runJob(request));
  const next = await eventually(() => reconnect(workspace, machine, { via: 1 }));
  await next.finish(jobId, { output: 'PO-1' });

  expect(await retry).toMatchObject({ jobId, status: SUCCEEDED, outputJson: '"PO-1"' });
  expect(offerIds(machine, next)).toEqual([jobId]);
});
