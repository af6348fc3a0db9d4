import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { reservePorts } from '@karma-rpa/testkit';
import { Sandbox, shellEnvironment } from '../deploy/programs.ts';
import { INSTALL_TIMEOUT_MS, installPacked, npm } from './packing.ts';

const HOST = resolve('packages/node-red/test-host');

/** Each user's password and API token is their name. Nothing here calls out. */
const SETTINGS = `
const users = { admin: { username: 'admin', permissions: '*' }, viewer: { username: 'viewer', permissions: 'read' } };
const find = async (name) => users[name] ?? null;
module.exports = {
  uiHost: '127.0.0.1',
  flowFile: 'flows.json',
  credentialSecret: 'test',
  adminAuth: { type: 'credentials', users: find, tokens: find, authenticate: find },
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, codeEditor: { lib: 'ace' } },
};`;

/** A real Node-RED with our packed node installed. */
export function sharedNodeRed(shared) {
  const host = {
    async admin(method, path, body, user = 'admin') {
      const headers = {
        'content-type': 'application/json',
        ...(user && { authorization: `Bearer ${user}` }),
      };
      const response = await fetch(host.url + path, { method, headers, body: JSON.stringify(body) });
      return { status: response.status, text: await response.text() };
    },
    async deploy(flows) {
      expect(await host.admin('POST', '/flows', flows)).toMatchObject({ status: 204 });
    },
    /** A server node for the test's workspace. */
    server: (apiKey = shared.workspace.apiKey) => ({
      ...{ id: 'karma', type: 'karma-rpa-server', address: shared.stack.dispatchers[0].grpc },
      credentials: { apiKey },
    }),
  };

  let sandbox;
  beforeAll(async () => {
    sandbox = new Sandbox();
    host.dir = sandbox.dir;
    const { port } = sandbox.own(await reservePorts());
    host.url = `http://127.0.0.1:${port}`;
    await Promise.all([
      npm(HOST, 'install', '--no-save', '--ignore-scripts'),
      installPacked('node-red', host.dir),
    ]);
    writeFileSync(join(host.dir, 'settings.js'), SETTINGS);
    await sandbox.start({
      name: 'node-red',
      command: process.execPath,
      args: [
        join(HOST, 'node_modules/node-red/red.js'),
        '--userDir',
        host.dir,
        '--port',
        `${port}`,
        '--no-telemetry',
      ],
      options: { env: shellEnvironment() },
      isReady: async () => (await host.admin('GET', '/flows')).status === 200,
    });
  }, INSTALL_TIMEOUT_MS);
  afterAll(() => sandbox?.close());
  return host;
}
