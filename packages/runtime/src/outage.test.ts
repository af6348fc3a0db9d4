import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import pg from 'pg';
import { asFault } from './fault.ts';

const kindOf = (call) => call.catch((error) => asFault(error).kind);

test.each([
  ['hangs up', (socket) => socket.destroy()],
  ['says nothing', (socket) => socket.resume()],
  ['is not there', undefined],
])('a store that %s is an outage', async (_, onConnection) => {
  const server = createServer(onConnection).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = { host: '127.0.0.1', port: server.address().port };
  if (!onConnection) server.close();
  const pool = new pg.Pool({ ...address, user: 'karma', connectionTimeoutMillis: 50 });
  const stores = [true, false].map((enableOfflineQueue) =>
    new Redis({ ...address, enableOfflineQueue, maxRetriesPerRequest: 0, commandTimeout: 50 }).on(
      'error',
      () => undefined,
    ),
  );

  const kinds = await Promise.all(
    [pool.query('SELECT'), ...stores.map((redis) => redis.get('a'))].map(kindOf),
  );

  for (const redis of stores) redis.disconnect();
  await pool.end();
  server.close();
  expect(kinds).toEqual(Array(3).fill('unavailable'));
});

const fromPostgres = (code, routine) => Object.assign(new Error('no'), { severity: 'ERROR', code, routine });

test.each([
  ['a bug', new TypeError('x is not a function'), 'internal'],
  ['a thrown string', 'no', 'internal'],
  ['a broken constraint', fromPostgres('23514', 'ExecConstraints'), 'internal'],
  ['a missing parameter', fromPostgres('08P01', 'exec_bind_message'), 'internal'],
  ['a wrong Redis command', new Error('WRONGTYPE Operation against a key'), 'internal'],
  ["a pooler's refusal", fromPostgres('08P01'), 'unavailable'],
  ['a Redis replica', new Error('READONLY You cannot write'), 'unavailable'],
  ['a wrapped outage', new Error('failed', { cause: fromPostgres('53300', 'InitProcess') }), 'unavailable'],
])('%s', (_, error, kind) => {
  expect(asFault(error).kind).toBe(kind);
});
