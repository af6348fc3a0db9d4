// Every way to end calls back, signed.
import { LIMITS } from '@karma-rpa/protocol';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { Webhook } from 'standardwebhooks';
import { batchCallingBack, QUICK_ALERTS, startReceiver } from './receiver.ts';

const shared = sharedStack({
  notifiers: 1,
  env: { ...QUICK_ALERTS, KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32' },
});
const api = () => shared.workspace.api();

/** The bodies, once there are that many. The secret is not asked for until then. */
async function verified({ requests }, count) {
  await eventually(() => expect(requests.length).toBe(count));
  const webhook = new Webhook((await api().ok('GET', '/callback-secret')).signingSecret);
  return requests.map(({ body, headers }) => webhook.verify(body, headers));
}

/** A machine with no free slot. */
async function busyMachine() {
  const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 1 } });
  await api().ok('POST', '/jobs', { clientId: machine.clientId, capability: 'hold' });
  return machine;
}

test('jobs that time out or are cancelled in the queue, or that their machine turns down, call back', async () => {
  const receiver = await startReceiver(shared.stack);
  const busy = await busyMachine();
  const unwilling = await shared.workspace.machine({ onJob: ({ ack }) => ack({ accepted: false }) });
  const submit = ({ clientId }, more) =>
    api().call('POST', '/jobs', { clientId, capability: 'echo', callbackUrl: receiver.url, ...more });

  await submit(busy, { reference: 'expired', queueSeconds: 1 });
  const { data } = await submit(busy, { reference: 'cancelled', queueSeconds: 600 });
  await api().ok('POST', `/jobs/${data.jobId}/cancel`);
  await submit(unwilling, { reference: 'turned down' });

  const told = (await verified(receiver, 3)).map(({ data }) => [
    data.reference,
    data.reason,
    data.mayHaveRun,
  ]);
  expect(told.sort()).toEqual([
    ['cancelled', 'cancelled', false],
    ['expired', 'queue_timeout', false],
    ['turned down', 'rejected', false],
  ]);
});

test("a batch's end is posted once, and its rows send nothing", async () => {
  const receiver = await startReceiver(shared.stack);
  const { id } = await batchCallingBack(shared, await shared.workspace.machine(), receiver.url);
  const path = `/batches/${id}/callbacks`;
  await eventually(async () =>
    expect((await api().ok('GET', path)).items).toMatchObject([
      { event: 'batch.ended', status: 'delivered' },
    ]),
  );

  expect(receiver.requests).toHaveLength(1);
  const [{ data }] = await verified(receiver, 1);
  expect(data).toMatchObject({ id, counts: { total: 1, succeeded: 1 } });
  expect(await api().ok('GET', `/batches/${id}`)).toMatchObject(data);
  expect((await (await shared.stack.workspace()).api().call('GET', path)).reason).toBe('batch_not_found');
});

test('a batch that ends again after a retry calls back again, under another id', async () => {
  const [receiver, machine] = [await startReceiver(shared.stack), await busyMachine()];
  const { id } = await batchCallingBack(shared, machine, receiver.url);
  await api().ok('POST', `/batches/${id}/cancel`);
  await receiver.request();
  machine.finish((await machine.offer()).jobId);
  await api().ok('POST', `/batches/${id}/retry`);

  expect(await verified(receiver, 2)).toMatchObject([
    { data: { id, counts: { cancelled: 1, succeeded: 0 } } },
    { data: { id, counts: { cancelled: 0, succeeded: 1 } } },
  ]);
  expect(receiver.alerts('batch.ended')).toHaveLength(2);
});

test('an output and a late one, both of the largest size, arrive whole', async () => {
  const [receiver, machine] = [await startReceiver(shared.stack), await shared.workspace.machine()];
  const [first, late] = ['é', 'ü'].map((letter) => letter.repeat(LIMITS.outputBytes / 2 - 1));
  const { jobId } = await api().ok('POST', '/jobs', {
    clientId: machine.clientId,
    capability: 'hold',
    callbackUrl: receiver.url,
  });
  for (const output of [first, late])
    await machine.socket.emitWithAck('rpa:job:result', { jobId, success: true, output });

  const { data } = (await verified(receiver, 2)).find(({ type }) => type === 'job.late_result');
  expect([data.output === first, data.lateResult.output === late]).toEqual([true, true]);
});
