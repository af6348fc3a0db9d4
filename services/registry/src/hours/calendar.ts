// When a pool or a resource is open. Times are milliseconds since 1970. No I/O.
import { WEEKDAYS } from '@karma-rpa/protocol';
import type { Hours } from '@karma-rpa/rpc/hours';
import { DateTime, IANAZone } from 'luxon';

type Span = [start: number, end: number];

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** Hours that have no moment in common in this time are taken to have none at all. */
const LOOK_AHEAD_MS = 62 * DAY_MS;

/**
 * Finds the moments of a day's times. `date` is that day's midnight in UTC. A time that the clocks skip is moved on with
 * them, and one that comes twice counts the first time. Asking the zone is slow, so a day without a change does it twice.
 */
function clockOn(date: number, zone: IANAZone): (time: string) => number {
  const offsetAt = (moment: number): number => zone.offset(moment) * MINUTE_MS;
  const [before, after] = [offsetAt(date - DAY_MS), offsetAt(date + 2 * DAY_MS)];
  return (time) => {
    const wall = date + (Number(time.slice(0, 2)) * 60 + Number(time.slice(3))) * MINUTE_MS;
    const hasChanged =
      before !== after && offsetAt(wall - before) !== before && offsetAt(wall - after) === after;
    return wall - (hasChanged ? after : before);
  };
}

/** Those of one day, with the rest of the night before. A holiday has none, so it cuts a period that runs into or out of it. */
function spansOn({ timeZone, periods, holidays }: Hours, date: number): Span[] {
  if (holidays.includes(new Date(date).toISOString().slice(0, 10))) return [];
  const at = clockOn(date, IANAZone.create(timeZone));
  const [today, yesterday] = [1, 2].map((back) => WEEKDAYS.at(new Date(date).getUTCDay() - back)!);
  const spans: Span[] = [];
  for (const { days, from, to } of periods) {
    if (days.includes(today!)) spans.push([at(from), at(to > from ? to : '24:00')]);
    if (days.includes(yesterday!) && to <= from) spans.push([at('00:00'), at(to)]);
  }
  return spans;
}

/** `nextOpen` for many times, which works each day out once. */
function calendarOf(hours: Hours): (time: number) => number {
  const days = new Map<number, Span[]>();
  return (time) => {
    // The zone's date may be a day behind that of UTC. Holidays are finite, so this ends.
    for (let date = time - (time % DAY_MS) - DAY_MS; ; date += DAY_MS) {
      if (!days.has(date)) days.set(date, spansOn(hours, date));
      const open = days.get(date)!.filter(([start, end]) => end > Math.max(start, time));
      if (open.length > 0) return Math.max(time, Math.min(...open.map(([start]) => start)));
    }
  };
}

/** The first moment from `time` on at which it is open. */
export function nextOpen(hours: Hours, time: number): number {
  return calendarOf(hours)(time);
}

/** Undefined if they are never open together. */
export function nextOpenTogether(all: Hours[], time: number): number | undefined {
  const calendars = all.map(calendarOf);
  let giveUpAt: number | undefined;
  for (let from = time; from <= (giveUpAt ?? from);) {
    const latest = Math.max(...calendars.map((nextOpenFrom) => nextOpenFrom(from)));
    if (latest === from) return from;
    from = latest;
    giveUpAt ??= latest + LOOK_AHEAD_MS;
  }
  return undefined;
}

export function describeMoment(time: number, zone: string): string {
  return `${DateTime.fromMillis(time, { zone, locale: 'en' }).toFormat('ccc d LLL yyyy, HH:mm')} (${zone})`;
}
