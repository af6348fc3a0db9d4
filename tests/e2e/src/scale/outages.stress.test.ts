import { status } from '@grpc/grpc-js';
import { eventually, mintToken, TestStack } from '@karma-rpa/testkit';
import { Redis } from 'ioredis';
import { metric } from './routes.ts';

let stack, workspace, pids;
const services = () => [...stack.gateways, ...stack.dispatchers, ...stack.registries];

beforeAll(async () => {
  const env = {
    KARMA_GATEWAY_LEASE_MS: '3000',
    KARMA_LEASE_RENEWAL_MS: '300',
    KARMA_MAX_HELD_RESULT_BYTES: '3000000',
  };
  stack = await TestStack.start({ gateways: 2, env });
  workspace = await stack.workspace();
});
beforeEach(async () => {
  await Promise.all([stack.postgres, stack.redis, ...services()].map((process) => process.start()));
  await eventually(() => workspace.api().ok('GET', '/jobs'));
  pids = services().map(({ pid }) => pid);
});
afterAll(() => stack?.dispose());

const echo = ({ clientId }) => workspace.caller().runJob({ clientId, capability: 'echo' });
const hold = async ({ clientId }) =>
  (await workspace.caller().dispatchJob({ clientId, capability: 'hold' })).jobId;
const closed = ({ socket }) => eventually(() => expect(socket.connected).toBe(false));
const expectNoExit = () => expect(services().map(({ pid }) => pid)).toEqual(pids);

test('without Redis, jobs run, machines connect, revocations land and duplicates are caught', async () => {
  const [steady, revoked, cloned] = await Promise.all([
    workspace.machine(),
    workspace.machine(),
    workspace.machine(),
  ]);

  await stack.redis.stop('SIGKILL');

  expect((await echo(steady)).success).toBe(true);
  expect((await echo(await workspace.machine({ via: 1 }))).success).toBe(true);
  await workspace.api(1).ok('POST', `/clients/${revoked.clientId}/revoke`);
  await closed(revoked);
  await expect(workspace.connect(cloned.credentials, { via: 1 }).online).rejects.toMatchObject({
    data: { reason: 'duplicate_connection' },
  });
  await closed(cloned);
  expect(await workspace.api().ok('GET', `/clients/${steady.clientId}`)).toMatchObject({
    status: 'active',
    online: true,
  });
  expect(steady.socket.connected).toBe(true);
  expectNoExit();
});

test('a gateway outlives a Redis that refuses its login, and subscribes once it is let in', async () => {
  const redis = new Redis(stack.redisUrl, { retryStrategy: null });
  await redis.ping();
  await stack.gateways[1].stop();
  await redis.config('SET', 'requirepass', 'another');
  try {
    await stack.gateways[1].start();
    await eventually(() => expect(stack.logs()).toContain('WRONGPASS'));
  } finally {
    await redis.config('SET', 'requirepass', stack.state.redisPassword);
  }
  const { pid } = stack.gateways[1];

  await eventually(async () => expect((await redis.pubsub('NUMSUB', 'karma:gateway-request#/#'))[1]).toBe(2));
  expect(stack.gateways[1].pid).toBe(pid);
  redis.disconnect();
});

test('without Postgres, callers are told so, and sockets and results are kept until it returns', async () => {
  const machine = await workspace.machine({ limits: { maxConcurrentJobs: 2 } });
  const jobId = await hold(machine);

  await stack.postgres.stop();
  const stoppedAt = Date.now();
  machine.socket.emit('rpa:job:result', { jobId, success: true, output: 'placed' });

  await expect(echo(machine)).rejects.toMatchObject({ code: status.UNAVAILABLE });
  const refused = await workspace
    .api()
    .call('POST', '/jobs', { clientId: machine.clientId, capability: 'echo' });
  expect(refused).toMatchObject({ status: 503, reason: 'unavailable', mayHaveRun: true });
  await expect(mintToken(stack.url, machine.credentials)).rejects.toThrow('503');
  expect(await machine.socket.emitWithAck('rpa:heartbeat', {})).toEqual({ success: true });
  expect((await fetch(`${stack.url}/readyz`)).status).toBe(200);
  expect(await metric(stack.gateways[0], 'karma_held_reports')).toBe(1);
  // Every gateway's lease lapses meanwhile.
  await eventually(() => expect(Date.now() - stoppedAt).toBeGreaterThan(3000));

  await stack.postgres.start();

  await eventually(async () => expect((await workspace.caller().getJob(jobId)).outputJson).toBe('"placed"'));
  await eventually(async () =>
    expect((await workspace.api().ok('GET', `/clients/${machine.clientId}`)).online).toBe(true),
  );
  expect((await echo(machine)).success).toBe(true);
  expectNoExit();
});

test('a handshake rides out a short absence of the registry', async () => {
  const credentials = await workspace.enrol();
  const token = await mintToken(stack.url, credentials);
  await stack.registries[0].stop('SIGKILL');

  const machine = workspace.connect(credentials, { socket: { auth: { token } } });
  await eventually(() => expect(machine.socket.io.engine.readyState).toBe('open'));
  await stack.registries[0].start();

  await machine.online;
  expect((await eventually(() => echo(machine))).success).toBe(true);
});

test('while dispatch is away a gateway holds results up to its limit, and leaves the rest for resending', async () => {
  const machine = await workspace.machine({ limits: { maxConcurrentJobs: 3 } });
  const jobIds = [await hold(machine), await hold(machine), await hold(machine)];
  const output = 'x'.repeat(2_000_000);
  await stack.dispatchers[0].stop('SIGKILL');

  const acked = [];
  for (const jobId of jobIds)
    machine.finish(jobId, { output }).then(
      () => acked.push(jobId),
      () => undefined,
    );
  await eventually(async () =>
    expect(await metric(stack.gateways[0], 'karma_dropped_results_total')).toBe(1),
  );
  expect((await workspace.api().ok('GET', `/clients/${machine.clientId}`)).online).toBe(true);
  expect(acked).toEqual([]);
  await stack.dispatchers[0].start();

  await eventually(() => expect(acked).toEqual(jobIds.slice(0, 2)));
  expect(await machine.finish(jobIds[2], { output })).toEqual({ success: true });
  for (const jobId of jobIds)
    expect((await eventually(() => workspace.caller().getJob(jobId))).success).toBe(true);
});

test("a frozen gateway holds up no other gateway's clients, and its own are refused without a job", async () => {
  const [healthy, revoked] = [await workspace.machine(), await workspace.machine()];
  const stranded = await workspace.machine({ via: 1 });
  stack.gateways[1].signal('SIGSTOP');
  try {
    expect((await echo(healthy)).success).toBe(true);
    await workspace.api().ok('POST', `/clients/${revoked.clientId}/revoke`);
    await closed(revoked);
    await eventually(async () => {
      const { items } = await workspace.api().ok('GET', '/clients?online=false');
      expect(items.map(({ id }) => id)).toContain(stranded.clientId);
    });
    const { clientId } = stranded;
    await eventually(async () => {
      expect(await workspace.caller().runJob({ clientId, capability: 'echo' })).toMatchObject({
        jobId: '',
        reason: 'client_offline',
      });
    });
  } finally {
    stack.gateways[1].signal('SIGCONT');
  }
  await eventually(async () => expect((await echo(stranded)).success).toBe(true));
});

test('a socket that floods is dropped, keeps its credential, and hurts no other', async () => {
  const [flooder, bystander] = await Promise.all([
    workspace.machine({ socket: { transports: ['websocket'] } }),
    workspace.machine(),
  ]);

  for (let sent = 0; sent < 30_000; sent++) flooder.socket.emit('rpa:heartbeat', {});

  expect((await echo(bystander)).success).toBe(true);
  await closed(flooder);
  expect(stack.logs()).toContain('"why":"flooding"');
  await workspace.connect(flooder.credentials).online;
  expectNoExit();
});

test('a socket that stops reading holds up no other', async () => {
  const slow = await workspace.machine({
    socket: { transports: ['websocket'] },
    limits: { maxConcurrentJobs: 12 },
  });
  const bystander = await workspace.machine();
  slow.socket.io.engine.transport.ws.pause();

  const request = {
    clientId: slow.clientId,
    capability: 'echo',
    inputJson: JSON.stringify('x'.repeat(1_000_000)),
  };
  const stuck = Promise.all(Array.from({ length: 12 }, () => workspace.caller().runJob(request)));

  expect((await echo(bystander)).success).toBe(true);
  expect(new Set((await stuck).map(({ reason }) => reason))).toEqual(new Set(['ack_timeout']));
  expect((await echo(slow)).reason).toBe('concurrency_limit');
  slow.socket.io.engine.transport.ws.terminate();
});

test('300 machines behind one address reconnect at once, and none is refused', async () => {
  const fleet = [];
  while (fleet.length < 300)
    fleet.push(...(await Promise.all(Array.from({ length: 10 }, () => workspace.enrol()))));
  const capabilities = Array.from({ length: 20 }, (_, index) => ({
    name: index ? `c${index}` : 'echo',
    description: 'd'.repeat(500),
  }));

  const machines = fleet.map((credentials) =>
    workspace.connect(credentials, { capabilities, socket: { transports: ['websocket'], timeout: 100_000 } }),
  );

  expect((await workspace.api().call('GET', '/workspace')).status).toBe(200);
  await Promise.all(machines.map(({ online }) => online));
  expect((await echo(machines.at(-1))).success).toBe(true);
});
