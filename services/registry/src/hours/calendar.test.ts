import { describePeriod, HOURS_LIMITS, WEEKDAYS } from '@karma-rpa/protocol';
import fc from 'fast-check';
import { nextOpen, nextOpenTogether } from './calendar.ts';

const berlin = (days, from, to, holidays = []) => ({
  timeZone: 'Europe/Berlin',
  periods: [{ days, from, to }],
  holidays,
});
const OFFICE = berlin(WEEKDAYS.slice(0, 5), '08:00', '18:00', ['2027-03-26', '2027-03-29']);

test.each([
  ['open', OFFICE, '2027-03-25T17:59+01:00', '2027-03-25T17:59+01:00'],
  ['over Easter and a change of the clocks', OFFICE, '2027-03-25T18:00+01:00', '2027-03-30T08:00+02:00'],
  [
    'in the night of a period from the day before',
    berlin(['fri'], '22:00', '06:00'),
    '2027-01-09T05:00+01:00',
    '2027-01-09T05:00+01:00',
  ],
  [
    'in the night after a holiday',
    berlin(['fri'], '22:00', '06:00', ['2027-01-08']),
    '2027-01-08T23:00+01:00',
    '2027-01-09T00:00+01:00',
  ],
  [
    'at a time that the clocks skip',
    berlin(['sun'], '02:30', '05:00'),
    '2027-03-28T01:00+01:00',
    '2027-03-28T03:30+02:00',
  ],
  [
    'where the date is behind that of UTC',
    { ...berlin(['fri'], '20:00', '23:00'), timeZone: 'America/Los_Angeles' },
    '2027-01-08T22:00-08:00',
    '2027-01-08T22:00-08:00',
  ],
  [
    'through an hour that comes twice',
    berlin(['sun'], '02:30', '05:00'),
    '2027-10-31T02:10+01:00',
    '2027-10-31T02:10+01:00',
  ],
])('the next opening, %s', (_name, hours, now, expected) => {
  expect(new Date(nextOpen(hours, Date.parse(now)))).toEqual(new Date(expected));
});

test('a pool and a resource must both be open', () => {
  const now = Date.parse('2027-01-04T00:00Z');
  const tokyo = { ...berlin(['wed'], '09:00', '17:00'), timeZone: 'Asia/Tokyo' };
  expect(new Date(nextOpenTogether([OFFICE, tokyo], now))).toEqual(new Date('2027-01-06T08:00+01:00'));
  expect(nextOpenTogether([OFFICE, berlin(['sat'], '08:00', '18:00')], now)).toBeUndefined();
});

test('the longest lists of periods are found never to meet', () => {
  const eachHour = (from, to) => ({
    ...OFFICE,
    periods: Array.from({ length: HOURS_LIMITS.periods }, (_, index) => {
      const hour = String(index).padStart(2, '0');
      return { days: WEEKDAYS, from: `${hour}:${from}`, to: `${hour}:${to}` };
    }),
  });
  const now = Date.parse('2027-03-01T00:00Z');
  expect(nextOpenTogether([eachHour('00', '10'), eachHour('30', '40')], now)).toBeUndefined();
});

test('it opens at the first hour that a look at the calendar finds open', () => {
  const HOUR_MS = 3_600_000;
  const hour = fc.integer({ min: 0, max: 23 }).map((each) => `${String(each).padStart(2, '0')}:00`);
  const date = fc.integer({ min: 1, max: 20 }).map((day) => `2027-01-${String(day).padStart(2, '0')}`);
  const period = fc.record({ days: fc.subarray([...WEEKDAYS], { minLength: 1 }), from: hour, to: hour });
  const hours = fc.record({
    timeZone: fc.constant('Asia/Tokyo'),
    periods: fc.array(period, { minLength: 1, maxLength: 3 }),
    holidays: fc.array(date),
  });
  function isOpen({ periods, holidays }, time) {
    const wall = new Date(time + 9 * HOUR_MS);
    const [day, clock] = [wall.toISOString().slice(0, 10), wall.toISOString().slice(11, 16)];
    const [today, yesterday] = [6, 5].map((shift) => WEEKDAYS[(wall.getUTCDay() + shift) % 7]);
    const covers = ({ days, from, to }) =>
      (days.includes(today) && clock >= from && (clock < to || to <= from)) ||
      (days.includes(yesterday) && to <= from && clock < to);
    return !holidays.includes(day) && periods.some(covers);
  }
  fc.assert(
    fc.property(hours, fc.nat(400), (given, offset) => {
      const now = Date.parse('2027-01-01T00:00Z') + offset * HOUR_MS;
      let expected = now;
      while (!isOpen(given, expected)) expected += HOUR_MS;
      expect(nextOpen(given, now)).toBe(expected);
    }),
    { seed: 15, numRuns: 300 },
  );
});

test('a period names its days as ranges', () => {
  const days = ['sat', 'mon', 'tue', 'wed'];
  expect(describePeriod({ days, from: '08:00', to: '18:00' })).toBe('Mon–Wed, Sat 08:00–18:00');
});
