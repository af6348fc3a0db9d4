import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Client, credentials, Metadata, Server, ServerCredentials, status } from '@grpc/grpc-js';
import { createLogger, Fault } from '@karma-rpa/runtime';
import { eventually, reservePorts } from '@karma-rpa/testkit';
import { CALLER_LIMIT, MAX_CALLER_BYTES, STREAM_LIMIT } from './bundle-server.ts';
import { BundleRequest, DispatchServiceService } from './gen/karma/dispatch/v1/dispatch.ts';
import { Peer } from './peer.ts';
import { Security } from './security.ts';
import { RpcServer } from './server.ts';

const MIB = 1024 * 1024;
const LARGE = Buffer.alloc(MIB);
const toBytes = (value) => (typeof value === 'string' ? Buffer.from(value) : value);
const toText = (bytes) => bytes.toString();
const SERVICE = {
  shout: {
    path: '/test.Service/Shout',
    ...{ requestSerialize: toBytes, responseSerialize: toBytes },
    ...{ requestDeserialize: toText, responseDeserialize: toText },
  },
};
const BUNDLE = { ...DispatchServiceService.bundle, path: '/test.Service/Bundle' };
const BUNDLED = { bundled: true, timeoutMs: 60_000 };
const KEPT = { ...BUNDLED, keepStream: true };

const security = new Security('test', { clusterSecret: ['s'.repeat(64)] });
let ports, address, server, peer, client, shout, calls, lines, release;

beforeEach(async () => {
  [calls, lines] = [[], []];
  const released = new Promise((resolve) => (release = resolve));
  server = new RpcServer(
    security,
    createLogger('test', 'info', { write: (line) => lines.push(JSON.parse(line)) }),
  );
  server.addPublic(SERVICE, {
    async shout(text, call) {
      calls.push(call);
      if (text === 'bad') throw new Fault('invalid', 'bad_word', 'Not that.');
      if (text === 'bug') throw new TypeError('a bug');
      if (text === 'large') return LARGE;
      if (!text.startsWith('slow')) return text.toUpperCase();
      await released;
      return 'LATE';
    },
  });
  ports = await reservePorts();
  address = `127.0.0.1:${ports.port}`;
  await server.listen('127.0.0.1', ports.port);
  peer = new Peer(address, security);
  // Limits are for one connection, and a Peer replaces its own now and then.
  client = new Client(address, credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 });
  ({ shout } = peer.calls(SERVICE));
});

const opened = [];
afterEach(() => {
  release();
  for (const stream of opened.splice(0)) stream.cancel();
  peer.close();
  client.close();
  void server.drain();
  ports.close();
});

/** A stream of bundles that nobody reads yet. */
function open(headers = {}) {
  const { path, requestSerialize, responseDeserialize } = BUNDLE;
  const metadata = Metadata.fromHttp2Headers(headers);
  const stream = client.makeBidiStreamRequest(path, requestSerialize, responseDeserialize, metadata);
  opened.push(stream.on('error', () => undefined));
  // Until its first read, grpc-js takes in all that comes.
  stream.read(0);
  return stream;
}
const bundleOf = (count, text) =>
  BundleRequest.create({ method: 'Shout', requests: Array(count).fill(Buffer.from(text)) });
const answersOf = async (stream) => (await stream.toArray()).flatMap(({ answers }) => answers);
const streamsUsed = () => new Set(calls.map(({ metadata }) => metadata)).size;

/** How many calls have started, once round trips on the same connection start no more. */
async function started(atLeast) {
  await eventually(() => expect(calls.length).toBeGreaterThanOrEqual(atLeast));
  for (let quiet = 0; quiet < 20; quiet++) {
    const before = calls.length;
    await expect(answersOf(open().end())).resolves.toEqual([]);
    if (calls.length > before) quiet = 0;
  }
  return calls.length;
}

describe('a request id', () => {
  const failure = (text, options) => shout(text, options).catch((fault) => fault);

  test.each([[{}], [BUNDLED], [KEPT]])(
    'reaches the log line of its own call and no other: %j',
    async (options) => {
      await Promise.all(
        ['first', undefined, 'third'].map((requestId) => failure('bug', { ...options, requestId })),
      );

      expect(
        lines.map(({ requestId }) => requestId).sort((a, b) => a.length - b.length || a.localeCompare(b)),
      ).toEqual(['first', 'third', expect.stringMatching(/^[\da-f-]{36}$/)]);
    },
  );

  test.each([
    ['order-17:a.b_c', /^order-17:a\.b_c$/],
    ['two "words"', /^[\da-f-]{36}$/],
    ['x'.repeat(65), /^[\da-f-]{36}$/],
  ])('%s comes back with an error only if it is safe', async (supplied, expected) => {
    const metadata = Metadata.fromHttp2Headers({ 'x-request-id': supplied });
    const error = await new Promise((resolve) =>
      client.makeUnaryRequest(SERVICE.shout.path, toBytes, toText, 'bug', metadata, resolve),
    );
    const [answer] = await answersOf(open().end({ ...bundleOf(1, 'bug'), requestIds: [supplied] }));

    const returned = [error.metadata.get('x-request-id')[0], answer.requestId];
    expect(returned).toEqual(Array(2).fill(expect.stringMatching(expected)));
    expect(lines.map(({ requestId }) => requestId)).toEqual(returned);
  });
});

describe('a kept stream', () => {
  test('is shared by calls, and each gets its own answer', async () => {
    const words = Array.from({ length: 100 }, (_, index) => `word ${index}`);
    const inTurn = async (prefix) => {
      for (const word of words) expect(await shout(prefix + word, KEPT)).toBe((prefix + word).toUpperCase());
    };

    await Promise.all(['a', 'b'].map(inTurn));

    expect(streamsUsed()).toBeLessThan(words.length);
  });

  test('brings a fault to its caller, and the next call works', async () => {
    await expect(shout('bad', KEPT)).rejects.toMatchObject({ kind: 'invalid', reason: 'bad_word' });

    expect(await shout('next', KEPT)).toBe('NEXT');
  });

  test("never has an overdue answer taken for the next call's", async () => {
    const hasty = { ...KEPT, timeoutMs: 200 };
    await expect(shout('slow', hasty)).rejects.toMatchObject({ kind: 'unavailable' });

    const next = eventually(() => shout('next', hasty));
    release();

    expect(await next).toBe('NEXT');
  });

  test('ends when nobody uses it', async () => {
    await shout('first', KEPT);
    await eventually(() => expect(calls[0].cancelled).toBe(true));

    expect(await shout('next', KEPT)).toBe('NEXT');
    expect(streamsUsed()).toBe(2);
  });
});

describe('a stream of bundles', () => {
  test('numbers its calls throughout, and answers the earlier ones before it refuses a bundle', async () => {
    const stream = open();
    const answers = [];
    stream.on('data', (message) => answers.push(...message.answers));
    for (const bundle of [bundleOf(1, 'slow'), bundleOf(2, 'a'), bundleOf(0, ''), bundleOf(1, 'b')])
      stream.write(bundle);
    await eventually(() => expect(answers).toHaveLength(2));
    release();

    expect(await once(stream, 'error')).toMatchObject([{ code: status.INVALID_ARGUMENT }]);
    expect(answers.map(({ index, response }) => `${index} ${response}`)).toEqual(['1 A', '2 A', '0 LATE']);
  });

  test.each([
    ['calls', bundleOf(256, 'slow'), STREAM_LIMIT.calls],
    ['bytes', bundleOf(1, 'slow'.padEnd(MIB)), STREAM_LIMIT.bytes / MIB],
  ])('holds back a flood of %s, and loses none of it', async (_, bundle, limit) => {
    const stream = open();
    for (let count = 0; count < 20; count++) stream.write(bundle);

    expect(await started(limit)).toBe(limit);
    release();
    expect(await answersOf(stream.end())).toHaveLength(20 * bundle.requests.length);
  });

  test('leaves a flood with its sender', async () => {
    const stream = open();
    for (let count = 0; count < 30; count++) stream.write(bundleOf(1, 'slow'.padEnd(MIB)));
    await started(8);

    // Beyond the limit: one message read ahead, and HTTP/2's window.
    expect(stream.writableLength).toBeGreaterThanOrEqual(30 - 8 - 5);
  });

  test('starts no more calls for a caller that does not read', async () => {
    const stream = open();
    // The caller's own library takes in 16 messages and a window.
    for (let count = 0; count < 60; count++) {
      stream.write(bundleOf(1, 'large'));
      await nextTurn();
      await answersOf(open().end());
    }

    expect(await started(8)).toBeLessThan(40);
    expect(await answersOf(stream.end())).toHaveLength(60);
  });

  test('takes no further bundle during a drain', async () => {
    const stream = open();
    stream.write(bundleOf(1, 'a'));
    await once(stream, 'data');

    void server.drain();
    stream.write(bundleOf(1, 'b'));

    expect(await once(stream, 'error')).toMatchObject([{ code: status.UNAVAILABLE }]);
    expect(calls).toHaveLength(1);
  });

  test('tells its calls when it is cancelled', async () => {
    const stream = open();
    stream.write(bundleOf(2, 'slow'));
    await eventually(() => expect(calls).toHaveLength(2));
    const told = calls.map((call) => new Promise((resolve) => call.once('cancelled', resolve)));

    stream.cancel();

    await Promise.all(told);
    expect(calls.map(({ cancelled }) => cancelled)).toEqual([true, true]);
  });
});

describe('a caller with many streams', () => {
  const ask = (headers) => answersOf(open(headers).end(bundleOf(1, 'a')));
  const isRefused = () => expect(ask()).rejects.toThrow(/UNAVAILABLE.*overloaded/);

  test('is refused at its limit of calls, also after it has cancelled them, and no other key is', async () => {
    for (let count = 0; count < CALLER_LIMIT.calls; count += 256) open().end(bundleOf(256, 'slow'));
    await eventually(() => expect(calls.length).toBe(CALLER_LIMIT.calls));
    for (const stream of opened.splice(0)) stream.cancel();

    await isRefused();
    expect(await ask({ authorization: 'Bearer another' })).toHaveLength(1);
    release();
    expect(await eventually(ask)).toHaveLength(1);
  });

  test('is refused while it leaves answers unread, and loses those beyond the limit', async () => {
    const [read, abandoned] = [open(), open()];
    abandoned.end(bundleOf(120, 'large'));
    await eventually(() => expect(calls.length).toBe(120));
    read.end(bundleOf(256, 'large'));
    await eventually(() => expect(calls.length).toBe(376));
    await isRefused();

    const codes = [];
    for await (const { answers } of read) codes.push(...answers.map(({ code }) => code));
    expect(codes).toHaveLength(256);
    expect(new Set(codes)).toEqual(new Set([status.OK, status.UNAVAILABLE]));
    expect(codes.filter((code) => code === status.OK).length).toBeLessThan(MAX_CALLER_BYTES / MIB - 90);

    abandoned.cancel();
    await eventually(() => expect(server.bundles.callers.size).toBe(0));
  });
});

describe('beside version 0.1.0', () => {
  test('a method answers requests that follow each other on its own stream, and a plain call too', async () => {
    server.acceptRepeatedRequests(SERVICE.shout);
    const stream = await peer.stream(SERVICE.shout);
    opened.push(stream.on('error', () => undefined));

    for (const word of ['a', 'b']) {
      stream.write(word);
      expect(await once(stream, 'data')).toEqual([word.toUpperCase()]);
    }
    expect(await shout('c')).toBe('C');
  });

  test('a kept stream is refused at once by a server that takes one bundle for each stream', async () => {
    const old = new Server();
    old.register(
      BUNDLE.path,
      (stream) => stream.end(),
      BUNDLE.responseSerialize,
      BUNDLE.requestDeserialize,
      'serverStream',
    );
    const port = await new Promise((resolve) =>
      old.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (_, bound) => resolve(bound)),
    );
    const caller = new Peer(`127.0.0.1:${port}`, security);

    const fault = await caller
      .calls(SERVICE)
      .shout('a', KEPT)
      .catch((error) => error);

    caller.close();
    old.forceShutdown();
    expect(fault).toMatchObject({ kind: 'unavailable', cause: { code: status.UNIMPLEMENTED } });
  });
});
