// If one of these fails after an upgrade of grpc-js, grpc-internals.ts must follow the library.
import dns from 'node:dns';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:http2';
import { createRequire } from 'node:module';
import { Client, credentials, experimental, Server, ServerCredentials } from '@grpc/grpc-js';
import { ReflectionService } from '@grpc/reflection';
import { create, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema } from '@bufbuild/protobuf/wkt';
import { eventually } from '@karma-rpa/testkit';
import {
  certificateUpdate,
  http2ServersOf,
  NEVER_SENT,
  packageDefinitionOf,
  stopReadingAhead,
  UNFIT_MESSAGE,
} from './grpc-internals.ts';

const same = (bytes) => bytes;
const broken = () => {
  throw new Error('broken');
};
const clients = [];
let server, port;

beforeEach(async () => {
  server = new Server({ 'grpc.max_receive_message_length': 100 });
  const echo = (call, respond) => respond(null, call.request);
  server.register('/t/Echo', echo, same, same, 'unary');
  server.register('/t/Unreadable', echo, same, broken, 'unary');
  server.register('/t/Unwritable', echo, broken, same, 'unary');
  server.register('/t/Cut', () => server.forceShutdown(), same, same, 'unary');
  port = await new Promise((resolve) =>
    server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (_, bound) => resolve(bound)),
  );
});
afterEach(() => {
  for (const client of clients.splice(0)) client.close();
  server.forceShutdown();
});

function dial(options = {}, address = `127.0.0.1:${port}`) {
  const client = new Client(address, credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
    ...options,
  });
  clients.push(client);
  return client;
}
const call = (client, { path = '/t/Echo', encode = same, decode = same, request = Buffer.alloc(10) } = {}) =>
  new Promise((resolve) =>
    client.makeUnaryRequest(path, encode, decode, request, (error, response) =>
      resolve(error?.details ?? response),
    ),
  );

test.each(['packages/sdk/package.json', 'packages/node-red/package.json', 'package.json'])(
  '%s pins the version that is tested here',
  (file) => {
    const { version } = createRequire(import.meta.url)('@grpc/grpc-js/package.json');

    expect(JSON.parse(readFileSync(file, 'utf8')).dependencies['@grpc/grpc-js']).toBe(version);
  },
);

test.each(['pick_first', 'round_robin'])(
  'with %s, a call that found no server is known as never sent',
  async (policy) => {
    const options = { 'grpc.service_config': JSON.stringify({ loadBalancingConfig: [{ [policy]: {} }] }) };

    expect(await call(dial(options), { path: '/t/Cut' })).not.toMatch(NEVER_SENT);
    expect(await call(dial({ ...options, 'grpc.use_local_subchannel_pool': 1 }))).toMatch(NEVER_SENT);
  },
);

test('so is one whose name did not resolve', async () => {
  // Nothing is looked up: the test answers in the place of the name servers.
  const lookup = import.meta.jest.spyOn(dns.promises, 'lookup').mockRejectedValue(new Error('ENOTFOUND'));

  const details = await call(dial({ 'grpc.service_config_disable_resolution': 1 }, `localhost:${port}`));

  lookup.mockRestore();
  expect(details).toMatch(/^Name resolution failed/);
  expect(details).toMatch(NEVER_SENT);
});

test.each([
  ['a request that cannot be encoded', {}, { encode: broken }],
  ['a request that cannot be decoded', {}, { path: '/t/Unreadable' }],
  ['a response that cannot be encoded', {}, { path: '/t/Unwritable' }],
  ['a response that cannot be decoded', {}, { decode: broken }],
  ['a request that is too large', {}, { request: Buffer.alloc(101) }],
  ['a response that is too large', { 'grpc.max_receive_message_length': 1 }, {}],
])('%s is known as unfit', async (_, options, what) => {
  expect(await call(dial(options), what)).toMatch(UNFIT_MESSAGE);
});

test("a server's HTTP/2 servers are the ones that take its connections", async () => {
  const [http2, ...others] = http2ServersOf(server);
  const session = connect(`http://127.0.0.1:${port}`).on('error', () => undefined);

  await once(http2, 'session');

  session.destroy();
  expect([http2.address().port, others]).toEqual([port, []]);
});

test('a paused stream takes in one more message at most', async () => {
  let served;
  const pauseAtOnce = (stream) => {
    stopReadingAhead((served = stream));
    stream.on('data', () => stream.pause());
  };
  server.register('/t/Paused', pauseAtOnce, same, same, 'bidi');
  const client = dial();
  const stream = client.makeBidiStreamRequest('/t/Paused', same, same).on('error', () => undefined);
  for (let count = 0; count < 20; count++)
    await new Promise((resolve) => stream.write(Buffer.alloc(1), resolve));
  await call(client);

  await eventually(() => expect(served.isPaused()).toBe(true));
  expect(served.readableLength).toBeLessThanOrEqual(1);
});

test('certificates as text reach Node unchanged', async () => {
  const pems = { ca: 'the authority', cert: 'the certificate', key: 'the key' };
  const give = (listener) => process.nextTick(listener, certificateUpdate(pems));
  const provider = { addCaCertificateListener: give, addIdentityCertificateListener: give };
  let options;

  experimental
    .createCertificateProviderServerCredentials(provider, provider, true)
    ._addWatcher((given) => (options = given));

  await eventually(() => expect(options).toEqual({ ca: pems.ca, cert: [pems.cert], key: [pems.key] }));
});

test('reflection lists the services of bare descriptors', async () => {
  const file = create(FileDescriptorProtoSchema, {
    name: 'a.proto',
    package: 'some',
    service: [{ name: 'Service' }],
  });
  new ReflectionService(packageDefinitionOf([toBinary(FileDescriptorProtoSchema, file)])).addToServer(server);
  const stream = dial().makeBidiStreamRequest(
    '/grpc.reflection.v1.ServerReflection/ServerReflectionInfo',
    same,
    same,
  );

  // Field 7, `list_services`, is "*".
  const [answer] = await stream.end(Buffer.from('3a012a', 'hex')).toArray();

  expect(answer.toString()).toContain('some.Service');
});
