import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api, reservePorts } from '@karma-rpa/testkit';
import { connect, enrol, expectJobToRun } from './machines.ts';
import { projectFiles, run, Sandbox, shellEnvironment } from './programs.ts';

const env = shellEnvironment();

let sandbox, checkout;
beforeAll(async () => {
  sandbox = new Sandbox();
  // A fresh repository of the files as they are now, with nothing installed or built.
  checkout = join(sandbox.dir, 'checkout');
  for (const file of await projectFiles()) cpSync(file, join(checkout, file));
  const git = (...args) =>
    run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: checkout });
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--message=Test');
});
afterAll(() => sandbox?.close());

async function pack() {
  const args = ['pack', '--json', '--pack-destination', sandbox.dir];
  const [{ filename }] = JSON.parse(await run('npm', args, { cwd: checkout, env }));
  return join(sandbox.dir, filename);
}

describe.each([
  ['tarball', pack],
  ['git', async () => `git+file://${checkout}`],
])('installed from %s', (name, source) => {
  let cwd, command;
  beforeAll(async () => {
    cwd = join(sandbox.dir, name);
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{}');
    await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', await source()], {
      cwd,
      env,
    });
    command = join(cwd, 'node_modules/.bin/karma-rpa');
  }, 900_000);

  test('it has the contracts and the licences of what it bundles', () => {
    const read = (file) => readFileSync(join(cwd, 'node_modules/karma-rpa', file), 'utf8');
    const notices = read('dist/THIRD-PARTY-NOTICES.txt');

    expect(read('proto/karma/dispatch/v1/dispatch.proto')).toContain('service DispatchService');
    expect(read('LICENSE')).toContain('Apache License');
    const [, ...entries] = notices.split(/^={80}$/m);
    expect(entries.filter((entry) => !/copyright|licen[cs]e/i.test(entry))).toEqual([]);
    for (const bundled of ['socket.io', 'typeorm', 'ioredis', 'express', 'jose']) {
      expect(notices).toMatch(new RegExp(`^${bundled} [\\d.]+ \\(MIT\\)\\n[^=]*Copyright`, 'm'));
    }
  });

  test('it starts a stack, migrates, runs one more role, creates a workspace and runs a job', async () => {
    const { port } = sandbox.own(await reservePorts());
    const read = (file) => JSON.parse(readFileSync(join(cwd, '.karma', file), 'utf8'));
    const local = await sandbox.start({
      name: `${name}-stack`,
      command,
      args: ['start', '--port', String(port), '--gateways', '1'],
      options: { cwd, env },
      isReady: async () => Boolean(read('stack.json')),
    });
    expect(readFileSync(local.program.logFile, 'utf8')).toContain('succeeded: ');

    const stack = read('stack.json');
    const migrated = await run(command, ['migrate'], {
      cwd,
      env: { ...env, KARMA_DATABASE_URL: stack.postgres.url },
    });
    expect(migrated).toContain('dispatch: up to date');

    const url = `http://127.0.0.1:${port + 88}`;
    const settings = {
      KARMA_CLUSTER_SECRET: read('secrets.json').clusterSecret,
      KARMA_REDIS_URL: stack.redis.url,
      KARMA_REGISTRY_ADDRESS: stack.registries[0].grpc,
      KARMA_DISPATCH_ADDRESS: stack.grpc,
      KARMA_NOTIFIER_ADDRESS: `127.0.0.1:${port + 36}`,
      KARMA_HOST: '127.0.0.1',
      KARMA_HTTP_PORT: String(port + 88),
      KARMA_GRPC_PORT: String(port + 89),
      KARMA_OPS_PORT: String(port + 90),
    };
    const options = { cwd, env: { ...env, ...settings } };
    const isReady = async () => (await fetch(`${url}/readyz`)).ok;
    const gateway = await sandbox.start({
      name: `${name}-gateway`,
      command,
      args: ['serve', 'gateway'],
      options,
      isReady,
    });
    const workspace = JSON.parse(
      await run(command, 'workspace create First --approve-by-default --json'.split(' '), options),
    );

    await expectJobToRun(
      new Api(url, workspace.apiKey),
      await connect(sandbox, url, await enrol(url, workspace)),
    );
    await gateway.stop();
    await local.stop();
  }, 300_000);
});
