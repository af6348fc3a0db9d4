import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, TestStack, tool } from '@karma-rpa/testkit';
import pg from 'pg';
import { job, reconnect } from '../jobs/scene.ts';
import { allSucceed, change, queueAll, waitsFor } from '../queue/scene.ts';
import { run } from './programs.ts';

let stack;
beforeAll(async () => (stack = await TestStack.start({ env: { KARMA_SILENCE_LIMIT_MS: '15000' } })));
afterAll(() => stack?.dispose());

test('a restore has the effects that the runbook lists', async () => {
  const workspace = await stack.workspace();
  const api = workspace.api();
  const [machine, revoked] = [
    await workspace.machine({ limits: { maxConcurrentJobs: 5 } }),
    await workspace.enrol(),
  ];
  const { clientId } = machine;
  const order = (idempotencyKey) =>
    api.ok('POST', '/jobs', { clientId, capability: 'echo', idempotencyKey, maxWaitSeconds: 60 });
  const dump = join(stack.options.dir, 'karma.dump');
  const postgres = (program, ...args) => run(tool(program), args);

  const before = await order('before');
  const open = await api.ok('POST', '/jobs', { clientId, capability: 'hold' });
  const waiting = await workspace.machine();
  const pause = (paused) => api.ok('PATCH', `/clients/${waiting.clientId}`, { paused });
  await pause(true);
  const [queued] = await queueAll(workspace, job(waiting, 'echo'), [1]);
  await postgres('pg_dump', '--format=custom', `--file=${dump}`, stack.databaseUrl);
  await pause(false);
  await allSucceed(workspace, [queued]);
  await machine.finish(open.jobId);
  const after = await order('after');
  await api.ok('POST', `/clients/${revoked.clientId}/revoke`);
  const newcomer = await workspace.enrol();

  const services = [...stack.gateways, ...stack.dispatchers, ...stack.registries];
  for (const service of services) await service.stop();
  await stack.sql('DROP SCHEMA registry, dispatch CASCADE');
  await postgres('pg_restore', '--single-transaction', '--no-owner', `--dbname=${stack.databaseUrl}`, dump);
  await Promise.all(services.map((service) => service.start()));
  const returned = workspace.connect(machine.credentials);
  await returned.online;

  expect((await order('before')).jobId).toBe(before.jobId);
  const repeated = await order('after');
  expect(repeated.jobId).not.toBe(after.jobId);
  await eventually(async () =>
    expect(await api.ok('GET', `/jobs/${open.jobId}`)).toMatchObject({
      status: 'timed_out',
      mayHaveRun: true,
    }),
  );
  expect(returned.offers.map(({ jobId }) => jobId)).toEqual([repeated.jobId]);
  const back = await reconnect(workspace, waiting);
  await pause(false);
  await allSucceed(workspace, await queueAll(workspace, job(waiting, 'echo'), [2]));
  expect(await waitsFor(workspace, queued, 'restored')).toMatchObject({ needsLook: true, mayHaveRun: true });
  expect(back.offers.map(({ input }) => input)).toEqual([2]);
  await workspace.connect(revoked).online;
  await expect(workspace.connect(newcomer).online).rejects.toThrow('invalid_token');
}, 300_000);

test('a failover to a standby that is behind holds the queue, under services that keep running', async () => {
  const workspace = await stack.workspace();
  const machine = await workspace.machine();
  const pause = (paused) => eventually(() => change(workspace, machine, { paused }));
  const [data, standby] = ['data', 'standby'].map((name) => join(stack.options.dir, 'postgres', name));
  await pause(true);
  const [queued] = await queueAll(workspace, job(machine, 'echo'), [1]);

  await stack.postgres.stop();
  await run('cp', ['-a', data, standby]);
  await stack.postgres.start();
  await pause(false);
  // A mere restart holds nothing.
  await allSucceed(workspace, [queued]);

  await stack.postgres.stop();
  rmSync(data, { recursive: true });
  renameSync(standby, data);
  writeFileSync(join(data, 'standby.signal'), '');
  await stack.postgres.start();
  await stack.sql('SELECT pg_promote()');
  await pause(false);

  await waitsFor(workspace, queued, 'restored');
  await pause(true);
  const fresh = await queueAll(workspace, job(machine, 'echo'), [2]);
  // The new timeline is the same one before and after its first checkpoint.
  await stack.sql('CHECKPOINT');
  await pause(false);
  await allSucceed(workspace, fresh);
  expect(machine.offers.map(({ input }) => input)).toEqual([1, 2]);
}, 300_000);

test("a role without special rights can read the database's identity", async () => {
  const [, , , { rows }] = await asOneSession(`
    CREATE ROLE plain; GRANT USAGE ON SCHEMA dispatch TO plain; SET ROLE plain;
    SELECT dispatch.database_identity() AS identity`);
  expect(rows[0].identity).toMatch(/^\d+\/\d+\/\d+\/\d+$/);
});

async function asOneSession(statements) {
  const client = new pg.Client(stack.databaseUrl);
  await client.connect();
  return client.query(statements).finally(() => client.end());
}
