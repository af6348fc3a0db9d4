// Turns the period that was asked for into the steps of a chart.
import { isTimeZone } from '@karma-rpa/protocol';
import {
  DEFAULT_PERIOD,
  MAX_PERIOD_DAYS,
  NIGHT,
  PERIODS,
  type Period,
  type Step,
} from '@karma-rpa/protocol/periods';
import type { GetFiguresRequest } from '@karma-rpa/rpc/figures';
import { invalidRequest } from '@karma-rpa/runtime';
import { DateTime } from 'luxon';
import { QUARTER_MS } from './spans.ts';

const HOUR_MS = 3_600_000;

export interface Steps {
  step: Step;
  /** Where each step begins, and then where the last ends. All lie on a quarter of an hour. */
  edgesMs: number[];
}

type Range = [since: DateTime, until: DateTime];

/** Some zones skip midnight, so a day's start is looked for after the move. */
const dayAfter = (time: DateTime, days: number): DateTime => time.plus({ days }).startOf('day');
/** By subtraction, since the hour that clocks repeat has two starts. */
const startOfHour = (time: DateTime): DateTime => time.startOf('minute').minus({ minutes: time.minute });

const RANGES: Record<Period, (now: DateTime) => Range> = {
  last_night: (now) => [
    dayAfter(now, -1).set({ hour: NIGHT.fromHour }),
    dayAfter(now, 0).set({ hour: NIGHT.toHour }),
  ],
  today: (now) => [dayAfter(now, 0), dayAfter(now, 1)],
  '24h': (now) => [startOfHour(now).minus({ hours: 24 }), startOfHour(now).plus({ hours: 1 })],
  '7d': (now) => [dayAfter(now, -6), dayAfter(now, 1)],
  '30d': (now) => [dayAfter(now, -29), dayAfter(now, 1)],
};

type Asked = Pick<GetFiguresRequest, 'period' | 'since' | 'until' | 'timeZone'>;

function readRange({ period, since, until, timeZone }: Asked, now: Date): Range {
  const zone = timeZone || 'UTC';
  if (!isTimeZone(zone)) throw invalidRequest('timeZone must name a time zone, such as Europe/Berlin.');
  if (!since && !until) {
    const named = PERIODS.find((each) => each === (period || DEFAULT_PERIOD));
    if (!named) throw invalidRequest(`period must be one of ${PERIODS.join(', ')}.`);
    return RANGES[named](DateTime.fromJSDate(now, { zone }));
  }
  if (period) throw invalidRequest('Give a period or its start, not both.');
  if (!since) throw invalidRequest('A period with an end needs a start.');
  const [sinceMs, untilMs] = [since.getTime(), (until ?? now).getTime()];
  if (!(since.getUTCFullYear() >= 2000 && since.getUTCFullYear() < 3000))
    throw invalidRequest('A period must start in the years 2000 to 2999.');
  if (!(untilMs > sinceMs)) throw invalidRequest('A period must end after it starts.');
  // One hour more, for a change of the clocks.
  if (untilMs - sinceMs > (MAX_PERIOD_DAYS * 24 + 1) * HOUR_MS)
    throw invalidRequest(`A period can have ${MAX_PERIOD_DAYS} days at most.`);
  return [
    DateTime.fromMillis(Math.floor(sinceMs / QUARTER_MS) * QUARTER_MS, { zone }),
    DateTime.fromMillis(Math.ceil(untilMs / QUARTER_MS) * QUARTER_MS, { zone }),
  ];
}

export function readSteps(asked: Asked, now: Date): Steps {
  const [since, until] = readRange(asked, now);
  const [sinceMs, untilMs] = [since.toMillis(), until.toMillis()];
  const hours = (untilMs - sinceMs) / HOUR_MS;
  const step = hours <= 16 ? 'quarter_hour' : hours <= 96 ? 'hour' : 'day';
  const firstHourMs = startOfHour(since).toMillis();
  const edgeMs = {
    quarter_hour: (count: number) => sinceMs + count * QUARTER_MS,
    hour: (count: number) => firstHourMs + count * HOUR_MS,
    day: (count: number) => dayAfter(since, count).toMillis(),
  }[step];
  const edgesMs = [sinceMs];
  while (edgesMs.at(-1)! < untilMs) edgesMs.push(Math.min(untilMs, edgeMs(edgesMs.length)));
  return { step, edgesMs };
}
