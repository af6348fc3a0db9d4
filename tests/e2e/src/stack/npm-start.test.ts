import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Api, BrowserApi, cleanEnvironment, ENTRY, eventually, reservePorts } from '@karma-rpa/testkit';
import { isRunning, processesOf } from './processes.ts';

let dir, ports;
const started = [];
beforeAll(async () => {
  dir = mkdtempSync(join(tmpdir(), 'karma é test-'));
  ports = await reservePorts();
});
afterAll(async () => {
  for (const { npm } of started) npm.kill('SIGTERM');
  await Promise.all(started.map(({ exited }) => exited));
  ports.close();
  rmSync(dir, { recursive: true, force: true });
});

function npmStart(...flags) {
  // Nothing listens on port 1: the stack must not take its stores from the environment.
  const elsewhere = {
    DATABASE_URL: 'postgres://127.0.0.1:1/x',
    KARMA_DATABASE_URL: 'postgres://127.0.0.1:1/x',
    PGPORT: '1',
  };
  const npm = spawn('npm', ['start', '--', '--dir', dir, '--port', String(ports.port), ...flags], {
    env: { ...cleanEnvironment(), ...elsewhere, KARMA_REDIS_URL: 'redis://127.0.0.1:1' },
    detached: true,
  });
  const run = { npm, output: '', exited: once(npm, 'close').then(([code]) => code) };
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (chunk) => (run.output += chunk));
  started.push(run);
  return run;
}

const readStack = () => JSON.parse(readFileSync(join(dir, 'stack.json'), 'utf8'));
const ready = (run) =>
  eventually(() => {
    expect(run.output).toContain('Karma RPA is running');
    return readStack();
  }, 100_000);

// Each test goes on from the one before, as a user's day does.
let run, first;

test('a taken port is named', async () => {
  const squatter = createServer().listen(ports.port + 40, '127.0.0.1');
  const refused = npmStart();

  expect(await refused.exited).toBe(1);
  squatter.close();
  expect(refused.output).toContain(`Port ${ports.port + 40}, for dispatch-1, is taken.`);
});

test('npm start runs a job on a demo machine, and prints a curl line that runs another', async () => {
  run = npmStart();
  first = await ready(run);

  expect(run.output).toMatch(/succeeded: \{"confirmationNumber":"PO-\w+"/);
  expect(run.output).toContain(first.apiKey);
  expect(run.output).toContain(`${first.url}/sign-in#${first.signInUrl.split('#')[1]}\n`);
  expect(first).toMatchObject({
    url: `http://127.0.0.1:${ports.port}`,
    gateways: [{}, {}],
    dispatchers: [{}],
  });
  expect(statSync(join(dir, 'stack.json')).mode & 0o777).toBe(0o600);

  const [, url, body] = /curl (\S+) .* -d '(.*)'/.exec(run.output);
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${first.apiKey}` },
    body,
  });
  expect((await response.json()).data.status).toBe('succeeded');
  expect(readFileSync(join(dir, 'demo-orders.jsonl'), 'utf8').trim().split('\n')).toHaveLength(2);
});

test('operator commands work beside it', async () => {
  const cwd = mkdtempSync(join(dir, 'checkout-'));
  const karma = (args, env) =>
    promisify(execFile)(process.execPath, [ENTRY, ...args], { cwd, env: { ...cleanEnvironment(), ...env } });
  await expect(karma(['workspace', 'create', 'Finance'])).rejects.toThrow('No stack runs from .karma.');

  const elsewhere = { KARMA_REGISTRY_ADDRESS: '127.0.0.1:1', KARMA_URL: 'http://127.0.0.1:1' };
  const flags = ['--dir', dir, '--admin-email', 'ann@example.com', '--json'];
  const { apiKey, invitationUrl } = JSON.parse(
    (await karma(['workspace', 'create', 'Finance', ...flags], elsewhere)).stdout,
  );
  const [page, token] = invitationUrl.split('#');
  expect([page, (await new Api(first.url, apiKey).ok('GET', '/workspace')).name]).toEqual([
    `${first.url}/invite`,
    'Finance',
  ]);

  const browser = new BrowserApi(first.url);
  await browser.ok('POST', '/invitations/accept', { token, name: 'Ann', password: 'a long first password' });
  symlinkSync(dir, join(cwd, '.karma'));
  const link = (await karma(['user', 'reset-password', 'ann@example.com'])).stdout.trim().split('#');
  expect(link[0]).toBe(`${first.url}/reset`);
  await browser.ok('POST', '/session/reset', { token: link[1], newPassword: 'a long second password' });
});

test('a second start on the same folder is refused, and leaves the first alone', async () => {
  const second = npmStart();

  expect(await second.exited).toBe(1);
  expect(second.output).toContain('A stack already runs');
  expect(readStack()).toEqual(first);
});

test('whatever is killed is restarted on its port, stores included', async () => {
  const killed = [first.gateways[0], first.postgres, first.redis].map(({ pid }) => pid);
  for (const pid of killed) process.kill(pid, 'SIGKILL');

  await eventually(async () => {
    const now = processesOf(readStack());
    expect(now.filter(({ pid }) => !pid || killed.includes(pid))).toEqual([]);
    await new Api(first.url, first.apiKey).ok('GET', '/jobs');
  });
});

test('Ctrl-C leaves no process behind', async () => {
  const running = processesOf(readStack());
  expect(running.filter(isRunning)).toEqual(running);
  process.kill(-run.npm.pid, 'SIGINT');
  await run.exited;

  expect(running.filter(isRunning)).toEqual([]);
  expect(existsSync(join(dir, 'stack.json'))).toBe(false);
});

test('the next start has the same key, client and jobs', async () => {
  run = npmStart('--no-demo', '--gateways', '1');
  const { workspaceId, apiKey, url, gateways } = await ready(run);

  expect({ workspaceId, apiKey }).toEqual({ workspaceId: first.workspaceId, apiKey: first.apiKey });
  expect(gateways).toHaveLength(1);
  expect((await new Api(url, apiKey).ok('GET', '/jobs')).items).toHaveLength(2);
  expect((await new Api(url, apiKey).ok('GET', '/clients')).items).toMatchObject([
    { name: 'Demo machine', online: false },
  ]);
});

test('even a killed supervisor leaves no process behind', async () => {
  const stack = readStack();
  process.kill(stack.pid, 'SIGKILL');

  await eventually(() => expect(processesOf(stack).filter(isRunning)).toEqual([]));
});
