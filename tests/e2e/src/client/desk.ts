import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { cleanEnvironment, eventually } from '@karma-rpa/testkit';
import { build } from 'esbuild';
import { saveIdentity } from 'karma-rpa-client';

/** A program that a test started, with what it has printed so far. */
export class Started {
  stdout = '';
  stderr = '';

  constructor(program, args, { input = '', ...options } = {}) {
    this.child = spawn(program, args, { detached: true, ...options });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.child.stdin.on('error', () => undefined).end(input);
    this.ended = once(this.child, 'close').then(([code]) => ({
      code,
      stdout: this.stdout,
      stderr: this.stderr,
    }));
  }

  prints(text) {
    return eventually(() => expect(this.stdout + this.stderr).toMatch(text));
  }

  /** As a terminal does it: to the whole foreground group. */
  pressCtrlC() {
    process.kill(-this.child.pid, 'SIGINT');
  }

  kill() {
    this.child.kill('SIGKILL');
    return this.ended;
  }
}

/** Notes its start in runs.log, and echoes its input once a file named "go" exists. It ends with its folder. */
const HOLD = `
const fs = require('fs');
fs.appendFileSync('runs.log', JSON.stringify({ jobId: process.env.KARMA_JOB_ID, pid: process.pid }) + '\\n');
const input = fs.readFileSync(0);
const timer = setInterval(() => {
  if (!fs.existsSync('runs.log')) process.exit(1);
  if (fs.existsSync('go')) clearInterval(timer), process.stdout.write(input);
}, 20);`;

export const CONFIG = {
  capabilities: { echo: { command: ['cat'] }, hold: { command: ['node', '-e', HOLD] } },
};

export function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** One user's home on a machine that has karma-rpa-client. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), 'Büro de José '));
  stateDir = join(this.folder, 'state');
  started = [];

  constructor(client) {
    this.client = client;
    const env = Object.entries(cleanEnvironment()).filter(([name]) => !/_proxy$/i.test(name));
    this.env = {
      ...Object.fromEntries(env),
      KARMA_CLIENT_STATE_DIR: this.stateDir,
      XDG_STATE_HOME: join(this.folder, 'home'),
    };
  }

  write(name, content) {
    writeFileSync(
      join(this.folder, name),
      typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
    return join(this.folder, name);
  }

  spawn(program, args, options = {}) {
    this.started.push(
      new Started(program, args, { cwd: this.folder, ...options, env: { ...this.env, ...options.env } }),
    );
    return this.started.at(-1);
  }

  start(args, options) {
    return this.spawn(process.execPath, [this.client, ...args], options);
  }

  cli(args, options) {
    return this.start(args, options).ended;
  }

  /** Registers and enrols, with `CONFIG` as the config. Resolves with the client's id. */
  async enrol(workspace, url, ...flags) {
    const { id, registrationToken } = await workspace.register();
    expect(await this.cli(['enroll', url, id, registrationToken, ...flags])).toMatchObject({
      code: 0,
      stderr: '',
    });
    this.write('karma-rpa.yaml', CONFIG);
    return id;
  }

  /** The same outcome as `enrol`, without the cost of starting a process. */
  async adopt(workspace, url) {
    const { clientId, credential } = await workspace.enrol();
    await saveIdentity(this.stateDir, { url, clientId, credential });
    this.write('karma-rpa.yaml', CONFIG);
    return clientId;
  }

  async online(options) {
    const client = this.start(['run'], options);
    await client.prints('Online');
    return client;
  }

  /** Every start of `hold`. */
  runs() {
    const file = join(this.folder, 'runs.log');
    return existsSync(file)
      ? readFileSync(file, 'utf8')
          .split('\n')
          .filter(Boolean)
          .map((line) => JSON.parse(line))
      : [];
  }

  async firstRun() {
    await eventually(() => expect(this.runs()).toHaveLength(1));
    return this.runs()[0];
  }

  /** The journal's files for jobs that are not yet acknowledged. */
  openRecords() {
    return readdirSync(join(this.stateDir, 'journal')).filter((name) => !name.startsWith('accepted.'));
  }

  async close() {
    await Promise.all(this.started.map((each) => each.kill()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** The client's command is no part of the built program, so `npm run test:promises` names its fault for this build. */
function plantFault(bundler) {
  const { file, find, replace } = JSON.parse(process.env.KARMA_TEST_FAULT ?? '{}');
  bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
    file && path === resolve(file)
      ? { contents: readFileSync(path, 'utf8').split(find).join(replace), loader: 'ts' }
      : undefined,
  );
}

/** Returns a maker of desks that last for one test, or with `afterAll` for a file whose tests run side by side. */
export function useDesks(after = afterEach) {
  const desks = [];
  let outdir;
  beforeAll(async () => {
    outdir = mkdtempSync(join(tmpdir(), 'karma-client-'));
    writeFileSync(join(outdir, 'package.json'), '{ "type": "module" }');
    // Unlike the package, this holds the dependencies too, which halves the cost of each start.
    await build({
      absWorkingDir: resolve('packages/client/src'),
      entryPoints: { index: 'index.ts', 'karma-rpa-client': 'cli/main.ts' },
      outdir,
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      plugins: [{ name: 'plant', setup: plantFault }],
      banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    });
  });
  after(() => Promise.all(desks.splice(0).map((desk) => desk.close())));
  afterAll(() => rmSync(outdir, { recursive: true, force: true }));
  return () => desks[desks.push(new Desk(join(outdir, 'karma-rpa-client.js'))) - 1];
}
