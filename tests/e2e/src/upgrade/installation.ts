import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { cleanEnvironment, eventually, TestWorkspace } from '@karma-rpa/testkit';
import { Started } from '../client/desk.ts';

/** A path in the last release, as scripts/install-released.sh builds it. */
export function released(path) {
  const home = resolve('.tools/released');
  if (!existsSync(join(home, 'installed')))
    throw new Error('The last release is not built. Run scripts/install-test-tools.sh.');
  return join(home, path);
}

/** One folder and port, which `karma-rpa start` of any version can serve. It stands in for a TestStack. */
export class Installation {
  dir = mkdtempSync(join(tmpdir(), 'karma-upgrade-'));
  owned = [];

  constructor(port, env) {
    this.port = port;
    this.env = { ...cleanEnvironment(), ...env };
  }

  async start(entry) {
    this.entry = entry;
    const flags = ['--dir', this.dir, '--port', `${this.port}`, '--gateways', '1', '--no-demo'];
    this.running = new Started(process.execPath, [entry, 'start', ...flags], { env: this.env });
    await this.running.prints('Karma RPA is running');
    Object.assign(this, await eventually(() => this.read('stack.json')));
  }

  async stop() {
    this.running?.child.kill('SIGTERM');
    await this.running?.ended;
  }

  /** A workspace that approves nothing by default. */
  async workspace(name) {
    const env = {
      ...this.env,
      KARMA_REGISTRY_ADDRESS: this.registries[0].grpc,
      KARMA_CLUSTER_SECRET: this.read('secrets.json').clusterSecret,
    };
    const creating = new Started(process.execPath, [this.entry, 'workspace', 'create', name, '--json'], {
      env,
    });
    const { workspaceId, apiKey } = JSON.parse((await creating.ended).stdout);
    return new TestWorkspace(this, workspaceId, apiKey);
  }

  read(file) {
    return JSON.parse(readFileSync(join(this.dir, file), 'utf8'));
  }

  own(thing) {
    this.owned.push(thing);
    return thing;
  }

  async dispose() {
    await Promise.all(this.owned.map((thing) => thing.close()));
    await this.stop();
    if (process.env.KARMA_TEST_KEEP) console.error(`Kept ${this.dir}`);
    else rmSync(this.dir, { recursive: true, force: true });
  }
}
