// When a pool or a resource is open. Times are milliseconds since 1970. No I/O.
import { WEEKDAYS } from '@karma-rpa/protocol';
import type { Hours } from '@karma-rpa/rpc/hours';
import { DateTime } from 'luxon';

type Span = [start: number, end: number];

/** Hours that have no moment in common in this time are taken to have none at all. */
const LOOK_AHEAD_MS = 62 * 86_400_000;

/**
 * `date` is a day of the calendar, in UTC. A time that the clocks skip is moved on with them. One that comes twice
 * counts the first time, which luxon would decide by the season that it is asked in.
 */
function instant(date: DateTime, time: string, zone: string): number {
  const readings = DateTime.fromISO(`${date.toISODate()}T${time}`, { zone }).getPossibleOffsets();
  return Math.min(...readings.map((each) => each.toMillis()));
}

/** A holiday is closed from midnight to midnight, so it cuts a period that runs into it or out of it. */
function spansFrom({ timeZone, periods, holidays }: Hours, date: DateTime): Span[] {
  const next = date.plus({ days: 1 });
  const pieces = periods
    .filter(({ days }) => days.includes(WEEKDAYS[date.weekday - 1]!))
    .flatMap(({ from, to }) =>
      to > from
        ? [{ day: date, from, to }]
        : [
            { day: date, from, to: '24:00' },
            { day: next, from: '00:00', to },
          ],
    );
  return pieces
    .filter(({ day }) => !holidays.includes(day.toISODate()!))
    .map(({ day, from, to }): Span => [instant(day, from, timeZone), instant(day, to, timeZone)]);
}

/** The first moment from `time` on at which it is open. Holidays are finite, so there is one. */
export function nextOpen(hours: Hours, time: number): number {
  const today = DateTime.fromMillis(time, { zone: hours.timeZone }).toISODate()!;
  let first = Infinity;
  // Yesterday's last period may still run, and a day's first may begin before the night's rest has.
  for (
    let date = DateTime.fromISO(today, { zone: 'utc' }).minus({ days: 1 });
    ;
    date = date.plus({ days: 1 })
  ) {
    const isLastLook = first !== Infinity;
    for (const [start, end] of spansFrom(hours, date))
      if (end > Math.max(start, time)) first = Math.min(first, Math.max(start, time));
    if (isLastLook) return first;
  }
}

/** Undefined if they are never open together. */
export function nextOpenTogether(all: Hours[], time: number): number | undefined {
  let giveUpAt: number | undefined;
  for (let from = time; from <= (giveUpAt ?? from);) {
    const latest = Math.max(...all.map((hours) => nextOpen(hours, from)));
    if (latest === from) return from;
    from = latest;
    giveUpAt ??= latest + LOOK_AHEAD_MS;
  }
  return undefined;
}

export function describeMoment(time: number, zone: string): string {
  return `${DateTime.fromMillis(time, { zone, locale: 'en' }).toFormat('ccc d LLL yyyy, HH:mm')} (${zone})`;
}
