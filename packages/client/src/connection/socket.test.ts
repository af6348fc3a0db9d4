import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { createRequire } from 'node:module';
import { SOCKET_PATH } from '@karma-rpa/protocol';
import { Server } from 'socket.io';
import { Manager } from 'socket.io-client';
import { openRoute } from './route.ts';
import { canOpen, createManager } from './socket.ts';

let http, io, route;
beforeEach(async () => {
  http = createServer((_request, response) => response.end());
  io = new Server(http, { path: SOCKET_PATH });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  route = openRoute({ url: `http://127.0.0.1:${http.address().port}` });
});
afterEach(async () => {
  route.agent.destroy();
  const closed = io.close();
  http.closeAllConnections();
  await closed;
});

const breakUpgrade = (manager) =>
  manager.on('open', () => manager.engine.on('upgrading', (probe) => queueMicrotask(() => probe.close())));

test('left to itself, the library stays paused after an upgrade that breaks off', async () => {
  const manager = breakUpgrade(new Manager(route.origin, { path: SOCKET_PATH, reconnection: false }));
  await new Promise((resolve) => manager.on('open', () => manager.engine.on('upgradeError', resolve)));
  const { engine } = manager;
  const states = [engine.readyState, engine.transport.readyState];
  engine.transport.close();

  expect(states).toEqual(['open', expect.stringMatching(/^paus(ing|ed)$/)]);
});

test('an upgrade that breaks off halfway ends the connection, and does not leave it deaf', async () => {
  const manager = breakUpgrade(createManager(route, ['polling', 'websocket'], 60_000));

  expect(await new Promise((resolve) => manager.on('close', resolve).open())).toBe('transport error');
});

test('a poll whose connection is cut ends the session, and does not leave it deaf', async () => {
  const manager = createManager(route, ['polling'], 60_000);
  // Like minting a token, this leaves a connection that a poll could reuse.
  const [answer] = await once(get(route.origin, { agent: route.agent }), 'response');
  await once(answer.resume(), 'end');
  const polled = new Promise((resolve) => http.on('request', ({ url }) => url.includes('sid=') && resolve()));
  const closed = new Promise((resolve) => manager.on('close', resolve).open());
  await polled;

  http.closeAllConnections();

  expect(await closed).toBe('transport error');
});

test('a transport can be tried without presenting a token', async () => {
  io.engine.opts.transports = ['polling'];

  expect([await canOpen(route, 'websocket', 60_000), await canOpen(route, 'polling', 60_000)]).toEqual([
    false,
    true,
  ]);
  expect(io.of('/').sockets.size).toBe(0);
});

test.each(['socket.io-client', 'engine.io-client', 'socket.io-parser'])(
  'whoever installs the client gets the %s that is tested here',
  (name) => {
    const require = createRequire(import.meta.url);
    const [home] = require.resolve(name).match(new RegExp(`.*node_modules/${name}/`));
    expect(require('../../package.json').dependencies[name]).toBe(require(`${home}package.json`).version);
  },
);
