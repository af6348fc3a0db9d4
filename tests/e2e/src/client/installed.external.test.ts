import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join, resolve } from 'node:path';
import { sharedStack, tool } from '@karma-rpa/testkit';
import { useDesks } from './desk.ts';
import { Relay } from './relay.ts';

const newDesk = useDesks();
const shared = sharedStack();
let stack, workspace;
beforeEach(() => void ({ stack, workspace } = shared));

const TYPED_PROGRAM = `
import { defineCapability, loadIdentity, Machine, RawJson } from 'karma-rpa-client';
import { z } from 'zod';
const double = defineCapability({
  name: 'double',
  input: z.object({ qty: z.number() }),
  run({ qty }, { signal }) {
    signal.throwIfAborted();
    // @ts-expect-error The schema makes it a number.
    qty.toUpperCase?.();
    return new RawJson(String(2 * qty));
  },
});
const identity = await loadIdentity('state');
await new Machine({ identity, capabilities: [double] }).on('online', () => console.log('Online')).run();
`;

test('the packed client, installed outside the checkout, enrols and runs jobs as a command and as a library', async () => {
  const desk = newDesk();
  const succeeds = async (...command) =>
    expect(await desk.spawn(...command).ended).toMatchObject({ code: 0 });
  await succeeds('npm', ['pack', '--pack-destination', desk.folder], { cwd: resolve('packages/client') });
  desk.write('package.json', { type: 'module' });
  const tarball = readdirSync(desk.folder).find((name) => name.endsWith('.tgz'));
  await succeeds('npm', ['install', '--no-audit', '--prefer-offline', `./${tarball}`]);
  expect(readdirSync(join(desk.folder, 'node_modules')).join(' ')).not.toMatch(
    /@karma-rpa|@grpc|express|typeorm|ioredis/,
  );

  const command = join(desk.folder, 'node_modules/.bin/karma-rpa-client');
  const { id: clientId, registrationToken } = await workspace.register();
  await succeeds(command, ['enroll', stack.url, clientId, registrationToken]);
  await succeeds(command, ['init']);
  const client = desk.spawn(command, ['run']);
  await client.prints('Online');
  const runJob = (capability, inputJson) => workspace.caller().runJob({ clientId, capability, inputJson });
  expect(await runJob('hello', '{"name":"Ada"}')).toMatchObject({ outputJson: '"Hello, Ada"' });
  await client.kill();

  desk.write('program.ts', TYPED_PROGRAM);
  const types = ['--types', 'node', '--typeRoots', resolve('node_modules/@types')];
  await succeeds(resolve('node_modules/.bin/tsc'), [
    '--strict',
    '--module',
    'nodenext',
    ...types,
    'program.ts',
  ]);
  await desk.spawn('node', ['program.js']).prints('Online');
  expect(await runJob('double', '{"qty":21}')).toMatchObject({ outputJson: '42' });
}, 400_000);

/** A forward proxy with a login, which leads to the relay alone. */
async function startProxy(relay) {
  const proxy = { tunnels: 0 };
  const server = createServer().on('connect', (request, machine) => {
    machine.on('error', () => undefined);
    if (request.headers['proxy-authorization'] !== `Basic ${btoa('ops:p@ss')}`)
      return machine.end('HTTP/1.1 407 Login\r\n\r\n');
    proxy.tunnels++;
    const onward = connect(new URL(relay.url).port, '127.0.0.1').on('error', () => machine.destroy());
    machine.write('HTTP/1.1 200 OK\r\n\r\n');
    machine.pipe(onward).pipe(machine);
  });
  await once(stack.own(server).listen(0, '127.0.0.1'), 'listening');
  return Object.assign(proxy, { host: `127.0.0.1:${server.address().port}` });
}

test.each(['passed', 'refused'])(
  "a company's proxy and CA apply to every request, with WebSockets %s",
  async (fate) => {
    const desk = newDesk();
    const request =
      'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=Company -addext subjectAltName=IP:127.0.0.1';
    await desk.spawn(tool('openssl'), request.split(' ')).ended;
    await desk.spawn(tool('openssl'), 'x509 -in ca.pem -outform der -out ca.cer'.split(' ')).ended;
    const [key, cert] = ['key.pem', 'ca.pem'].map((name) => readFileSync(join(desk.folder, name)));
    const relay = stack.own(Object.assign(await Relay.to(stack.url, { key, cert }), { webSockets: fate }));
    const proxy = await startProxy(relay);
    desk.env.HTTPS_PROXY = `${fate === 'passed' ? 'http://' : ''}ops:p%40ss@${proxy.host}`;

    const { id, registrationToken } = await workspace.register();
    expect((await desk.cli(['enroll', relay.url, id, registrationToken])).stderr).toContain('--ca');
    const clientId = await desk.enrol(workspace, relay.url, '--ca', fate === 'passed' ? 'ca.pem' : 'ca.cer');
    [proxy.tunnels, relay.sockets] = [0, new Set()];
    const client = await desk.online();
    expect(await workspace.caller().runJob({ clientId, capability: 'echo', inputJson: '1' })).toMatchObject({
      outputJson: '1',
    });
    const doctor = await desk.cli(['doctor']);
    await client.kill();

    expect(doctor.stdout).toMatch(fate === 'passed' ? /transport +WebSocket/ : /transport +polling/);
    expect(doctor.stdout).not.toMatch(/FAIL|p%40ss/);
    expect(proxy.tunnels).toBeGreaterThanOrEqual(relay.sockets.size);

    const env = { HTTPS_PROXY: `http://${proxy.host}` };
    expect((await desk.cli(['doctor'], { env })).stdout).toMatch(/FAIL.*proxy wants a login/);
    expect(await desk.cli(['doctor'], { env: { ...env, NO_PROXY: '127.0.0.1' } })).toMatchObject({ code: 0 });
  },
);
