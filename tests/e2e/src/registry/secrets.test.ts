import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { eventually, mintToken, sharedStack } from '@karma-rpa/testkit';
import { Redis } from 'ioredis';
import { handshake } from '../connections/handshakes.ts';
import { REGISTRY_STACK } from './stacks.ts';

async function dumpPostgres(stack) {
  const tables = await stack.sql(
    `SELECT schemaname || '.' || tablename AS name FROM pg_tables
     WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  const everyRow = tables.map(({ name }) => `SELECT t::text FROM ${name} t`).join(' UNION ALL ');
  return JSON.stringify(await stack.sql(everyRow));
}

const shared = sharedStack(REGISTRY_STACK);

describe('secrets', () => {
  test('no secret reaches a log, a Postgres row or any Redis command', async () => {
    const { stack, workspace } = shared;
    const api = workspace.api();
    const redis = new Redis(stack.redisUrl);
    const monitor = await redis.monitor();
    stack.own({ close: () => [monitor, redis].forEach((each) => each.disconnect()) });
    let redisCommands = '';
    monitor.on('monitor', (_time, args) => (redisCommands += `${args.join(' ')}\n`));

    const { apiKey } = await api.ok('POST', '/keys', { name: 'Engine', permission: 'write' });
    const { id, registrationToken } = await workspace.register();
    const credentials = await api.ok('POST', `/clients/${id}/exchange`, { registrationToken });
    const { credential } = credentials;
    const tokens = [await mintToken(stack.url, credentials), await mintToken(stack.url, credentials)];
    await workspace.connect(credentials, { socket: { auth: { token: tokens[0] } } }).online;
    await api.ok('POST', '/jobs', { clientId: id, capability: 'echo', maxWaitSeconds: 30 });
    await eventually(() => expect(redisCommands).toContain('sightings'));
    // The paths on which something fails are the ones that log.
    await api.call('POST', `/clients/${id}/exchange`, { registrationToken });
    await api.call('POST', `/clients/${id}/connect-token`, `{"credential":"${credential}"`);
    await api.call('GET', `/clients/${apiKey}%`);
    for (const token of tokens) await handshake(stack, { token });
    const { enrolmentKey } = await api.ok('POST', '/enrolment-keys', { name: 'Image', maxUses: 1 });
    const nonce = crypto.randomUUID();
    const enrolled = await api.ok('POST', '/enrolments', { enrolmentKey, nonce, name: 'Clone' });
    const reissued = await api.ok('POST', `/clients/${id}/reissue`);
    await stack.sql('ALTER TABLE registry.clients RENAME TO clients_away');
    const failed = await api
      .call('POST', `/clients/${id}/exchange`, reissued)
      .finally(() => stack.sql('ALTER TABLE registry.clients_away RENAME TO clients'));
    expect(failed).toMatchObject({ status: 500, reason: 'internal_error' });

    const places = { logs: stack.logs(), postgres: await dumpPostgres(stack), redis: redisCommands };
    expect(places.logs).toContain('call failed');
    for (const text of [places.logs, places.postgres]) expect(text).toContain(id);
    const { clusterSecret, tokenSecret, postgresPassword, redisPassword } = stack.state;
    const known = [
      ...[workspace.apiKey, apiKey, registrationToken, reissued.registrationToken, credential, ...tokens],
      ...[enrolmentKey, nonce, enrolled.credential],
      ...[clusterSecret, tokenSecret, postgresPassword, redisPassword],
    ];
    for (const [place, text] of Object.entries(places)) {
      expect([place, known.filter((secret) => text.includes(secret.slice(-24)))]).toEqual([place, []]);
    }
  });

  test.each([
    ['gateways', 'KARMA_CLUSTER_SECRET', undefined],
    ['dispatchers', 'KARMA_CLUSTER_SECRET', undefined],
    ['registries', 'KARMA_CLUSTER_SECRET', 'hunter2'],
    ['registries', 'KARMA_TOKEN_SECRET', undefined],
  ])('%s do not start when %s is %s', async (role, variable, value) => {
    const { command, args, options } = shared.stack[role][0].program;

    const failure = await promisify(execFile)(command, args, {
      env: { ...options.env, [variable]: value },
      timeout: 60_000,
    }).catch((error) => error);

    expect(failure).toMatchObject({ code: 1, stderr: expect.stringContaining(`${variable}: `) });
    expect(failure.stdout + failure.stderr).not.toContain('hunter2');
  });
});
