import { cpSync } from 'node:fs';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { isAlive, useDesks } from './desk.ts';
import { Relay } from './relay.ts';

const newDesk = useDesks(afterAll);
const shared = sharedStack();

/** A client that is online behind a relay, in a workspace of its own. */
async function setUp() {
  const { stack } = shared;
  const [workspace, desk, relay] = [await stack.workspace(), newDesk(), await Relay.to(stack.url)];
  stack.own(relay);
  const api = workspace.api();
  const clientId = await desk.adopt(workspace, relay.url);
  const submit = (capability, more) =>
    api.ok('POST', '/jobs', { clientId, capability, input: { po: 7 }, ...more });
  const jobBecomes = (jobId, expected) =>
    eventually(async () => expect(await api.ok('GET', `/jobs/${jobId}`)).toMatchObject(expected));
  /** The client's one slot is free again, and it works. */
  const takesAnotherJob = () =>
    eventually(async () =>
      expect(await submit('echo', { maxWaitSeconds: 60 })).toMatchObject({ status: 'succeeded' }),
    );
  return {
    stack,
    api,
    desk,
    relay,
    clientId,
    client: await desk.online(),
    submit,
    jobBecomes,
    takesAnotherJob,
  };
}

// These mostly wait for deadlines, so they run side by side.
describe('killed with SIGKILL', () => {
  test.concurrent('before it has read the offer, it never runs the job', async () => {
    const { desk, client, submit, takesAnotherJob } = await setUp();
    client.child.kill('SIGSTOP');
    const job = await submit('hold');
    await client.kill();
    await desk.online();

    expect(job).toMatchObject({ status: 'failed', reason: 'ack_timeout', mayHaveRun: true });
    await takesAnotherJob();
    expect(desk.runs()).toEqual([]);
  });

  test.concurrent(
    'before its ack arrives, the job has run once and is not said to be safe to repeat',
    async () => {
      const { desk, relay, client, submit, takesAnotherJob } = await setUp();
      relay.swallowing = true;
      const submitted = submit('hold');
      const { jobId, pid } = await desk.firstRun();
      await client.kill();
      relay.swallowing = false;
      await desk.online();

      expect(await submitted).toMatchObject({
        jobId,
        status: 'failed',
        reason: 'ack_timeout',
        mayHaveRun: true,
      });
      expect(isAlive(pid)).toBe(false);
      await takesAnotherJob();
      expect(desk.runs()).toHaveLength(1);
    },
  );

  test.concurrent(
    'mid-job, the survivor is ended before the next job, and the job ends as client_restarted',
    async () => {
      const { desk, client, submit, jobBecomes, takesAnotherJob } = await setUp();
      const { jobId } = await submit('hold');
      const { pid } = await desk.firstRun();
      await client.kill();
      expect(isAlive(pid)).toBe(true);

      await desk.online();
      expect(isAlive(pid)).toBe(false);
      await jobBecomes(jobId, {
        status: 'failed',
        reason: 'client_restarted',
        mayHaveRun: true,
        needsLook: true,
      });
      await takesAnotherJob();
      expect(desk.runs()).toHaveLength(1);
    },
  );

  test.concurrent('between finishing and reporting, the result arrives after the restart', async () => {
    const { desk, relay, client, submit, jobBecomes } = await setUp();
    const { jobId } = await submit('hold');
    relay.swallowing = true;
    desk.write('go', '');
    await client.prints('succeeded');
    await client.kill();
    await jobBecomes(jobId, { status: 'running' });

    relay.swallowing = false;
    await desk.online();
    await jobBecomes(jobId, { status: 'succeeded', output: { po: 7 } });
    await eventually(() => expect(desk.openRecords()).toEqual([]));
    expect(desk.runs()).toHaveLength(1);
  });
});

test('a second copy stops before it connects, even from a copy of the state folder', async () => {
  const { desk, relay, takesAnotherJob } = await setUp();
  const other = newDesk();
  cpSync(desk.folder, other.folder, { recursive: true });
  relay.requests = [];

  for (const copy of [desk, other])
    expect(await copy.cli(['run'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already running'),
    });

  expect(relay.requests).toEqual([]);
  await takesAnotherJob();
});

test('Ctrl-C turns down new jobs, and finishes and reports the running one', async () => {
  const { api, desk, clientId, client, submit, jobBecomes } = await setUp();
  await api.ok('PATCH', `/clients/${clientId}`, { maxConcurrentJobs: 2 });
  const { jobId } = await submit('hold');
  await desk.firstRun();
  client.pressCtrlC();
  await client.prints('Finishing 1 running job');

  await eventually(async () =>
    expect(await api.ok('GET', `/clients/${clientId}`)).toMatchObject({
      unavailable: 'The client is shutting down.',
    }),
  );
  desk.write('go', '');
  expect(await client.ended).toMatchObject({ code: 0 });
  await jobBecomes(jobId, { status: 'succeeded' });
});

test.each([1, 4])(
  'a restart under a full queue loses no job and leaves none in doubt, with %i slot(s)',
  async (slots) => {
    const { api, desk, clientId, client, submit, jobBecomes } = await setUp();
    await api.ok('PATCH', `/clients/${clientId}`, { maxConcurrentJobs: slots });
    const jobs = await Promise.all(Array.from({ length: 12 }, () => submit('hold', { queueSeconds: 600 })));
    await eventually(() => expect(desk.runs()).toHaveLength(slots));
    client.pressCtrlC();
    await client.prints('Finishing');
    desk.write('go', '');
    expect(await client.ended).toMatchObject({ code: 0 });

    await desk.online();
    for (const { jobId } of jobs) await jobBecomes(jobId, { status: 'succeeded' });
    expect(desk.runs()).toHaveLength(12);
  },
);

test('Ctrl-C again ends the job, and the next start reports that', async () => {
  const { desk, client, submit, jobBecomes } = await setUp();
  const { jobId } = await submit('hold');
  const { pid } = await desk.firstRun();
  await eventually(() => {
    client.child.kill('SIGINT');
    expect(client.stdout).toContain('Stopped.');
  });
  await client.ended;
  expect(isAlive(pid)).toBe(false);

  await desk.online();
  await jobBecomes(jobId, {
    reason: 'capability_failed',
    error: expect.stringContaining('was stopped'),
    mayHaveRun: true,
    needsLook: true,
  });
});

test('a result finished while the whole server was down arrives later', async () => {
  const { stack, desk, client, submit, jobBecomes } = await setUp();
  const { jobId } = await submit('hold');
  const services = [...stack.gateways, ...stack.dispatchers, ...stack.registries];
  await Promise.all(services.map((service) => service.stop('SIGKILL')));
  await Promise.all(stack.stores.map((store) => store.stop()));
  desk.write('go', '');
  await client.prints('succeeded');
  await client.prints('Trying again');

  await Promise.all(stack.stores.map((store) => store.start()));
  await Promise.all(services.map((service) => service.start()));
  await jobBecomes(jobId, { status: 'succeeded', output: { po: 7 } });
  expect(desk.runs()).toHaveLength(1);
});
