import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ENTRY } from '@karma-rpa/testkit';

const FAULT = [500, { success: false, error: 'It broke.', reason: 'internal_error', requestId: 'r-17' }];
const RUN = ['jobs', 'run', '--pool', 'erp', 'echo', '--idempotency-key', 'order-1'];

/** Runs a command against a server that gives these answers in turn. */
async function karma(args, ...answers) {
  const server = createServer((_request, response) => {
    const [status, body] = answers.shift();
    response.writeHead(status).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const target = ['--url', `http://127.0.0.1:${server.address().port}`, '--api-key', 'key'];
  return new Promise((resolve) =>
    execFile(process.execPath, [ENTRY, ...args, ...target], (error, stdout, stderr) =>
      resolve({ code: error?.code, stdout, stderr }),
    ),
  ).finally(() => server.close());
}

test('an internal error names its request, also when it leaves a job in doubt', async () => {
  const [listed, run] = await Promise.all([karma(['keys', 'list'], FAULT), karma([...RUN, '--json'], FAULT)]);

  expect(listed).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Request id +r-17$/m) });
  expect(run.code).toBe(3);
  expect(JSON.parse(run.stdout)).toMatchObject({
    requestId: 'r-17',
    mayHaveRun: true,
    idempotencyKey: 'order-1',
  });
});

test('after a lost attempt, neither a refusal nor a job that did not run clears the doubt', async () => {
  const lost = [502, 'Bad gateway'];
  const refusal = { success: false, error: 'Busy.', reason: 'concurrency_limit', mayHaveRun: false };
  const job = { jobId: 'j', status: 'failed', error: 'Closed.', reason: 'rejected', mayHaveRun: false };

  const runs = await Promise.all([
    karma(RUN, lost, [429, refusal]),
    karma(RUN, lost, [200, { success: true, data: job }]),
  ]);

  for (const run of runs)
    expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining('--idempotency-key order-1') });
});

test('an upload that is redirected is known not to have arrived', async () => {
  const args = ['batches', 'run', 'examples/month-end/orders.csv', '--pool', 'erp', '--capability', 'echo'];

  expect(await karma(args, [308, ''])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('redirect'),
  });
});
