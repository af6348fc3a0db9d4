import type { DateOrder } from '../types.ts';

/** The date that a text is in each order that fits it: `2027-03-04`, with `T09:30:00` and a zone if it has them. */
export type DateReadings = Partial<Record<DateOrder, string>>;

const MAX_LENGTH = 60;
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];
/** A year of two digits is in this century below it, and else in the last. */
const CENTURY_TURN = 50;
const TIME = String.raw`(\d{1,2}):(\d\d)(?::(\d\d)(\.\d+)?)?\s?([ap]\.?m\.?)?\s?(Z|UTC|[+-]\d\d(?::?\d\d)?)?`;
const TIME_ALONE = new RegExp(`^${TIME}$`, 'i');
const TIME_AT_END = new RegExp(`(?:T|,?\\s+)(${TIME})$`, 'i');
const NUMERIC = /^(\d{1,4})([./-]|\. )(\d{1,2})\2(\d{1,4})\.?$|^(\d{4})(\d\d)(\d\d)$/;

const two = (number: number | string): string => String(number).padStart(2, '0');
const bare = (word: string): string => word.normalize('NFD').replace(/\P{L}/gu, '').toLowerCase();

let words: Map<string, number> | undefined;
/** A month's number, or 0 for a word that adds nothing, such as the day of the week. */
function meaningOf(word: string): number | undefined {
  if (!words) {
    words = new Map(['st', 'nd', 'rd', 'th', 'er', 'de', 'of'].map((filler) => [filler, 0]));
    for (const part of ['weekday', 'month'])
      for (const language of LANGUAGES)
        for (const length of ['long', 'short']) {
          const names = new Intl.DateTimeFormat(language, { [part]: length, timeZone: 'UTC' });
          for (let at = 1; at <= 12; at++)
            if (part === 'month') words.set(bare(names.format(Date.UTC(2001, at - 1))), at);
            else words.set(bare(names.format(Date.UTC(2001, 0, at))), 0);
        }
    words.set('mrz', 3);
  }
  return words.get(bare(word));
}

function dayOf(year: string, month: string | number, day: string): string | undefined {
  if ((year.length !== 2 && year.length !== 4) || day.length > 2) return undefined;
  const full = year.length === 4 ? year : (Number(year) < CENTURY_TURN ? '20' : '19') + year;
  const date = new Date(Date.UTC(Number(full), Number(month) - 1, Number(day)));
  const exists = date.getUTCMonth() + 1 === Number(month) && date.getUTCFullYear() === Number(full);
  return exists ? `${full}-${two(month)}-${two(day)}` : undefined;
}

function namedDay(text: string): string | undefined {
  const meanings = (text.match(/[\p{L}\p{M}]+/gu) ?? []).map(meaningOf).filter((meaning) => meaning !== 0);
  const [first, second, ...more] = text.match(/\d+/g) ?? [];
  const [month] = meanings;
  if (!month || meanings.length > 1 || !first || !second || more.length > 0) return undefined;
  return first.length === 4 ? dayOf(first, month, second) : dayOf(second, month, first);
}

/** `09:30:00`, with its fraction and zone if it has them. */
export function timeOf(text: string): string | undefined {
  const [, written, minutes, seconds = '00', fraction = '', half, zone = ''] = TIME_ALONE.exec(text) ?? [];
  if (!written || Number(written) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59)
    return undefined;
  const hours = half ? (Number(written) % 12) + (/p/i.test(half) ? 12 : 0) : written;
  const offset = /^[+-]/.test(zone)
    ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}`
    : zone && 'Z';
  return `${two(hours)}:${minutes}:${seconds}${fraction}${offset}`;
}

/** `yearFirst` asks for that reading of `27/03/04` too. Without it, nearly every short date would be in doubt. */
export function dateReadings(text: string, yearFirst: boolean): DateReadings {
  if (text.length > MAX_LENGTH) return {};
  const end = text.includes(':') ? TIME_AT_END.exec(text) : null;
  const time = end ? timeOf(end[1]!) : '';
  if (time === undefined) return {};
  const day = end ? text.slice(0, end.index) : text;
  const withTime = (date: string | undefined): string | undefined =>
    date && (time ? `${date}T${time}` : date);

  const [matched, first = '', mark, second = '', third = '', year, month, last] = NUMERIC.exec(day) ?? [];
  if (matched && !year && first.length < 4) {
    return {
      dmy: withTime(dayOf(third, second, first)),
      mdy: withTime(dayOf(third, first, second)),
      ymd: yearFirst || mark === '-' ? withTime(dayOf(first, second, third)) : undefined,
    };
  }
  const sure = withTime(matched ? dayOf(year ?? first, month ?? second, last ?? third) : namedDay(day));
  return { dmy: sure, mdy: sure, ymd: sure };
}

export const hasShortYear = (text: string): boolean => !/\d{4}/.test(text);
