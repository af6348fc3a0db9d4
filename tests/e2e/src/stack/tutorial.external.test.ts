import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, reservePorts } from '@karma-rpa/testkit';
import { examplesIn } from '../callers/doc-examples.ts';
import { INSTALL_TIMEOUT_MS } from '../callers/packing.ts';
import { run, shellEnvironment } from '../deploy/programs.ts';
import { copyCheckout } from './checkout.ts';

// The tutorial as it is followed on one computer, with other ports. Each test goes on from the one before.
const steps = examplesIn('docs/tutorial.md');
const dir = mkdtempSync(join(tmpdir(), 'karma-tutorial-'));
const [checkout, machine, prefix] = ['checkout', 'machine', 'npm'].map((name) => join(dir, name));
const env = {
  ...shellEnvironment(),
  npm_config_prefix: prefix,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  XDG_STATE_HOME: dir,
};
env.PATH = `${prefix}/bin:${env.PATH}`;
const terminals = [];
let ports, client;

beforeAll(async () => {
  copyCheckout(checkout);
  mkdirSync(machine);
  ports = await reservePorts();
});
afterAll(async () => {
  for (const terminal of terminals.reverse()) await terminal.interrupt();
  ports.close();
  rmSync(dir, { recursive: true });
});

const type = (cwd, lines) => run('sh', ['-ec', lines], { cwd, env });
const ledger = () => readFileSync(join(machine, 'ledger.csv'), 'utf8').trim().split('\n');

async function leaveRunning(cwd, line, words) {
  const child = spawn('sh', ['-c', `exec ${line}`], { cwd, env, detached: true });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const interrupt = () => {
    if (child.exitCode === null && !child.signalCode) process.kill(-child.pid, 'SIGINT');
    return closed;
  };
  terminals.push({ interrupt });
  await eventually(() => expect(output).toMatch(words), 100_000);
  return { interrupt };
}

test('every block but the SSH lines is a step of this test', () => {
  expect(Object.keys(steps).join(' ')).toBe(
    'start pack install script register run job project workflow booked',
  );
  expect(readFileSync('docs/tutorial.md', 'utf8').match(/^```\w/gm)).toHaveLength(
    Object.keys(steps).length + 1,
  );
});

test(
  'the server starts, and the client is installed',
  async () => {
    await leaveRunning(checkout, `${steps.start.trim()} -- --port ${ports.port}`, 'Karma RPA is running');
    await type(checkout, steps.pack);
    const tarball = readdirSync(checkout).find((name) => /^karma-rpa-client-.*\.tgz$/.test(name));
    cpSync(join(checkout, tarball), join(machine, tarball));
    await type(machine, steps.install);

    expect(await type(machine, steps.script)).toContain('V-TEST-1');
  },
  INSTALL_TIMEOUT_MS,
);

test('the machine enrols and runs a job, and bad input does not reach it', async () => {
  await type(machine, /karma-rpa-client enroll .*/.exec(await type(checkout, steps.register))[0]);
  client = await leaveRunning(machine, steps.run, /book_invoice/);

  expect(await type(checkout, steps.job)).toContain('V-INV-1');
  await expect(type(checkout, steps.job.replace('120.5', '-1'))).rejects.toThrow('invalid_input');
  expect(ledger()).toEqual(['TEST-1,5', 'INV-1,120.5']);
});

test(
  'the workflow books each invoice once, however often it runs',
  async () => {
    const project = steps.project.replace('7440', ports.port + 40);
    env.INVOICES_KEY = (await type(checkout, `${project}\necho "$INVOICES_KEY"`)).trim().split('\n').at(-1);

    expect(await type(join(dir, 'invoices'), steps.workflow)).toBe(steps.booked.repeat(2));
    expect(ledger().slice(2)).toEqual(['INV-2,80', 'INV-3,19.99']);
  },
  INSTALL_TIMEOUT_MS,
);

test('a new invoice waits for a stopped client', async () => {
  await client.interrupt();
  const file = join(dir, 'invoices/workflow.mjs');
  writeFileSync(file, readFileSync(file, 'utf8').replace('];', "{ number: 'INV-4', amount: 1 }];"));
  const workflow = type(join(dir, 'invoices'), 'node workflow.mjs');
  await eventually(async () =>
    expect(await type(checkout, 'node bin/karma-rpa.js jobs list --dir .karma')).toContain('queued'),
  );
  await leaveRunning(machine, steps.run, /book_invoice/);

  expect(await workflow).toBe(`${steps.booked}INV-4 is booked as V-INV-4\n`);
});
