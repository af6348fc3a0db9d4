// How the steps of a chart are named, in the browser's language and time zone.
import type { Figures, Step } from './figures.ts';

const format = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(undefined, options);
const DAY = format({ weekday: 'short', day: 'numeric', month: 'short' });
const MOMENT = format({
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: '2-digit',
});
const DAY_TICK = format({ day: 'numeric', month: 'short' });
const TIME_TICK = format({ hour: 'numeric', minute: '2-digit' });

const isMidnight = (time: Date): boolean => time.getHours() === 0 && time.getMinutes() === 0;

export function describeTime(range: Pick<Step, 'since' | 'until'>): string {
  const [since, until] = [new Date(range.since), new Date(range.until)];
  return isMidnight(since) && isMidnight(until)
    ? DAY.formatRange(since, until.getTime() - 1)
    : MOMENT.formatRange(since, until);
}

const MAX_TICKS = 7;
const TICK_HOURS = [1, 2, 3, 4, 6, 12, 24];

/** For each step, what the axis says under it, if anything. */
export function tickLabels({ step, series, since, until }: Figures): (string | undefined)[] {
  const hours = (Date.parse(until) - Date.parse(since)) / 3_600_000;
  const everyHours = TICK_HOURS.find((each) => hours / each <= MAX_TICKS);
  const everyDays = Math.ceil(series.length / MAX_TICKS);
  return series.map((each, index) => {
    const at = new Date(each.since);
    if (step === 'day') return index % everyDays === 0 ? DAY_TICK.format(at) : undefined;
    if (series.length > MAX_TICKS && (at.getMinutes() !== 0 || at.getHours() % everyHours! !== 0))
      return undefined;
    return (isMidnight(at) ? DAY_TICK : TIME_TICK).format(at);
  });
}
