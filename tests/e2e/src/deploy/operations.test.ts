import { readFileSync } from 'node:fs';
import { eventually, TestStack } from '@karma-rpa/testkit';
import { parse } from 'yaml';
import { metric } from '../scale/routes.ts';
import { expectJobToRun } from './machines.ts';

let stack, workspace, services, machine, succeeded, failed;
beforeAll(async () => {
  const env = { KARMA_PRUNE_INTERVAL_MS: '200', KARMA_AUDIT_RETENTION_DAYS: '30' };
  stack = await TestStack.start({ env, notifiers: 1 });
  services = [...stack.gateways, ...stack.dispatchers, ...stack.registries, ...stack.notifiers];
  workspace = await stack.workspace();
  const api = workspace.api();

  machine = await workspace.machine();
  succeeded = await expectJobToRun(api, machine);
  failed = await api.ok('POST', '/jobs', { clientId: machine.clientId, capability: 'hold' });
  await machine.finish(failed.jobId, { success: false, error: 'The ERP is closed.' });
  await api.ok('POST', `/clients/${(await workspace.enrol()).clientId}/revoke`);
});
afterAll(() => stack?.dispose());

const scrape = async ({ opsUrl }) => (await fetch(`${opsUrl}/metrics`)).text();

test('the ops ports count sockets, jobs by reason, dispatch latency, revocations and event-loop lag', async () => {
  const [gateway, dispatch, registry] = await Promise.all(services.map(scrape));

  expect(gateway).toContain('\nkarma_sockets 1\n');
  expect(dispatch).toContain('karma_jobs_ended_total{status="succeeded",reason=""} 1\n');
  expect(dispatch).toContain('karma_jobs_ended_total{status="failed",reason="capability_failed"} 1\n');
  expect(dispatch).toContain('karma_dispatch_latency_seconds_count 2\n');
  expect(registry).toContain('karma_revocations_total{reason="admin"} 1\n');
  for (const text of [gateway, dispatch, registry])
    expect(text).toMatch(/^nodejs_eventloop_lag_p99_seconds \d/m);
});

test('the public port serves no metrics', async () => {
  expect((await fetch(`${stack.url}/metrics`)).status).toBe(404);
});

test('every metric that an alert or the runbook names is served', async () => {
  const { groups } = parse(readFileSync('deploy/helm/karma-rpa/files/alerts.yaml', 'utf8'));
  const text = [...groups[0].rules.map(({ expr }) => expr), readFileSync('docs/runbook.md', 'utf8')].join(
    '\n',
  );
  const named = text.match(/\b(karma|nodejs|process)_\w+/g);

  const served = (await Promise.all(services.map(scrape))).join('').match(/(?<=^|^# TYPE )\w+/gm);

  expect(named.length).toBeGreaterThan(8);
  expect(served).toEqual(expect.arrayContaining(named));
});

test('every log line is JSON, names the job and client it is about, and holds no secret', async () => {
  const text = () => services.map(({ program }) => readFileSync(program.logFile, 'utf8')).join('');
  const { clientId, credential } = machine.credentials;

  await eventually(() => {
    const lines = text()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const line of lines)
      expect(Object.keys(line)).toEqual(expect.arrayContaining(['time', 'level', 'service', 'msg']));
    expect(lines).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ service: 'gateway', clientId }),
        expect.objectContaining({ jobId: succeeded.jobId, clientId, status: 'succeeded' }),
        expect.objectContaining({
          level: 'info',
          jobId: failed.jobId,
          clientId,
          reason: 'capability_failed',
        }),
      ]),
    );
  });
  for (const secret of [
    credential,
    workspace.apiKey,
    stack.state.clusterSecret,
    stack.state.postgresPassword,
  ]) {
    expect(text()).not.toContain(secret);
  }
});

test('audit records go once they are past retention, also more than a batch of them, and no sooner', async () => {
  const { id } = await stack.workspace();
  const insert = `INSERT INTO registry.audit_records (id, workspace_id, actor_type, actor_name, action, subject_id, details_json, created_at)
    SELECT gen_random_uuid(), workspace_id, actor_type, actor_name, $2, subject_id, details_json, now() - $3::interval
    FROM (SELECT * FROM registry.audit_records WHERE workspace_id = $1 LIMIT 1) model, generate_series(1, $4)
    RETURNING 1`;
  await stack.sql(insert, [id, 'test.young', '29 days', 3]);
  expect(await stack.sql(insert, [id, 'test.old', '31 days', 2500])).toHaveLength(2500);

  const left = `SELECT action, count(*)::int FROM registry.audit_records WHERE action LIKE 'test.%' GROUP BY action`;
  await eventually(async () => expect(await stack.sql(left)).toEqual([{ action: 'test.young', count: 3 }]));
});

test('a metric shows when Redis is away, and when it is back', async () => {
  const users = services.filter((service) => !stack.notifiers.includes(service));
  const down = () => Promise.all(users.map((service) => metric(service, 'karma_redis_connections_down')));

  await stack.redis.stop();
  await eventually(async () => expect(await down()).not.toContain(0));
  await stack.redis.start();
  await eventually(async () => expect(await down()).toEqual([0, 0, 0]));
});
