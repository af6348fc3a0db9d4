import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { eventually, TestStack } from '@karma-rpa/testkit';
import { enroll, JobFailure, Machine, RawJson } from 'karma-rpa-client';
import { useDesks } from './desk.ts';
import { Relay } from './relay.ts';

const newDesk = useDesks();
let stack, workspace, relay, machine;
beforeAll(async () => {
  stack = await TestStack.start({
    env: { KARMA_SILENCE_LIMIT_MS: '8000', KARMA_HEARTBEAT_TIMEOUT_MS: '8000' },
  });
  workspace = await stack.workspace();
});
afterAll(() => stack?.dispose());
beforeEach(async () => (relay = stack.own(await Relay.to(stack.url))));
afterEach(() => machine?.stop());

/** Brings a machine with one capability online, and returns a function that submits a job to it. */
async function serve(run, { timeoutSeconds, timings } = {}) {
  const { id: clientId, registrationToken } = await workspace.register();
  const identity = await enroll({ url: relay.url, clientId, registrationToken });
  machine = new Machine({
    identity,
    stateDir: newDesk().stateDir,
    capabilities: [{ name: 'work', run, timeoutSeconds }],
    timings: { heartbeatMs: 200, ...timings },
  });
  machine.start();
  await once(machine, 'online');
  return (input, more = { maxWaitSeconds: 60 }) =>
    workspace.api().ok('POST', '/jobs', { clientId, capability: 'work', input, ...more });
}

test('a handler reports its output and cost, or its failure', async () => {
  const submit = await serve(({ fail }, { setCost }) => {
    setCost({ total: 0.02, billed: 0.01 });
    if (fail) throw new JobFailure('ERP is locked', { screen: 'login' });
    if (fail === 0) return new RawJson('{"cut":');
    return fail === null ? new Set(['PO-7']) : { done: true };
  });

  expect(await submit({})).toMatchObject({
    status: 'succeeded',
    output: { done: true },
    cost: { total: 0.02, billed: 0.01 },
  });
  expect(await submit({ fail: true })).toMatchObject({
    reason: 'capability_failed',
    error: 'ERP is locked',
    output: { screen: 'login' },
  });
  for (const fail of [null, 0])
    expect(await submit({ fail })).toMatchObject({
      reason: 'result_invalid',
      error: expect.stringContaining('reported success, but the output is not JSON'),
    });
});

test("a timeout aborts the handler's signal", async () => {
  const submit = await serve((_, { signal }) => sleep(600_000, undefined, { signal }), {
    timeoutSeconds: 0.05,
  });
  expect(await submit({})).toMatchObject({
    status: 'failed',
    error: 'Timed out after 0.05 s',
    needsLook: true,
  });
});

test('a job that outlasts the silence limit is not timed out', async () => {
  const submit = await serve(() => sleep(10_000, 'done'));
  expect(await submit({})).toMatchObject({ status: 'succeeded', output: 'done' });
});

/** A machine in a process of its own, whose clock is off by its argument. Its job shows the time there. */
const SKEWED_MACHINE = `
const [library, skewMs] = process.argv.slice(1);
globalThis.Date = class extends Date {
  static now = () => super.now() + Number(skewMs);
  constructor(...parts) { super(...(parts.length ? parts : [Date.now()])); }
};
const { loadIdentity, Machine } = await import(library);
await new Machine({
  identity: await loadIdentity('state'),
  stateDir: 'state',
  capabilities: [{ name: 'now', run: () => Date.now() }],
  timings: { heartbeatMs: 200 },
}).on('online', () => console.log('Online')).run();`;

test('machines whose clocks are an hour off take jobs, sleep until they are dropped, and take jobs again', async () => {
  const api = workspace.api();
  async function sleepAndWake(skewMs) {
    const desk = newDesk();
    const clientId = await desk.adopt(workspace, stack.url);
    const library = new URL('index.js', pathToFileURL(desk.client)).href;
    const client = desk.spawn('node', ['--input-type=module', '-e', SKEWED_MACHINE, library, String(skewMs)]);
    const shown = () => api.ok('GET', `/clients/${clientId}`);
    const takesAJob = async () => {
      const job = await api.ok('POST', '/jobs', {
        clientId,
        capability: 'now',
        input: {},
        maxWaitSeconds: 60,
      });
      expect(job.status).toBe('succeeded');
      expect(Math.abs(job.output - skewMs - Date.now())).toBeLessThan(600_000);
    };
    await client.prints('Online');
    await takesAJob();

    client.child.kill('SIGSTOP');
    await eventually(async () => expect(await shown()).toMatchObject({ online: false }));
    client.child.kill('SIGCONT');
    await client.prints(/Online\nOnline/);
    await takesAJob();
    expect(await shown()).toMatchObject({ status: 'active', online: true });
  }
  await Promise.all([3_600_000, -3_600_000].map(sleepAndWake));
});

test.each(['passed', 'refused', 'swallowed'])(
  'with WebSockets %s, results of every size settle their jobs',
  async (fate) => {
    relay.webSockets = fate;
    const submit = await serve((size) => 'é'.repeat(size / 2), {
      timings: fate === 'swallowed' ? { connectMs: 2000 } : {},
    });

    expect((await submit(1_100_000)).output).toBe('é'.repeat(550_000));
    expect(await submit(20_000_000)).toMatchObject({
      reason: 'result_too_large',
      output: { machineSuccess: true },
    });
    expect(relay.requests.some((line) => line.includes('transport=polling'))).toBe(fate !== 'passed');
  },
);

test('it keeps trying through a proxy that answers 401 and 503, and then reports what it finished meanwhile', async () => {
  let finish;
  const submit = await serve(() => new Promise((resolve) => (finish = resolve)));
  const { jobId } = await submit({}, {});
  for (const status of [401, 503]) {
    Object.assign(relay, { status, requests: [] }).cut();
    await eventually(() => expect(relay.requests.length).toBeGreaterThan(1));
    finish('late');
  }
  relay.status = undefined;

  await eventually(async () => {
    const job = await workspace.api().ok('GET', `/jobs/${jobId}`);
    expect(job.lateResult ?? job).toMatchObject({ success: true, output: 'late' });
  });
});

test.each(['clientId', 'pool'])(
  'an offer by %s that crosses a new revision does not run it',
  async (target) => {
    const own = await stack.workspace();
    const api = own.api();
    await api.ok('PATCH', '/workspace', { defaultApproval: 'blocked' });
    const { clientId, credential } = await own.enroll();
    const ran = [];
    const work = (revision) => [{ name: 'work', revision, run: () => ran.push(revision) }];
    const identity = { url: stack.url, clientId, credential };
    machine = new Machine({ identity, capabilities: work('approved'), stateDir: false });
    machine.start();
    await once(machine, 'online');
    await api.ok('PUT', `/clients/${clientId}/capabilities/work/approval`, { approval: 'approved' });
    await api.ok('PATCH', `/clients/${clientId}`, { labels: [clientId], paused: true });
    const { jobId } = await api.ok('POST', '/jobs', {
      [target]: clientId,
      capability: 'work',
      queueSeconds: 600,
    });

    // The change comes as the offer arrives.
    let hasCrossed = false;
    machine.connector.session.socket.prependAny(() => {
      machine.setCapabilities(work('changed'));
      hasCrossed = true;
    });
    await api.ok('PATCH', `/clients/${clientId}`, { paused: false });

    await eventually(async () =>
      expect([hasCrossed, (await api.ok('GET', `/jobs/${jobId}`)).status]).toEqual([true, 'queued']),
    );
    expect(ran).toEqual([]);
  },
);
