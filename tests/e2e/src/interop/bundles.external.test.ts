// A caller that has only the contract: buf encodes the calls' messages, and grpcurl carries them.
import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { sharedStack, tool } from '@karma-rpa/testkit';

const PACKAGE = 'karma.dispatch.v1';
const PROTO = 'karma/dispatch/v1/dispatch.proto';
const shared = sharedStack();

function convert(type, from, to, input) {
  const formats = ['--from', `-#format=${from}`, '--to', `-#format=${to}`];
  return execFileSync(
    'node_modules/.bin/buf',
    ['convert', `proto/${PROTO}`, '--type', `${PACKAGE}.${type}`, ...formats],
    { input },
  );
}
const encode = (type, message) => convert(type, 'json', 'binpb', JSON.stringify(message)).toString('base64');
const decode = (type, base64) => JSON.parse(convert(type, 'binpb', 'json', Buffer.from(base64, 'base64')));

test('grpcurl sends bundles of two methods on one stream, and gets every answer', async () => {
  const { clientId } = await shared.workspace.machine({ limits: { maxConcurrentJobs: 2 } });
  const run = (inputJson) => encode('RunJobRequest', { clientId, capability: 'echo', inputJson });
  const bundles = [
    { method: 'RunJob', requests: [run('"a"'), run('"b"')] },
    { method: 'GetJob', requests: [encode('GetJobRequest', { jobId: randomUUID() })], requestIds: ['mine'] },
  ];

  const { stdout } = await promisify(execFile)(
    tool('grpcurl'),
    [
      ...['-plaintext', '-emit-defaults', '-import-path', 'proto', '-proto', PROTO],
      ...['-H', `authorization: Bearer ${shared.workspace.apiKey}`],
      ...['-d', bundles.map((bundle) => JSON.stringify(bundle)).join('\n')],
      ...[shared.stack.dispatchers[0].grpc, `${PACKAGE}.DispatchService/Bundle`],
    ],
    { env: {} },
  );

  const messages = stdout.split(/^(?=\{)/m).map((text) => JSON.parse(text));
  const answers = messages.flatMap((message) => message.answers).sort((a, b) => a.index - b.index);
  expect(answers).toMatchObject([
    { index: 0, code: 0 },
    { index: 1, code: 0 },
    { index: 2, code: 5, reason: 'job_not_found', requestId: 'mine' },
  ]);
  expect(answers.slice(0, 2).map(({ response }) => decode('RunJobResponse', response).job)).toMatchObject([
    { success: true, outputJson: '"a"' },
    { success: true, outputJson: '"b"' },
  ]);
});
