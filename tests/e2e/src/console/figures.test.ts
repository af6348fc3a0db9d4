import { Api, eventually, sharedStack } from '@karma-rpa/testkit';
import { examplesIn } from '../callers/doc-examples.ts';
import { TerminalUser } from '../callers/terminal-user.ts';
import { job, jobBecomes, RUNNING, TIMED_OUT } from '../jobs/scene.ts';
import { answering, transient } from '../queue/scene.ts';
import { CONSOLE_API_STACK } from './stacks.ts';

const shared = sharedStack(CONSOLE_API_STACK);

test('the figures have every attempt, late result and waiting job, for those who may see them', async () => {
  const { stack, workspace } = shared;
  const [api, caller] = [workspace.api(), workspace.caller()];
  const cost = { total: 0.1, billed: 1 };
  const [flaky, slow] = await Promise.all([
    workspace.machine({
      onJob: answering(({ attempt = 1 }) => ({ ...(attempt === 1 && transient()), attempt, cost })),
    }),
    workspace.machine(),
  ]);
  await api.ok('PATCH', `/clients/${flaky.clientId}`, { name: 'Flaky', labels: ['erp'] });
  const paused = await workspace.machine();
  await api.ok('PATCH', `/clients/${paused.clientId}`, { paused: true });
  await caller.dispatchJob(job(paused, 'echo', { queueSeconds: 600 }));
  const retried = caller.runJob({ pool: 'erp', capability: 'echo', queueSeconds: 600 });
  for (const order of ['PO-1', 'PO-22']) {
    const { jobId } = await caller.dispatchJob(job(slow, 'hold'));
    await slow.finish(jobId, { success: false, failure: 'business', error: `No order \u001b[2J ${order}` });
  }
  const { jobId } = await caller.dispatchJob(job(slow, 'hold', { maxWaitSeconds: 600 }));
  await jobBecomes(caller, jobId, { status: RUNNING });
  await stack.sql('UPDATE dispatch.jobs SET wait_deadline = now() WHERE id = $1', [jobId]);
  await jobBecomes(caller, jobId, { status: TIMED_OUT });
  await slow.finish(jobId, { cost });
  await retried;

  const figures = await eventually(async () => {
    const answer = await api.ok('GET', '/figures');
    expect(answer.totals).toMatchObject({
      jobs: 4,
      succeeded: 1,
      failed: 2,
      timedOut: 1,
      runs: 5,
      cost: { total: 0.3, billed: 3 },
    });
    return answer;
  });
  expect(figures).toMatchObject({
    capabilities: [
      { capability: 'hold', jobs: 3 },
      { capability: 'echo', jobs: 1, runs: 2 },
    ],
    pools: [
      { pool: null, jobs: 3 },
      { pool: 'erp', runs: 2, cost: { total: 0.2 } },
    ],
    busiest: [
      { clientId: slow.clientId, runs: 3 },
      { clientName: 'Flaky', runs: 2 },
    ],
    failing: [
      { clientName: 'Flaky', failedRuns: 1 },
      { clientId: slow.clientId, failedRuns: 1 },
    ],
    errors: [
      { jobs: 2, example: expect.stringMatching(/PO-22$/) },
      { reason: 'wait_timeout', example: expect.stringContaining('Max Wait') },
    ],
    queue: { queued: 1 },
  });
  expect(Math.max(...figures.series.map(({ peakQueued }) => peakQueued))).toBeGreaterThanOrEqual(1);

  const { apiKey } = await api.ok('POST', '/keys', {
    name: 'Narrow',
    permission: 'read',
    clientIds: [flaky.clientId],
  });
  expect(await new Api(stack.url, apiKey).ok('GET', '/figures')).toMatchObject({
    ...{ totals: { jobs: 1 }, busiest: [{ clientName: 'Flaky' }] },
    ...{ errors: [], queue: { queued: 0 } },
  });
  expect(await (await stack.workspace()).api().ok('GET', '/figures?period=30d')).toMatchObject({
    ...{ totals: { jobs: 0, cost: { total: 0 } }, capabilities: [], busiest: [] },
    ...{ errors: [], queue: { queued: 0 } },
  });

  const printed = await new TerminalUser(shared).shell(
    'karma-rpa overview --since 2h --capability hold --series',
  );
  expect(printed).toContain('3 ended: 0 succeeded, 2 failed, 1 timed out, 0 cancelled');
  expect(printed).toMatch(/^2 +hold +business_failure +No order \\u001b\[#$/m);
});

test('the manual’s commands run, also in a workspace without jobs', async () => {
  const printed = await new TerminalUser(shared).shell(examplesIn('docs/overview.md').overview);
  expect(printed.match(/^Jobs +0 ended/gm)).toHaveLength(2);
  expect(printed.match(/^\d{4}-\d\d-\d\d \d\d:00 +0 /gm)).toHaveLength(7);
});

test.each([
  'period=year',
  'timeZone=Berlin',
  'period=7d&since=2027-01-01T00:00:00Z',
  'since=2001-01-01T00:00:00Z',
])('the figures for %s are refused', async (query) => {
  expect(await shared.workspace.api().call('GET', `/figures?${query}`)).toMatchObject({
    status: 400,
    reason: 'invalid_request',
  });
});
