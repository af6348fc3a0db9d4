import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { sharedStack, tool } from '@karma-rpa/testkit';

const SERVICE = 'karma.dispatch.v1.DispatchService';
const shared = sharedStack();

async function grpcurl(options, ...command) {
  const args = ['-plaintext', ...options, shared.stack.dispatchers[0].grpc, ...command];
  return (await promisify(execFile)(tool('grpcurl'), args, { env: {} })).stdout;
}

test('grpcurl lists and describes the service by reflection', async () => {
  expect((await grpcurl([], 'list')).trim().split('\n')).toEqual(['grpc.health.v1.Health', SERVICE]);

  const description = await grpcurl([], 'describe', SERVICE);
  for (const method of ['RunJob', 'DispatchJob', 'GetJob', 'WaitJob', 'ListJobs']) {
    expect(description).toContain(`rpc ${method} (`);
  }
  expect(await grpcurl([], 'describe', 'karma.dispatch.v1.Job')).toContain('bool may_have_run');
});

test('grpcurl runs a job by reflection, and needs the API key to', async () => {
  const { clientId } = await shared.workspace.machine();
  const data = [
    '-d',
    JSON.stringify({ client_id: clientId, capability: 'echo', input_json: '{"sku":"A-1"}' }),
  ];

  const answer = await grpcurl(
    [...data, '-H', `authorization: Bearer ${shared.workspace.apiKey}`],
    `${SERVICE}/RunJob`,
  );

  expect(JSON.parse(answer).job).toMatchObject({
    status: 'JOB_STATUS_SUCCEEDED',
    success: true,
    outputJson: '{"sku":"A-1"}',
  });
  await expect(grpcurl(data, `${SERVICE}/RunJob`)).rejects.toThrow('Code: Unauthenticated');
});

test.each(['', SERVICE])('grpcurl checks the health of "%s" by reflection', async (service) => {
  const answer = await grpcurl(['-d', JSON.stringify({ service })], 'grpc.health.v1.Health/Check');
  expect(JSON.parse(answer)).toEqual({ status: 'SERVING' });
});
