import { eventually, sharedStack } from '@karma-rpa/testkit';
import { QUICK_ALERTS, startReceiver } from '../alerts/receiver.ts';
import { PATIENT } from '../jobs/scene.ts';
import { scheduleOf, ticksBecome } from './scene.ts';

const shared = sharedStack({
  dispatchers: 2,
  notifiers: 2,
  env: { ...PATIENT, ...QUICK_ALERTS, KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32' },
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
