import { eventually, sharedStack } from '@karma-rpa/testkit';
import { metric, RECONNECTING, restartWith, roundRobin, routedBy } from './routes.ts';
import { THREE_GATEWAYS } from './stacks.ts';

const shared = sharedStack(THREE_GATEWAYS);
let stack, workspace, machines;
beforeEach(async () => {
  ({ stack, workspace } = shared);
  machines = [];
  await Promise.all(stack.gateways.map((gateway) => gateway.start()));
});
afterEach(() => machines.forEach((machine) => machine.close()));

/** Tokens are minted on the last gateway, which no test stops. */
async function machineBy(pick, socket = {}, more = {}) {
  const machine = await workspace.machine({ via: 2, socket: routedBy(pick, socket), ...more });
  machines.push(machine);
  return machine;
}

/** Starts on the first gateway, and reconnects to the last. */
function movable(more = {}, returnAfter = Promise.resolve()) {
  const pick = roundRobin([stack.gateways[0], ...Array(1000).fill(stack.gateways[2])]);
  return machineBy(pick, { transports: ['websocket'], ...RECONNECTING }, more).then((machine) => {
    const { auth } = machine.socket;
    machine.socket.auth = (send) => returnAfter.then(() => auth(send));
    return machine;
  });
}

const echo = ({ clientId }, inputJson = '1') =>
  workspace.caller().runJob({ clientId, capability: 'echo', inputJson });
const sigterm = (replica) => replica.stop('SIGTERM', 100_000);
const upgraded = (machine) =>
  eventually(() => expect(machine.socket.io.engine.transport.name).toBe('websocket'));

describe('without sticky sessions', () => {
  test.each([
    ['polling, then WebSocket', ['polling', 'websocket']],
    ['polling alone', ['polling']],
  ])('a machine on %s works when each request meets another gateway', async (_title, transports) => {
    const machine = await machineBy(roundRobin(stack.gateways), { transports });
    if (transports.length > 1) await upgraded(machine);

    const inputJson = JSON.stringify('x'.repeat(900_000));
    for (let round = 0; round < 3; round++)
      expect((await echo(machine, inputJson)).outputJson).toBe(inputJson);
  });

  test.each(['nobody.abc', '127.0.0.1:1.abc', ''.padEnd(16, '0')])(
    'the made-up session %s is unknown',
    async (sid) => {
      const response = await fetch(`${stack.url}/rpa/socket.io/?EIO=4&transport=polling&sid=${sid}`);
      expect([response.status, (await response.json()).message]).toEqual([400, 'Session ID unknown']);
    },
  );
});

describe('on SIGTERM a gateway', () => {
  test('turns unready, refuses new sockets, moves idle machines, and keeps a busy one until its job ends', async () => {
    const [gateway, , other] = stack.gateways;
    const [idle, busy] = [await movable(), await movable()];
    const running = workspace.caller().runJob({ clientId: busy.clientId, capability: 'hold' });
    const { jobId } = await busy.offer();
    const busySocket = busy.socket.id;

    const exited = sigterm(gateway);

    await eventually(async () => expect(await metric(other, 'karma_sockets')).toBe(1));
    expect((await fetch(`${gateway.url}/readyz`)).status).toBe(503);
    expect((await fetch(`${gateway.url}/rpa/socket.io/?EIO=4&transport=polling`)).status).toBe(503);
    expect((await echo(idle)).success).toBe(true);
    expect(busy.socket.id).toBe(busySocket);

    busy.socket.emit('rpa:job:result', { jobId, success: true, output: 'placed' });
    await exited;
    expect((await running).outputJson).toBe('"placed"');
    expect((await echo(busy)).success).toBe(true);
    expect(stack.logs()).not.toContain('the grace period is over');
  });

  test('makes a dispatch wait for a machine that is between gateways', async () => {
    let letReturn;
    const machine = await movable({}, new Promise((resolve) => (letReturn = resolve)));
    const gone = new Promise((resolve) => machine.socket.once('disconnect', resolve));
    const exited = sigterm(stack.gateways[0]);
    await gone;

    const job = echo(machine);
    await exited;
    letReturn();

    expect(await job).toMatchObject({ success: true, error: '' });
    expect(machine.offers).toHaveLength(1);
  });

  test('gives up on a moved machine that does not return, and says that nothing ran', async () => {
    const machine = await machineBy(() => stack.gateways[0], { transports: ['websocket'] });
    await sigterm(stack.gateways[0]);

    expect(await echo(machine)).toMatchObject({ jobId: '', reason: 'client_offline', mayHaveRun: false });
  });

  test('moves a machine whose jobs overlap, failing none and repeating none', async () => {
    const onJob = (job, { socket }) => {
      job.ack({ accepted: true });
      setTimeout(
        () => socket.emit('rpa:job:result', { jobId: job.jobId, success: true }),
        20 + job.input * 17,
      );
    };
    const machine = await movable({ onJob, limits: { maxConcurrentJobs: 5, maxJobsPerHour: 1_000_000 } });
    let draining = true;
    const jobs = [];
    const callers = [0, 1, 2, 3, 4].map(async (caller) => {
      while (draining) jobs.push(await echo(machine, String(caller)));
    });
    await machine.offer(10);

    await sigterm(stack.gateways[0]);
    draining = false;
    await Promise.all(callers);

    expect(jobs.filter((job) => !job.success)).toEqual([]);
    expect(machine.offers.map(({ jobId }) => jobId).sort()).toEqual(jobs.map(({ jobId }) => jobId).sort());
  });

  test("waits for a busy WebSocket that it only forwards, and then has the socket's owner move it", async () => {
    const [forwarder, owner] = stack.gateways;
    let next = owner;
    const machine = await machineBy(() => next, { transports: ['polling'], ...RECONNECTING });
    next = forwarder;
    // The session is open on its owner; the upgrade comes through the other gateway.
    machine.socket.io.engine._probe('websocket');
    await upgraded(machine);
    next = owner;
    const running = workspace.caller().runJob({ clientId: machine.clientId, capability: 'hold' });
    const { jobId } = await machine.offer();
    const socketId = machine.socket.id;

    const exited = sigterm(forwarder);
    await eventually(() => expect(fetch(`${forwarder.url}/healthz`)).rejects.toThrow());
    expect(await metric(forwarder, 'karma_forwarded_sessions')).toBe(1);
    expect(machine.socket.id).toBe(socketId);
    machine.socket.emit('rpa:job:result', { jobId, success: true });

    await exited;
    expect((await running).success).toBe(true);
    expect((await echo(machine)).success).toBe(true);
  });

  test('hands back a long poll that it forwards, without closing the session', async () => {
    const [forwarder, owner] = stack.gateways;
    let next = owner;
    const machine = await machineBy(() => next, { transports: ['polling'] });
    next = forwarder;
    await echo(machine);
    await eventually(async () => expect(await metric(forwarder, 'karma_forwarded_sessions')).toBe(1));
    next = owner;

    await sigterm(forwarder);

    expect((await echo(machine)).success).toBe(true);
  });

  test('does not wait for a job whose slot was released', async () => {
    const machine = await movable();
    const { jobId } = await workspace
      .caller()
      .dispatchJob({ clientId: machine.clientId, capability: 'hold' });
    await workspace.api(2).ok('POST', `/jobs/${jobId}/release`);

    await sigterm(stack.gateways[0]);

    expect((await echo(machine)).success).toBe(true);
  });

  test('exits at the end of its grace period if a job never ends', async () => {
    await restartWith(stack.gateways[0], { KARMA_DRAIN_GRACE_MS: '1000' });
    const machine = await movable();
    const { jobId } = await workspace
      .caller()
      .dispatchJob({ clientId: machine.clientId, capability: 'hold' });

    await sigterm(stack.gateways[0]);

    expect(stack.logs()).toContain('the grace period is over');
    await machine.finish(jobId);
    expect((await workspace.caller().getJob(jobId)).success).toBe(true);
  });
});
