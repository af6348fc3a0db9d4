import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ENTRY, eventually, JobStatus, TestStack } from '@karma-rpa/testkit';
import { metric, RECONNECTING, restartWith, roundRobin, routedBy } from './routes.ts';

let stack, workspace;
beforeAll(async () => {
  const env = { KARMA_PEER_REFRESH_MS: '1500' };
  stack = await TestStack.start({ gateways: 2, dispatchers: 2, registries: 2, env });
  workspace = await stack.workspace();
});
beforeEach(() => Promise.all([...stack.dispatchers, ...stack.registries].map((replica) => replica.start())));
afterAll(() => stack?.dispose());

const sigterm = (replica) => replica.stop('SIGTERM', 100_000);

/** Settings that load a few lines of JavaScript into a replica before it starts. */
function preloading(name, source) {
  const file = join(stack.options.dir, `${name}.cjs`);
  writeFileSync(file, source);
  return { NODE_OPTIONS: `--require ${file}` };
}

test('rebalance evens out machines after a gateway is added, while their jobs go on', async () => {
  const next = roundRobin(stack.gateways);
  let added = false;
  const socket = routedBy(() => (added ? next() : stack.gateways[0]), {
    transports: ['websocket'],
    ...RECONNECTING,
  });
  const machines = await Promise.all(Array.from({ length: 8 }, () => workspace.machine({ socket })));
  await eventually(async () =>
    expect(await stack.sql('SELECT FROM registry.gateways WHERE connections = 8')).toHaveLength(1),
  );
  added = true;

  const rebalancing = promisify(execFile)(process.execPath, [ENTRY, 'rebalance'], { env: stack.env });
  await eventually(async () => expect(await metric(stack.gateways[0], 'karma_sockets')).toBeLessThan(8));
  const jobs = await Promise.all(
    machines.map(({ clientId }) => workspace.caller().runJob({ clientId, capability: 'echo' })),
  );

  expect((await rebalancing).stdout).toContain('The gateways are even.');
  expect(jobs.filter((job) => !job.success)).toEqual([]);
  expect(await metric(stack.gateways[1], 'karma_sockets')).toBeGreaterThanOrEqual(3);
  machines.forEach((machine) => machine.close());
});

test('a draining dispatch replica sees its RunJob through, and ends its long polls', async () => {
  const machine = await workspace.machine();
  const running = workspace.caller().runJob({ clientId: machine.clientId, capability: 'hold' });
  const { jobId } = await machine.offer();
  await eventually(async () => expect((await workspace.caller().getJob(jobId)).acceptedAt).toBeDefined());
  const polling = workspace.caller().waitJob(jobId, 600);
  await eventually(async () => expect(await metric(stack.dispatchers[0], 'karma_waiting_callers')).toBe(2));

  const exited = sigterm(stack.dispatchers[0]);

  expect((await polling).status).toBe(JobStatus.JOB_STATUS_RUNNING);
  expect((await fetch(`${stack.dispatchers[0].opsUrl}/readyz`)).status).toBe(503);
  await machine.finish(jobId, { output: 'placed' });
  expect((await running).outputJson).toBe('"placed"');
  await exited;
});

test.each(['SIGTERM', 'SIGKILL'])(
  'a wait through REST carries on when its dispatch replica gets %s',
  async (signal) => {
    const machine = await workspace.machine();
    const waiting = workspace
      .api()
      .call('POST', '/jobs', { clientId: machine.clientId, capability: 'hold', maxWaitSeconds: 100 });
    const { jobId } = await machine.offer();
    await eventually(async () =>
      expect((await workspace.api().ok('GET', `/jobs/${jobId}`)).status).toBe('running'),
    );
    const waitedOn = await eventually(async () => {
      const counts = await Promise.all(
        stack.dispatchers.map((replica) => metric(replica, 'karma_waiting_callers')),
      );
      expect(counts).toContain(1);
      return stack.dispatchers[counts.indexOf(1)];
    });

    await waitedOn.stop(signal, 100_000);
    await machine.finish(jobId, { output: 'placed' });

    expect((await waiting).data).toMatchObject({ jobId, status: 'succeeded', output: 'placed' });
    expect(machine.offers).toHaveLength(1);
  },
);

test('registries roll under load without a failed call', async () => {
  const machine = await workspace.machine({ limits: { maxJobsPerHour: 1_000_000 } });
  let rolling = true;
  const answers = [];
  const load = (async () => {
    while (rolling) {
      answers.push(
        await workspace
          .api()
          .call('POST', '/jobs', { clientId: machine.clientId, capability: 'echo', maxWaitSeconds: 30 }),
      );
      answers.push(await workspace.api().call('PATCH', `/clients/${machine.clientId}`, { name: 'Renamed' }));
    }
  })();

  for (const registry of stack.registries) {
    await sigterm(registry);
    await registry.start();
    // A rollout waits like this too, so that callers have found the new replica before the next one goes.
    const readyAt = Date.now();
    await eventually(() => expect(Date.now() - readyAt).toBeGreaterThan(2500));
  }
  rolling = false;
  await load;

  expect(answers.length).toBeGreaterThan(4);
  expect(answers.filter(({ status }) => status !== 200)).toEqual([]);
});

test('a new dispatch replica gets traffic without a restart of the others', async () => {
  const records = join(stack.options.dir, 'dns.json');
  writeFileSync(records, '["127.0.0.1"]');
  // A headless service: one name, one port, and an address for each pod.
  const dns = `const dns = require('node:dns').promises, lookup = dns.lookup;
    dns.lookup = async (name, options) => name !== 'dispatch.test' ? lookup(name, options)
      : JSON.parse(require('node:fs').readFileSync(${JSON.stringify(records)})).map((address) => ({ address, family: 4 }));`;
  const port = stack.dispatchers[0].grpc.split(':')[1];
  await restartWith(stack.gateways[1], {
    ...preloading('dns', dns),
    KARMA_DISPATCH_ADDRESS: `dispatch.test:${port}`,
  });
  const refuse = async () => {
    const answer = await workspace.api(1).call('POST', '/jobs', { clientId: 'nobody', capability: 'echo' });
    expect(answer.reason).toBe('client_not_found');
  };
  await refuse();

  const added = stack.addReplica('dispatch');
  Object.assign(added.program.options.env, { KARMA_HOST: '127.0.0.2', KARMA_GRPC_PORT: port });
  const opsUrl = added.opsUrl.replace('127.0.0.1', '127.0.0.2');
  added.program.isReady = async () => (await fetch(`${opsUrl}/readyz`)).ok;
  await added.start();
  writeFileSync(records, '["127.0.0.1", "127.0.0.2"]');

  await eventually(async () => {
    await refuse();
    expect(await metric({ opsUrl }, 'karma_refusals_total')).toBeGreaterThan(0);
  });
});

test("services' clocks may differ by 30 s", async () => {
  const skewed = (seconds) =>
    preloading(
      `clock${seconds}`,
      `const Real = Date, now = () => Real.now() + ${seconds * 1000};
       globalThis.Date = new Proxy(Real, {
         construct: (_, args) => (args.length > 0 ? new Real(...args) : new Real(now())),
         get: (_, name) => (name === 'now' ? now : Real[name]),
       });`,
    );
  await stack.registries[1].stop();
  await Promise.all([
    restartWith(stack.gateways[0], skewed(30)),
    restartWith(stack.dispatchers[0], skewed(-30)),
    restartWith(stack.registries[0], skewed(60)),
  ]);

  const machine = await eventually(() => workspace.machine());
  const job = await eventually(() =>
    workspace.caller().runJob({ clientId: machine.clientId, capability: 'echo' }),
  );

  expect(job.success).toBe(true);
  const client = await workspace.api().ok('GET', `/clients/${machine.clientId}`);
  expect(client.online).toBe(true);
  expect(new Date(client.lastSeenAt).getTime()).toBeLessThanOrEqual(Date.now() + 1);
});
