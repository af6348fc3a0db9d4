import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tool } from '@karma-rpa/testkit';
import { parse } from 'yaml';
import { CHART } from './chart.ts';
import { run, Sandbox } from './programs.ts';

const FILE = resolve(CHART, 'files/alerts.yaml');
const RISING = '0+10x20';

const HEALTHY = {
  'up{job="karma-rpa"}': '1+0x20',
  karma_held_reports: '3+0x20',
  'karma_jobs_ended_total{reason=""}': RISING,
  'karma_jobs_ended_total{reason="ack_timeout"}': '0+0x20',
  karma_dropped_results_total: '0+0x20',
  'karma_handshakes_total{outcome="invalid_token"}': RISING,
  'karma_revocations_total{reason="admin"}': RISING,
  'karma_dispatch_latency_seconds_bucket{le="1"}': RISING,
  'karma_dispatch_latency_seconds_bucket{le="5"}': RISING,
  'karma_dispatch_latency_seconds_bucket{le="+Inf"}': RISING,
  karma_redis_connections_down: '0+0x20',
  karma_lock_bypasses_total: '0+0x20',
  'nodejs_eventloop_lag_p99_seconds{job="karma-rpa"}': '0.1+0x20',
};
const TROUBLE = {
  KarmaReplicaDown: { 'up{job="karma-rpa"}': '0+0x20' },
  KarmaResultsNotStored: { 'karma_jobs_ended_total{reason=""}': '5+0x20' },
  KarmaResultsDropped: { karma_dropped_results_total: RISING },
  KarmaMachinesCannotConnect: { 'karma_handshakes_total{outcome="unavailable"}': RISING },
  KarmaDuplicateCredential: { 'karma_revocations_total{reason="duplicate_connection"}': RISING },
  KarmaJobsNotAccepted: { 'karma_jobs_ended_total{reason="ack_timeout"}': RISING },
  KarmaSlowDispatch: { 'karma_dispatch_latency_seconds_bucket{le="1"}': '0+0x20' },
  KarmaRedisAway: { karma_redis_connections_down: '2+0x20' },
  KarmaLockBypassed: { karma_lock_bypasses_total: RISING },
  KarmaEventLoopLag: { 'nodejs_eventloop_lag_p99_seconds{job="karma-rpa"}': '1+0x20' },
};

const scenario = (series, firing) => ({
  interval: '1m',
  input_series: Object.entries(series).map(([name, values]) => ({ series: name, values })),
  promql_expr_test: [
    {
      expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
      eval_time: '20m',
      exp_samples: firing.map((name) => ({ labels: `{alertname="${name}"}`, value: 1 })),
    },
  ],
});

test('each alert fires on its own trouble alone, and none on a busy, healthy system', async () => {
  const sandbox = new Sandbox();
  const tests = [
    scenario(HEALTHY, []),
    ...Object.entries(TROUBLE).map(([name, series]) => scenario({ ...HEALTHY, ...series }, [name])),
  ];
  const file = join(sandbox.dir, 'tests.json');
  writeFileSync(file, JSON.stringify({ rule_files: [FILE], tests }));

  const verdict = await run(tool('promtool'), ['test', 'rules', file]).finally(() => sandbox.close());

  expect(verdict).toContain('SUCCESS');
  expect(await run(tool('promtool'), ['check', 'rules', FILE])).toContain('SUCCESS');
  expect(parse(readFileSync(FILE, 'utf8')).groups[0].rules.map(({ alert }) => alert)).toEqual(
    Object.keys(TROUBLE),
  );
});
