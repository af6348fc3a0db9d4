import { toCron, toRepeat } from '@karma-rpa/protocol/schedules';
import { planTicks } from './rules.ts';
import { checkTiming, Timetable } from './timetable.ts';

const BERLIN = 'Europe/Berlin';
const [MINUTE, HOUR] = [60_000, 3_600_000];

const runs = (cron, from, count) =>
  new Timetable({ cron, timeZone: BERLIN })
    .severalAfter(new Date(from), count)
    .map((at) => at.toISOString().slice(5, 16));

function plan(now, more = {}, circumstances = {}) {
  const nextTickAt = new Date('2027-06-01T08:00Z');
  const schedule = {
    id: 's',
    cron: '0 * * * *',
    timeZone: 'UTC',
    nextTickAt,
    queueSeconds: 600,
    overlap: 'skip',
    ...more,
  };
  const made = planTicks(schedule, {
    now: new Date(`2027-06-01T${now}Z`),
    isQueueFull: false,
    ...circumstances,
  });
  const time = (at) => at?.toISOString().slice(11, 16);
  const ticks = made.ticks.map(({ outcome, dueAt, lastDueAt }) =>
    [outcome, time(dueAt), time(lastDueAt)].join(' ').trim(),
  );
  return [...ticks, `next ${time(made.nextTickAt)}`];
}

describe('when the clocks change', () => {
  test('a time of day in the skipped hour comes right after it, also as one of a list', () => {
    expect(runs('30 2 * * *', '2027-03-27T12:00Z', 2)).toEqual(['03-28T01:00', '03-29T00:30']);
    expect(runs('30 2,14 * * *', '2027-03-27T20:00Z', 2)).toEqual(['03-28T01:00', '03-28T12:30']);
    expect(runs('0 2,3 * * *', '2027-03-27T20:00Z', 2)).toEqual(['03-28T01:00', '03-29T00:00']);
  });

  test('a time of day in the repeated hour comes once, also as one of a list', () => {
    expect(runs('30 2 * * *', '2027-10-30T12:00Z', 2)).toEqual(['10-31T00:30', '11-01T01:30']);
    expect(runs('30 2,14 * * *', '2027-10-30T20:00Z', 2)).toEqual(['10-31T00:30', '10-31T13:30']);
  });

  test('an hourly schedule stays an hour apart', () => {
    expect(runs('15 * * * *', '2027-03-28T00:00Z', 3)).toEqual(['03-28T00:15', '03-28T01:15', '03-28T02:15']);
    expect(runs('15 * * * *', '2027-10-31T00:00Z', 3)).toEqual(['10-31T00:15', '10-31T01:15', '10-31T02:15']);
  });

  test('whenever the ticker looks, each tick that was shown is accounted for exactly once', () => {
    let seed = 20270328;
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    const changes = [
      [BERLIN, '2027-03-28T01:00Z', '2027-10-31T01:00Z'],
      ['Australia/Lord_Howe', '2027-04-03T15:00Z', '2027-10-02T15:30Z'],
      ['America/Santiago', '2027-04-04T03:00Z', '2027-09-05T04:00Z'],
    ];
    const crons = ['30 2 * * *', '0,15,45 0-3,23 * * *', '15 * * * *', '*/20 * * * *', '0 */2 * * *'];
    for (const [timeZone, ...moments] of changes) {
      for (const [moment, cron] of moments.flatMap((each) => crons.map((cron) => [Date.parse(each), cron]))) {
        const shown = new Timetable({ cron, timeZone }).severalAfter(new Date(moment - 3 * HOUR), 30);
        const schedule = {
          id: 's',
          cron,
          timeZone,
          nextTickAt: shown[0],
          queueSeconds: 1800,
          overlap: 'skip',
        };
        const accounted = [];
        let now = moment - 3 * HOUR;
        while (now < moment + 3 * HOUR) {
          now =
            Math.floor(now / MINUTE) * MINUTE +
            5 * MINUTE * (1 + random(random(3) ? 3 : 30)) +
            [0, 1, 999][random(3)];
          const { ticks, nextTickAt } = planTicks(schedule, { now: new Date(now), isQueueFull: false });
          for (const { dueAt, lastDueAt = dueAt } of ticks) {
            expect(shown).toEqual(expect.arrayContaining([dueAt, lastDueAt]));
            accounted.push(...shown.filter((at) => at >= dueAt && at <= lastDueAt));
          }
          schedule.nextTickAt = nextTickAt;
        }
        expect([timeZone, cron, accounted]).toEqual([timeZone, cron, shown.filter((at) => at <= now)]);
      }
    }
  });
});

test('after an outage the latest tick runs if it is within its queue time, and the others are missed', () => {
  expect(plan('07:59:59.999')).toEqual(['next 08:00']);
  expect(plan('08:00')).toEqual(['started 08:00', 'next 09:00']);
  expect(plan('08:10')).toEqual(['missed 08:00', 'next 09:00']);
  expect(plan('09:00')).toEqual(['missed 08:00', 'started 09:00', 'next 10:00']);
  expect(plan('11:09')).toEqual(['missed 08:00 10:00', 'started 11:00', 'next 12:00']);
  expect(plan('11:30')).toEqual(['missed 08:00 11:00', 'next 12:00']);
});

test('a tick makes no job beside an open one unless that is allowed, in a full queue, or after a restore', () => {
  expect(plan('08:00', {}, { occupyingJobId: 'j' })).toEqual(['overlapped 08:00', 'next 09:00']);
  expect(plan('08:00', { overlap: 'allow' }, { occupyingJobId: 'j' })).toEqual([
    'started 08:00',
    'next 09:00',
  ]);
  expect(plan('08:00', {}, { isQueueFull: true })).toEqual(['queue_full 08:00', 'next 09:00']);
  expect(plan('09:00:01', { restored: true })).toEqual(['restored 08:00 09:00', 'next 10:00']);
  expect(plan('07:00', { restored: true })).toEqual(['next 08:00']);
});

test.each([
  [{ every: 'hour', at: '00:15' }, 'Every hour at minute 15', ['01-29T23:15', '01-30T00:15']],
  [{ every: 'day', at: '00:05' }, 'Every day at 00:05', ['01-29T23:05', '01-30T23:05']],
  [{ every: 'weekday', at: '08:30' }, 'Monday to Friday at 08:30', ['02-01T07:30', '02-02T07:30']],
  [{ every: 'week', at: '08:30', on: 'sunday' }, 'Every Sunday at 08:30', ['01-31T07:30', '02-07T07:30']],
  [
    { every: 'month', at: '08:30', on: '28' },
    'On day 28 of the month at 08:30',
    ['02-28T07:30', '03-28T06:30'],
  ],
  [
    { every: 'month', at: '18:00', on: 'last' },
    'On the last day of the month at 18:00',
    ['01-31T17:00', '02-28T17:00'],
  ],
  [
    { every: 'month', at: '18:00', on: 'last-weekday' },
    'On the last weekday of the month at 18:00',
    ['02-26T17:00', '03-31T16:00'],
  ],
])('the plain choice %j runs as it reads', (repeat, description, expected) => {
  const cron = toCron(repeat);
  expect(toRepeat(cron)).toEqual(repeat);
  expect(new Timetable({ cron, timeZone: BERLIN }).description).toBe(description);
  expect(runs(cron, '2027-01-29T23:00Z', 2)).toEqual(expected);
});

test.each(['* * * * *', '*/5 8 * * *', '0 8 31 * *', '0 8 1 1 *', '0 8 1 * 1', '@daily'])(
  '%s is no plain choice',
  (cron) => {
    expect(toRepeat(cron)).toBeUndefined();
  },
);

test.each([
  ['0/15 * * * *', '*/15 * * * *'],
  ['5/20 8 * * *', '5,25,45 8 * * *'],
  ['0 9 1 1/3 ?', '0 9 1 1,4,7,10 *'],
  ['0 9 ? * fri-sun', '0 9 * * 0,5,6'],
])('the cron %s means %s', (cron, same) => {
  expect(runs(cron, '2027-10-30T23:50Z', 8)).toEqual(runs(same, '2027-10-30T23:50Z', 8));
});

test.each([
  ['* * * * * *', /five fields/],
  ['2031-05-01T00:00:00', /five fields/],
  ['61 * * * *', /cannot be read: Invalid value for minute: 61/],
  ['@reboot', /cannot be read/],
  ['0 0 30 2 *', /never comes/],
])('the cron %s is refused', (cron, message) => {
  expect(() => checkTiming({ cron, timeZone: BERLIN })).toThrow(message);
});
