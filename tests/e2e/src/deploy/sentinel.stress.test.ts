import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findRedis } from '@karma-rpa/cli/stack';
import { eventually, reservePorts, TestStack } from '@karma-rpa/testkit';
import { Redis } from 'ioredis';
import { metric } from '../scale/routes.ts';
import { expectJobToRun } from './machines.ts';
import { Sandbox } from './programs.ts';

const PASSWORD = 'p@ss/word';
const NEVER_MS = '3600000';

let sandbox, stack, workspace, sentinelPort, services;
const servers = new Map();

async function ask(port, ...command) {
  const redis = new Redis(port, '127.0.0.1', {
    password: PASSWORD,
    retryStrategy: null,
    commandTimeout: 5000,
  });
  return redis
    .on('error', () => undefined)
    .call(...command)
    .finally(() => redis.disconnect());
}
const masterPort = async () =>
  Number((await ask(sentinelPort, 'sentinel', 'get-master-addr-by-name', 'karma'))[1]);

async function startRedis(port, settings, ...flags) {
  const file = join(sandbox.dir, `${port}.conf`);
  writeFileSync(
    file,
    ['bind 127.0.0.1', `port ${port}`, `requirepass ${PASSWORD}`, ...settings, ''].join('\n'),
  );
  const isReady = async () => (await ask(port, 'ping')) === 'PONG';
  const options = { cwd: sandbox.dir };
  servers.set(
    port,
    await sandbox.start({
      name: `redis-${port}`,
      command: findRedis(),
      args: [file, ...flags],
      options,
      isReady,
    }),
  );
}

beforeAll(async () => {
  sandbox = new Sandbox();
  const { port } = sandbox.own(await reservePorts());
  sentinelPort = port + 3;
  for (const each of [port, port + 1, port + 2]) {
    const settings = [
      'save ""',
      `dbfilename ${each}.rdb`,
      `masterauth ${PASSWORD}`,
      'repl-diskless-sync-delay 0',
    ];
    await startRedis(each, each === port ? settings : [...settings, `replicaof 127.0.0.1 ${port}`]);
  }
  await eventually(async () =>
    expect((await ask(port, 'info', 'replication')).match(/state=online/g)).toHaveLength(2),
  );
  const watch = [`monitor karma 127.0.0.1 ${port} 1`, `auth-pass karma ${PASSWORD}`];
  const timing = ['down-after-milliseconds karma 1500', 'failover-timeout karma 5000'];
  await startRedis(
    sentinelPort,
    [...watch, ...timing].map((line) => `sentinel ${line}`),
    '--sentinel',
  );

  // The first sentinel in the URL is one that is down.
  const password = encodeURIComponent(PASSWORD);
  stack = await TestStack.start({
    redisUrl: `redis+sentinel://:${password}@127.0.0.1:${port + 4}/karma?sentinel=127.0.0.1:${sentinelPort}&sentinelPassword=${password}`,
    env: { KARMA_GATEWAY_LEASE_MS: NEVER_MS },
  });
  // A renewal of the lease would bring an order to close too. Without those, only the adapter can.
  const second = stack.addReplica('gateway');
  second.program.options.env.KARMA_LEASE_RENEWAL_MS = NEVER_MS;
  await second.start();
  services = [...stack.gateways, ...stack.dispatchers, ...stack.registries];
  workspace = await stack.workspace();
});
afterAll(async () => {
  await stack?.dispose();
  await sandbox?.close();
});

/** Repeated with new machines, because a publish is lost while the gateways still look for the master. */
function expectRevocationToCross() {
  return eventually(async () => {
    const machine = await workspace.machine({ via: 1 });
    const reasons = [];
    machine.socket.on('disconnect', (reason) => reasons.push(reason));
    await workspace.api(0).ok('POST', `/clients/${machine.clientId}/revoke`);
    await eventually(() => expect(reasons).toEqual(['io server disconnect']), 1000);
  }, 60_000);
}

test.each([
  ['is killed', (master) => master.stop('SIGKILL')],
  ['freezes', (master) => master.signal('SIGSTOP')],
])(
  'when the master %s, nothing exits, jobs run throughout and revocations cross gateways again',
  async (_, fail) => {
    const machine = await workspace.machine({ via: 1 });
    await expectRevocationToCross();
    const pids = services.map(({ pid }) => pid);
    const before = await masterPort();

    await fail(servers.get(before));
    await expectJobToRun(workspace.api(0), machine);
    await eventually(async () => expect(await masterPort()).not.toBe(before), 120_000);

    await expectRevocationToCross();
    await eventually(async () => {
      for (const service of services) expect(await metric(service, 'karma_redis_connections_down')).toBe(0);
    });
    await expectJobToRun(workspace.api(0), machine);
    expect(services.map(({ pid }) => pid)).toEqual(pids);
    expect(machine.socket.connected).toBe(true);
  },
  300_000,
);
