import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Server } from 'socket.io';
import { io as connect } from 'socket.io-client';
import {
  filterIncoming,
  findSession,
  forgetFirstRequest,
  isUpgrade,
  limitPollSize,
  receiverOf,
  sendPacket,
  sessionIdOf,
} from './engine-io.ts';

let io, url, client;
beforeEach(async () => {
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  [io, url] = [new Server(http), `http://127.0.0.1:${http.address().port}`];
});
afterEach(async () => {
  client?.close();
  const closing = io.close();
  io.httpServer.closeAllConnections();
  await closing;
});

async function open(...transports) {
  client = connect(url, { transports, forceNew: true });
  const [[socket]] = await Promise.all([once(io, 'connection'), once(client, 'connect')]);
  return socket;
}

/** A session whose long polls the test makes itself. */
async function openPolling() {
  const path = `${url}/socket.io/?EIO=4&transport=polling`;
  const [[session], opened] = await Promise.all([once(io.engine, 'connection'), fetch(path)]);
  const { sid } = JSON.parse((await opened.text()).slice(1));
  const poll = async () => (await (await fetch(`${path}&sid=${sid}`)).text()).split('\x1e');
  return { session, sid, poll };
}

test('the versions that run are the ones that package.json pins', () => {
  const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
  const { dependencies } = read(new URL('../../../package.json', import.meta.url));
  let importer = import.meta.url;
  // Each of these loads the next.
  for (const name of ['socket.io', 'engine.io', 'ws']) {
    importer = createRequire(importer).resolve(name);
    const folder = name === 'ws' ? dirname(importer) : join(dirname(importer), '..');
    expect([name, read(join(folder, 'package.json')).version]).toEqual([name, dependencies[name]]);
  }
});

test('a session has the id that we generate, and is found by it', async () => {
  io.engine.generateId = () => 'gateway.session';

  const { session, sid } = await openPolling();

  expect([sid, sessionIdOf(session)]).toEqual(['gateway.session', 'gateway.session']);
  expect(findSession(io, sid)).toBe(session);
  expect(findSession(io, 'another')).toBeUndefined();
});

test.each(['polling', 'websocket'])('an extra ping is announced, and answered (%s)', async (transport) => {
  const { conn } = await open(transport);
  const seen = Promise.all(['packetCreate', 'packet', 'heartbeat'].map((event) => once(conn, event)));

  sendPacket(conn, 'ping');

  expect(await seen).toMatchObject([[{ type: 'ping' }], [{ type: 'pong' }], []]);
});

test('a noop ends a long poll', async () => {
  const { session, poll } = await openPolling();
  const polled = poll();

  sendPacket(session, 'noop');

  expect(await polled).toEqual(['6']);
});

test('the surplus of a long poll comes with the next, in order', async () => {
  const { session, poll } = await openPolling();
  limitPollSize(session);
  const texts = Array.from({ length: 20 }, (_, index) => String(index));

  for (const text of texts) session.send(text);

  const packets = texts.map((text) => `4${text}`);
  expect([await poll(), await poll()]).toEqual([packets.slice(0, 16), packets.slice(16)]);
});

test('a packet that we have read ourselves reaches its listener', async () => {
  const socket = await open('polling');
  const heard = once(socket, 'said');

  receiverOf(socket.conn)('42["said","hello"]');

  expect(await heard).toEqual(['hello']);
});

test('a session upgrades and works without its first request', async () => {
  io.use((socket, next) => next(forgetFirstRequest(socket)));
  const socket = await open('polling', 'websocket');
  if (!socket.conn.upgraded) await once(socket.conn, 'upgrade');
  socket.on('ask', (answer) => answer('yes'));

  expect([await client.emitWithAck('ask'), socket.request]).toEqual(['yes', undefined]);
});

test('a middleware can tell an upgrade, and the WebSocket library reads only what the filter forwards', async () => {
  const upgrades = [];
  let isDropping = false;
  const dropped = new EventTarget();
  class Filter {
    constructor(forward) {
      this.write = (bytes) => (isDropping ? dropped.dispatchEvent(new Event('bytes')) : forward(bytes));
    }
  }
  io.engine.use((request, response, next) => {
    upgrades.push(isUpgrade(response));
    if (isUpgrade(response)) filterIncoming(request.socket, Filter);
    next();
  });
  await openPolling();
  const heard = once(await open('websocket'), 'said');

  isDropping = true;
  // The client writes a frame's header and payload in one piece.
  client.emit('said', 'dropped');
  await once(dropped, 'bytes');
  isDropping = false;
  client.emit('said', 'forwarded');

  expect([upgrades, await heard]).toEqual([[false, true], ['forwarded']]);
});
