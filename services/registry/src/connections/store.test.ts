import { randomUUID } from 'node:crypto';
import { createLogger } from '@karma-rpa/runtime';
import { openDatabase } from '@karma-rpa/runtime/postgres';
import { freshDatabase } from '@karma-rpa/testkit';
import { schema } from '../db/schema.ts';
import { readLock, recordClosed, renewLease, spendToken, takeOver } from './store.ts';

const GATEWAY = { id: 'gateway', grpcAddress: '', httpAddress: '', connections: 0, draining: false };

const { sql, close } = await openDatabase(await freshDatabase(), schema, 4, createLogger('test', 'error'));
afterAll(close);

let clientId, credentialId;
beforeEach(async () => {
  [clientId, credentialId] = [randomUUID(), randomUUID()];
  await sql(
    `WITH workspace AS (INSERT INTO registry.workspaces VALUES (gen_random_uuid(), 'Test', 'blocked', 1, 1) RETURNING id)
     INSERT INTO registry.clients (id, workspace_id, name, status, credential_id, credential_hash)
     SELECT $1, id, 'Desk', 'active', $2, '' FROM workspace`,
    [clientId, credentialId],
  );
});

async function connect({ connectionId = randomUUID(), jti = randomUUID() } = {}) {
  const claims = { sub: clientId, credentialId, jti, exp: Date.now() / 1000 + 3600 };
  const request = { connectionId, gatewayId: GATEWAY.id, address: '', waitedMs: 0 };
  return { id: connectionId, fence: await spendToken(sql, claims, request) };
}

const disconnect = (connectionId) =>
  recordClosed(
    sql,
    { gatewayId: GATEWAY.id, connections: [{ last: { connectionId, agoMs: 0 }, moving: false }] },
    0,
  );

test('of handshakes that come together, one takes a free lock', async () => {
  const all = await Promise.all([connect(), connect(), connect(), connect()]);

  expect(all.flatMap(({ fence }) => fence ?? [])).toEqual([1]);
});

test('a token opens one connection, even after that has closed', async () => {
  const jti = randomUUID();
  await disconnect((await connect({ jti })).id);

  const replay = await connect({ jti });

  expect([replay.fence, (await readLock(sql, clientId, replay.id)).contender]).toEqual([
    undefined,
    undefined,
  ]);
  expect((await connect()).fence).toBe(2);
});

test('of contenders that saw the same holder, one takes over, and the order to close stands until it is obeyed', async () => {
  const [holder, ...contenders] = [await connect(), await connect(), await connect()];
  const seen = await readLock(sql, clientId, contenders[0].id);

  const taken = await Promise.all(contenders.map(({ id }) => takeOver(sql, clientId, id, seen)));

  expect(taken.toSorted()).toEqual([false, true]);
  expect((await renewLease(sql, GATEWAY)).closeOrders).toEqual([
    { connectionId: holder.id, reason: 'superseded' },
  ]);
  await disconnect(holder.id);
  expect((await renewLease(sql, GATEWAY)).closeOrders).toEqual([]);
  // The slow close has freed nothing of its successor's.
  expect((await connect()).fence).toBeUndefined();
});

test('a close that overtakes its own handshake leaves the lock free', async () => {
  const connectionId = randomUUID();
  await disconnect(connectionId);

  expect((await connect({ connectionId })).fence).toBeUndefined();
  expect((await connect()).fence).toBe(1);
});
