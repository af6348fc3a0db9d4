import { Api, eventually } from '@karma-rpa/testkit';
import { sharedQueueStack } from '../queue/stacks.ts';
import { makeDue, scheduleOf, ticksBecome } from './scene.ts';

const shared = sharedQueueStack();
const api = (gateway) => shared.workspace.api(gateway);
const create = (machine, more, by = api()) => by.ok('POST', '/schedules', scheduleOf(machine, more));
const RAN = { outcome: 'started', jobStatus: 'succeeded' };

async function keyed(more) {
  const { id, apiKey } = await api().ok('POST', '/keys', { name: 'Script', permission: 'write', ...more });
  return Object.assign(new Api(shared.stack.url, apiKey), { id });
}

test('with two replicas each tick makes one job, which has the input digit for digit', async () => {
  const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 20 } });
  const body = JSON.stringify(scheduleOf(machine, { input: 'N', priority: 3 })).replace(
    '"N"',
    '1234567890123456789',
  );
  const made = await Promise.all(Array.from({ length: 10 }, () => api().ok('POST', '/schedules', body)));
  await makeDue(
    shared.stack,
    made.map(({ id }) => id),
  );

  for (const { id, nextRuns } of made) {
    const [{ jobId }] = await ticksBecome(api(), id, [RAN]);
    expect((await api().ok('GET', `/jobs?scheduleId=${id}`)).items).toMatchObject([
      { jobId, reference: 'Close', priority: 3 },
    ]);
    expect((await api().call('GET', `/jobs/${jobId}/details`)).text).toContain(
      '"input":1234567890123456789,',
    );
    expect(await api().ok('GET', `/schedules/${id}`)).toMatchObject({ nextRuns, lastTick: { jobId } });
  }
  expect(machine.offers).toHaveLength(10);
});

test('a tick beside an open job is skipped and names it, unless overlaps are allowed', async () => {
  const machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 5 } });
  const { id } = await create(machine, { capability: 'hold' });
  await makeDue(shared.stack, id);
  const { jobId } = await machine.offer();
  await makeDue(shared.stack, id);
  await ticksBecome(api(), id, [
    { outcome: 'overlapped', jobId },
    { outcome: 'started', jobId },
  ]);

  await api().ok('PATCH', `/schedules/${id}`, { overlap: 'allow' });
  await makeDue(shared.stack, id);
  await ticksBecome(api(), id, [{ outcome: 'started', jobStatus: 'running' }, {}, {}]);
});

test('a late tick has what is left of its queue time, and one that is too late is missed', async () => {
  const machine = await shared.workspace.machine();
  const [late, missed] = [
    await create(machine, { queueSeconds: 3600 }),
    await create(machine, { queueSeconds: 60 }),
  ];
  await makeDue(shared.stack, [late.id, missed.id], '50 min');

  await ticksBecome(api(), missed.id, [{ outcome: 'missed', jobId: null }]);
  const [{ jobId, dueAt }] = await ticksBecome(api(), late.id, [RAN]);
  const { queueDeadline } = await api().ok('GET', `/jobs/${jobId}`);
  expect((Date.parse(queueDeadline) - Date.parse(dueAt)) / 60_000).toBeCloseTo(60, 0);
});

test('after a restore the ticks that were due are in doubt, later ones run, and one can be made up for by hand', async () => {
  const machine = await shared.workspace.machine();
  const [due, ahead] = [await create(machine), await create(machine)];
  await shared.stack.sql(
    `UPDATE dispatch.schedules SET written_in = 'another',
       next_tick_at = CASE WHEN id = $2 THEN now() - interval '1 min' ELSE next_tick_at END WHERE workspace_id = $1`,
    [shared.workspace.id, due.id],
  );
  await ticksBecome(api(), due.id, [{ outcome: 'restored', jobId: null }]);
  await makeDue(shared.stack, ahead.id);
  await ticksBecome(api(), ahead.id, [RAN]);

  const twice = await Promise.all(
    [0, 1].map((at) => api(at).ok('POST', `/schedules/${due.id}/run`, { idempotencyKey: 'k' })),
  );
  await ticksBecome(api(), due.id, [
    { ...RAN, outcome: 'manual', jobId: twice[1].jobId },
    { outcome: 'restored' },
  ]);
  expect(twice[0].jobId).toBe(twice[1].jobId);
  expect(machine.offers).toHaveLength(2);
});

test('once its key is revoked, one job fails and the schedule pauses, until someone takes it over', async () => {
  const [machine, script] = [await shared.workspace.machine(), await keyed()];
  const { id } = await create(machine, {}, script);
  expect((await api().ok('PATCH', `/schedules/${id}`, { name: 'Renamed' })).owner).toEqual({
    id: script.id,
    type: 'api_key',
    name: 'Script',
  });
  await api().ok('DELETE', `/keys/${script.id}`);
  expect((await api().ok('GET', '/schedules')).items[0].problem).toMatch(/may no longer run jobs/);

  await makeDue(shared.stack, id);
  const [{ jobId }] = await ticksBecome(api(), id, [{ jobStatus: 'failed' }]);
  expect(await api().ok('GET', `/jobs/${jobId}`)).toMatchObject({
    reason: 'caller_revoked',
    mayHaveRun: false,
  });
  await eventually(async () =>
    expect(await api().ok('GET', `/schedules/${id}`)).toMatchObject({ paused: true, nextRuns: [] }),
  );

  expect(await api().ok('PATCH', `/schedules/${id}`, { paused: false })).toMatchObject({
    paused: false,
    problem: null,
  });
  await makeDue(shared.stack, id);
  await ticksBecome(api(), id, [RAN, {}]);
});

test('a narrowed key can neither see nor make a schedule outside its scope', async () => {
  const [mine, other] = [await shared.workspace.machine(), await shared.workspace.machine()];
  const narrow = await keyed({ clientIds: [mine.clientId], capabilities: ['echo'] });
  const hidden = await create(other);
  const { id } = await create(mine, {}, narrow);

  expect((await narrow.ok('GET', '/schedules')).items).toMatchObject([{ id }]);
  expect((await narrow.call('POST', `/schedules/${hidden.id}/run`)).reason).toBe('schedule_not_found');
  expect((await narrow.call('PATCH', `/schedules/${id}`, { clientId: other.clientId })).reason).toBe(
    'client_not_found',
  );
  expect((await narrow.call('PATCH', `/schedules/${id}`, { capability: 'hold' })).reason).toBe(
    'capability_not_found',
  );
});

test('what cannot run is refused when it is saved, and changes nothing', async () => {
  const inputSchema = { type: 'object', required: ['period'] };
  const machine = await shared.workspace.machine({ capabilities: [{ name: 'echo', inputSchema }] });
  const good = { input: { period: '2027-01' } };
  const saved = await create(machine, good);
  for (const [wrong, error] of [
    [{ input: {} }, /period/],
    [{ cron: '* * * * * *' }, /once a minute/],
    [{ timeZone: 'Mars/Olympus' }, /timeZone/],
    [{ every: 'day', at: '08:00', cron: '0 8 * * *' }, /does not go with every/],
    [{ cron: undefined, every: 'month', at: '08:00', on: '31' }, /last-weekday/],
    [{ cron: undefined, every: 'day', at: ':15' }, /08:30/],
    [{ clientId: undefined, pool: 'nobody' }, /No active client/],
    [{ clientId: machine.clientId, pool: 'both' }, /either/],
  ]) {
    expect(
      (await api().call('POST', '/schedules', scheduleOf(machine, { ...good, ...wrong }))).error,
    ).toMatch(error);
    expect((await api().call('PATCH', `/schedules/${saved.id}`, wrong)).error).toMatch(error);
  }
  expect((await api().ok('GET', '/schedules')).items).toHaveLength(1);
  expect(await api().ok('GET', `/schedules/${saved.id}`)).toEqual(saved);
});

test('a repeat creates one schedule, edits from two places both hold, and the preview is what is saved', async () => {
  const machine = await shared.workspace.machine();
  const body = scheduleOf(machine, { idempotencyKey: 'k', reference: 'R' });
  const answers = await Promise.all([0, 1].map((at) => api(at).call('POST', '/schedules', body)));
  expect(answers.map(({ status, reason }) => reason ?? status).sort()).toEqual([201, 'already_created']);
  const { id } = answers.find(({ success }) => success).data;

  const timing = { every: 'month', on: 'last', at: '18:00', timeZone: 'Asia/Tokyo' };
  await Promise.all(
    [timing, { priority: 7, reference: null }].map((edit, at) =>
      api(at).ok('PATCH', `/schedules/${id}`, edit),
    ),
  );
  const preview = await api().ok('GET', `/schedule-preview?${new URLSearchParams(timing)}`);
  expect(preview).toMatchObject({
    cron: '0 18 L * *',
    nextRuns: Array(5).fill(expect.stringMatching(/T09:00:00/)),
  });
  expect(await api().ok('GET', `/schedules/${id}`)).toMatchObject({
    ...preview,
    priority: 7,
    reference: null,
  });
});

test('a workspace has 200 schedules at most', async () => {
  const machine = await shared.workspace.machine();
  const { id } = await create(machine, { paused: true });
  await shared.stack.sql(
    `INSERT INTO dispatch.schedules SELECT copy.* FROM dispatch.schedules s, generate_series(1, 199) n,
       json_populate_record(s, json_build_object('id', md5(s.id::text || n)::uuid)) copy WHERE s.id = $1`,
    [id],
  );
  expect((await api().call('POST', '/schedules', scheduleOf(machine))).reason).toBe('too_many_schedules');
  await api().ok('DELETE', `/schedules/${id}`);
  expect((await api().call('POST', '/schedules', scheduleOf(machine))).status).toBe(201);
});
