import { eventually, sharedStack } from '@karma-rpa/testkit';
import { QUICK_ALERTS, startReceiver } from '../alerts/receiver.ts';
import { PATIENT } from '../jobs/scene.ts';
import { scheduleOf, ticksBecome } from './scene.ts';

const shared = sharedStack({
  dispatchers: 2,
  notifiers: 2,
  env: {
    ...PATIENT,
    ...QUICK_ALERTS,
    KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32',
    // A receiver that hangs is never timed out here, so nothing that waited behind it would arrive.
    KARMA_DELIVERY_TIMEOUT_MS: '600000',
  },
});

test('with two notifiers, a receiver that hangs holds up nobody else, and gets the rest of its own once it answers', async () => {
  const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 100 } });
  const run = (callbackUrl) =>
    shared.workspace.caller().runJob({ clientId: machine.clientId, capability: 'echo', callbackUrl });
  let hanging = [];
  const receiver = await startReceiver(shared.stack, (response) =>
    hanging && response.req.url.endsWith('/slow') ? hanging.push(response) : response.end(),
  );
  await Promise.all(Array.from({ length: 70 }, () => run(`${receiver.url}/slow`)));
  const { jobId } = await run(`${receiver.url}/quick`);
  await eventually(() => expect(receiver.alerts('job.ended').map(({ data }) => data.jobId)).toContain(jobId));
  await eventually(() => expect(hanging).toHaveLength(20));

  for (const response of hanging) response.end();
  hanging = undefined;
  await eventually(() => expect(receiver.alerts('job.ended')).toHaveLength(71));
  expect(receiver.requests).toHaveLength(71);
});

test('ticks that pass while dispatch is down make one job, whose callback waits for the notifiers', async () => {
  const { stack, workspace } = shared;
  const [api, machine, receiver] = [workspace.api(), await workspace.machine(), await startReceiver(stack)];
  // It last ticked ten minutes ago, so no tick comes by itself.
  const cron = `${(new Date().getUTCMinutes() + 50) % 60} * * * *`;
  const { id } = await api.ok('POST', '/schedules', scheduleOf(machine, { cron, callbackUrl: receiver.url }));

  await Promise.all([...stack.dispatchers, ...stack.notifiers].map((replica) => replica.stop('SIGKILL')));
  await stack.sql(
    `UPDATE dispatch.schedules SET next_tick_at = next_tick_at - interval '4 hours' WHERE id = $1`,
    [id],
  );
  await Promise.all(stack.dispatchers.map((replica) => replica.start()));
  const [ran, missed] = await ticksBecome(api, id, [
    { outcome: 'started', jobStatus: 'succeeded' },
    { outcome: 'missed' },
  ]);
  const hoursBefore = (at) => (Date.parse(ran.dueAt) - Date.parse(at)) / 3_600_000;
  expect([missed.dueAt, missed.lastDueAt].map(hoursBefore)).toEqual([3, 1]);

  await Promise.all(stack.notifiers.map((replica) => replica.start()));
  await eventually(async () =>
    expect((await api.ok('GET', `/jobs/${ran.jobId}/callbacks`)).items).toMatchObject([
      { status: 'delivered' },
    ]),
  );
  expect(receiver.requests.map(({ json }) => json.data)).toMatchObject([
    { jobId: ran.jobId, scheduleId: id },
  ]);
  expect(machine.offers).toHaveLength(1);
});
