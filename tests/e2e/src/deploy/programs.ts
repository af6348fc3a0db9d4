import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Supervised } from '@karma-rpa/cli/stack';
import { cleanEnvironment } from '@karma-rpa/testkit';

/** A user's shell: without what `npm test` tells the scripts that it runs. */
export function shellEnvironment() {
  const env = Object.entries(cleanEnvironment()).filter(
    ([name]) => !/^npm_(?!config_(registry|cache)$)|^NODE_ENV$/.test(name),
  );
  const folders = process.env.PATH.split(':').filter((folder) => !folder.includes('node_modules'));
  return { ...Object.fromEntries(env), PATH: folders.join(':') };
}

/** Runs a program to its end and returns its stdout. A failure rejects with all that it printed. */
export async function run(command, args, { input = '', ...options } = {}) {
  const running = promisify(execFile)(command, args, { maxBuffer: 64 * 1024 * 1024, ...options });
  running.child.stdin.on('error', () => undefined).end(input);
  const { stdout } = await running.catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** What a commit of everything would hold now. */
export async function projectFiles() {
  const listed = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  return listed.split('\0').filter((file) => existsSync(file));
}

/** A temporary folder, and the servers that run from it. */
export class Sandbox {
  dir = mkdtempSync(join(tmpdir(), 'karma-deploy-'));
  owned = [];

  own(thing) {
    this.owned.push(thing);
    return thing;
  }

  async start(program) {
    const logFile = join(this.dir, `${program.name}.log`);
    const server = new Supervised({ options: {}, ...program, logFile });
    this.own({ close: () => server.stop() });
    await server.start();
    return server;
  }

  async close() {
    for (const thing of this.owned.reverse()) await thing.close();
    if (process.env.KARMA_TEST_KEEP) console.error(`Kept ${this.dir}`);
    else rmSync(this.dir, { recursive: true, force: true });
  }
}
