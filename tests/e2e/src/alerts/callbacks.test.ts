import { Api, eventually, sharedStack } from '@karma-rpa/testkit';
import { Webhook } from 'standardwebhooks';
import { QUICK_ALERTS, startReceiver } from './receiver.ts';

const shared = sharedStack({
  notifiers: 1,
  env: { ...QUICK_ALERTS, KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32' },
});

const api = () => shared.workspace.api();
const run = ({ clientId }, callbackUrl, more) =>
  shared.workspace.caller().runJob({ clientId, capability: 'echo', callbackUrl, ...more });
const become = (jobId, expected) =>
  eventually(async () =>
    expect((await api().ok('GET', `/jobs/${jobId}/callbacks`)).items).toMatchObject(expected),
  );
const verify = ({ signingSecret }, { body, headers }) => new Webhook(signingSecret).verify(body, headers);

test('an outcome and a late result are posted as REST shows them, signed, and retried under one id', async () => {
  const machine = await shared.workspace.machine();
  const receiver = await startReceiver(shared.stack, (response, count) =>
    response.writeHead(count === 1 ? 503 : 204).end(),
  );
  const more = { capability: 'hold', maxWaitSeconds: 1, reference: 'PO-4711', idempotencyKey: 'order-1' };
  const { jobId } = await run(machine, receiver.url, more);
  await become(jobId, [{ event: 'job.ended', status: 'delivered', attempts: 2, lastError: null }]);
  const [first, second] = receiver.requests;
  expect(first.headers['webhook-id']).toBe(second.headers['webhook-id']);
  expect(verify(await api().ok('GET', '/callback-secret'), second)).toMatchObject({
    type: 'job.ended',
    workspaceId: shared.workspace.id,
    data: {
      jobId,
      reference: 'PO-4711',
      idempotencyKey: 'order-1',
      status: 'timed_out',
      mayHaveRun: true,
      lateResult: null,
    },
  });

  const result = `{"jobId":"${jobId}","success":true,"output":{"order":1234567890123456789,"sum":1.10}}`;
  machine.socket.io.engine.send(`2["rpa:job:result",${result}]`);
  const { body, json } = await receiver.request(2);
  expect(body).toContain('"output":{"order":1234567890123456789,"sum":1.10}');
  const { idempotencyKey, ...job } = json.data;
  expect(json.type).toBe('job.late_result');
  expect(await api().ok('GET', `/jobs/${jobId}`)).toMatchObject(job);
});

test('a callback that is refused says why, and can be sent again with a rotated secret', async () => {
  const machine = await shared.workspace.machine();
  const receiver = await startReceiver(shared.stack, (response, count) =>
    response.writeHead(count < 3 ? 410 : 200).end(),
  );
  const { jobId } = await run(machine, receiver.url);
  await become(jobId, [{ status: 'failed', attempts: 1, lastError: 'The receiver answered 410.' }]);
  const resend = async (status) => {
    expect(await api().ok('POST', `/jobs/${jobId}/callbacks/resend`)).toEqual({ resent: 1 });
    await become(jobId, [{ status }]);
    return receiver.requests.at(-1);
  };

  const old = await api().ok('GET', '/callback-secret');
  // The first answer is lost, and the call is repeated.
  await api().ok('POST', '/callback-secret/rotate');
  const next = await api().ok('POST', '/callback-secret/rotate');
  const both = await resend('failed');
  for (const secret of [old, next]) expect(verify(secret, both).data.jobId).toBe(jobId);

  const last = await api().ok('POST', '/callback-secret/rotate', { overlapSeconds: 0 });
  const one = await resend('delivered');
  expect(verify(last, one).data.jobId).toBe(jobId);
  const strangers = await (await shared.stack.workspace()).api().ok('GET', '/callback-secret');
  for (const secret of [old, next, strangers]) expect(() => verify(secret, one)).toThrow();
  expect(await api().ok('POST', `/jobs/${jobId}/callbacks/resend`)).toEqual({ resent: 0 });
});

test('a loopback address that the operator has not allowed is not called', async () => {
  const receiver = await startReceiver(shared.stack, undefined, '127.0.0.2');
  const { jobId } = await run(await shared.workspace.machine(), receiver.url);
  await become(jobId, [
    { status: 'failed', lastError: expect.stringContaining('KARMA_ALLOWED_PRIVATE_RANGES') },
  ]);
  expect(receiver.requests).toEqual([]);
});

test('only those who may see a job see its callbacks, and only an admin the secret', async () => {
  const [machine, other] = [await shared.workspace.machine(), await shared.workspace.register()];
  const { jobId } = await run(machine, (await startReceiver(shared.stack)).url);
  const statusesFor = async ({ apiKey }) => {
    const caller = new Api(shared.stack.url, apiKey);
    const routes = [
      ['GET', `/jobs/${jobId}/callbacks`],
      ['POST', `/jobs/${jobId}/callbacks/resend`],
      ['GET', '/callback-secret'],
      ['POST', '/callback-secret/rotate'],
    ];
    return Promise.all(routes.map(async (route) => (await caller.call(...route)).status));
  };
  const key = (permission, more) => api().ok('POST', '/keys', { name: 'Key', permission, ...more });

  expect(await statusesFor(await key('read'))).toEqual([200, 403, 403, 403]);
  expect(await statusesFor(await key('write'))).toEqual([200, 200, 403, 403]);
  expect(await statusesFor(await key('write', { clientIds: [other.id] }))).toEqual([404, 404, 403, 403]);
  expect(await statusesFor(await shared.stack.workspace())).toEqual([404, 404, 200, 200]);
  await api().ok('GET', '/callback-secret');
  expect((await api().ok('GET', '/audit')).items[0].action).toBe('callback_secret.revealed');
});
