import { once } from 'node:events';
import { createServer } from 'node:net';
import { createLogger, Fault } from '@karma-rpa/runtime';
import { Lines } from './lines.ts';
import { Peer } from './peer.ts';
import { Security } from './security.ts';
import { RpcServer } from './server.ts';

const [toBytes, toText] = [(text) => Buffer.from(text), (bytes) => bytes.toString()];
const METHOD = {
  path: '/test.Service/Shout',
  ...{ requestSerialize: toBytes, responseSerialize: toBytes },
  ...{ requestDeserialize: toText, responseDeserialize: toText },
};
const PATIENT_MS = 60_000;

let server, peer, lines, opened, answerLate;
beforeEach(async () => {
  const free = createServer().listen(0, '127.0.0.1');
  await once(free, 'listening');
  const { port } = free.address();
  await once(free.close(), 'close');

  const security = new Security('test', { clusterSecret: ['s'.repeat(64)] });
  server = new RpcServer(security, createLogger('test', 'silent'));
  const late = new Promise((resolve) => (answerLate = resolve));
  server.addInternalLine(METHOD, async (text) => {
    if (text === 'bad') throw new Fault('invalid', 'bad_word', 'Not that.');
    if (text === 'slow') await late;
    return text.toUpperCase();
  });
  await server.listen('127.0.0.1', port);
  peer = new Peer(`127.0.0.1:${port}`, security);
  opened = [];
  lines = new Lines(async () => opened[opened.push(await peer.stream(METHOD)) - 1]);
});
afterEach(async () => {
  answerLate();
  peer.close();
  await server.drain();
});

test('calls share streams, and each gets its own answer', async () => {
  const words = Array.from({ length: 100 }, (_, index) => `word ${index}`);
  const inTurn = async (prefix) => {
    for (const word of words)
      expect(await lines.call(prefix + word, PATIENT_MS)).toBe((prefix + word).toUpperCase());
  };

  await Promise.all(['a', 'b'].map(inTurn));

  expect(opened.length).toBeLessThan(words.length);
});

test('a fault reaches its caller, and the next call works', async () => {
  await expect(lines.call('bad', PATIENT_MS)).rejects.toMatchObject({ kind: 'invalid', reason: 'bad_word' });

  expect(await lines.call('next', PATIENT_MS)).toBe('NEXT');
});

test("an overdue answer is never taken for the next call's", async () => {
  await lines.call('first', PATIENT_MS);
  await expect(lines.call('slow', 50)).rejects.toMatchObject({ kind: 'unavailable' });

  const next = lines.call('next', PATIENT_MS);
  answerLate();

  expect(await next).toBe('NEXT');
});

test('a stream that nobody uses ends', async () => {
  await lines.call('first', PATIENT_MS);
  await new Promise((resolve) => opened[0].on('status', resolve));

  expect(await lines.call('next', PATIENT_MS)).toBe('NEXT');
  expect(opened).toHaveLength(2);
});
