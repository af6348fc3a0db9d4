import { PERIODS } from '@karma-rpa/protocol/periods';
import fc from 'fast-check';
import { readSteps } from './period.ts';
import { cover, QUARTER_MS, SPANS } from './spans.ts';

const hoursOf = ({ edgesMs }) => edgesMs.slice(1).map((ms, index) => (ms - edgesMs[index]) / 3_600_000);
const rangeOf = ({ edgesMs }) =>
  [edgesMs[0], edgesMs.at(-1)].map((ms) => new Date(ms).toISOString().slice(0, 16));

test.each([
  ['last_night', 'Europe/Berlin', '2027-01-12T07:30Z', '2027-01-11T17:00', '2027-01-12T07:00'],
  ['last_night', 'Europe/Berlin', '2027-01-12T22:59Z', '2027-01-11T17:00', '2027-01-12T07:00'],
  ['last_night', 'Europe/Berlin', '2027-03-28T09:00Z', '2027-03-27T17:00', '2027-03-28T06:00'],
  ['today', 'Asia/Kathmandu', '2027-01-12T18:20Z', '2027-01-12T18:15', '2027-01-13T18:15'],
  ['24h', 'Asia/Kolkata', '2027-01-12T10:10Z', '2027-01-11T09:30', '2027-01-12T10:30'],
  ['24h', 'Europe/Berlin', '2027-10-31T01:30Z', '2027-10-30T01:00', '2027-10-31T02:00'],
  ['30d', '', '2027-01-30T10:10Z', '2027-01-01T00:00', '2027-01-31T00:00'],
])('%s in "%s" at %s', (period, timeZone, now, ...range) => {
  expect(rangeOf(readSteps({ period, timeZone }, new Date(now)))).toEqual(range);
});

test('a day is as long as the clocks make it, also where they skip midnight', () => {
  const week = (timeZone, now) => hoursOf(readSteps({ period: '7d', timeZone }, new Date(now)));
  expect(week('Europe/Berlin', '2027-11-01T12:00Z')).toEqual([24, 24, 24, 24, 24, 25, 24]);
  expect(week('America/Havana', '2027-03-15T12:00Z')).toEqual([24, 24, 24, 24, 24, 23, 24]);
});

test.each([
  [{ period: '7d', since: new Date('2027-01-01') }, 'not both'],
  [{ until: new Date('2027-01-01') }, 'needs a start'],
  [{ since: new Date('2027-02-02') }, 'end after'],
  [{ since: new Date('2026-01-01') }, '92 days'],
  [{ since: new Date('0001-01-01'), until: new Date('0001-01-02') }, 'years'],
  [{ period: 'toString' }, 'one of'],
  [{ timeZone: 'Mars/Olympus' }, 'time zone'],
])('%j is refused', (asked, message) => {
  expect(() => readSteps(asked, new Date('2027-02-01'))).toThrow(message);
});

test('in any zone and season, spans make up each step with no gap and no overlap', () => {
  const zone = fc.constantFrom(
    'UTC',
    'America/Santiago',
    'Australia/Lord_Howe',
    'Pacific/Chatham',
    'America/St_Johns',
  );
  const now = fc.date({ min: new Date('2027-01-01'), max: new Date('2028-01-01'), noInvalidDate: true });
  const time = fc.oneof(fc.constantFrom(...PERIODS), fc.integer({ min: 1, max: 10 * 86_400_000 }));
  const property = fc.property(zone, now, time, (timeZone, now, time) => {
    const asked = typeof time === 'string' ? { period: time } : { since: new Date(now - time) };
    const { edgesMs } = readSteps({ ...asked, timeZone }, now);
    expect(edgesMs.filter((ms, index) => ms % QUARTER_MS !== 0 || ms <= edgesMs[index - 1])).toEqual([]);
    const pieces = edgesMs.slice(1).flatMap((ms, index) => cover(edgesMs[index], ms, SPANS.allClients));
    expect([...pieces.map(({ since }) => +since), edgesMs.at(-1)]).toEqual([
      edgesMs[0],
      ...pieces.map(({ until }) => +until),
    ]);
    expect(
      pieces.filter(({ minutes, since, until }) => since % (minutes * 60_000) || until % (minutes * 60_000)),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 15, numRuns: 60 });
});
