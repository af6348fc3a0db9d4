import { plainNumeral } from '../numeral.ts';
import type { DecimalMark } from '../types.ts';

/** The number that a text is under each decimal mark that fits it. */
export type NumberReadings = Partial<Record<DecimalMark, string>>;

const MAX_LENGTH = 120;
const FULL_WIDTH = /[＋-９]/g;
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const CURRENCY = /[A-Z]{0,2}\p{Sc}|(?<![A-Za-z])(?:[A-Z]{3}|kr\.?|zł|Kč|S?Fr\.|Rs\.?)(?![A-Za-z])/u;
/** `12,-` and `12.–` have no cents, and nor has India's `500/-`. */
const NO_CENTS = /(?<=\d)(?:([.,])[-–—]{1,2}|\/-)$/;
/** A minus before or after the digits, or an accountant's brackets around them. */
const SIGNED = /^(?:\+?([\d.,].*[\d.,]|\d)|-\s?([\d.,].*)|([\d.,].*?)\s?-|\(\s?([\d.,].*?)\s?\))$/;

/** Digits are grouped by threes, or as in India, with one and the same mark. */
function spelling(mark: string, group: string): RegExp {
  const groups = `[1-9]\\d{0,2}(?<by>[${group}'’\\s])(?:(?:\\d{3}\\k<by>)*|(?:\\d{2}\\k<by>)+)\\d{3}`;
  return new RegExp(
    `^(?=.?\\d)(?<whole>\\d*|${groups})(?:[${mark}](?<part>\\d+))?(?<power>[eE][+-]?\\d{1,2})?$`,
  );
}
const SPELLINGS = [
  ['.', spelling('.', ',')],
  [',', spelling(',', '.')],
] as const;

export function currencyIn(text: string): string | undefined {
  const found = CURRENCY.exec(text)?.[0];
  return found && /^[A-Z]{3}$/.test(found) && !CURRENCY_CODES.has(found) ? undefined : found;
}

export function numberReadings(text: string): NumberReadings {
  if (/^[1-9]\d*$/.test(text)) return { '.': text, ',': text };
  const readings: NumberReadings = {};
  if (text.length > MAX_LENGTH) return readings;
  const narrow = text.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
  const currency = currencyIn(narrow);
  const [before = '', after = '', ...more] = currency ? narrow.split(currency) : [narrow];
  // Without its sign, 12€50 would be a hundred times as much.
  if (more.length > 0 || (/\d/.test(before) && /\d/.test(after))) return readings;
  const bare = (before + after)
    .trim()
    .replace(NO_CENTS, (_, mark?: string) => (mark ? `${mark}00` : ''))
    .replace(/[−–]/, '-');
  // Excel's accounting format shows 0 as a dash beside the sign.
  if (currency && bare === '-') return { '.': '0', ',': '0' };
  const [, positive, ...negative] = SIGNED.exec(bare) ?? [];
  const digits = positive ?? negative.find(Boolean) ?? '';
  for (const [mark, pattern] of SPELLINGS) {
    const { whole, part = '', power = '', by } = pattern.exec(digits)?.groups ?? {};
    if (whole === undefined || (by && power)) continue;
    readings[mark] = plainNumeral(`${positive ? '' : '-'}${whole.replace(/\D/g, '')}.${part}${power}`);
  }
  return readings;
}

/** Excel saves a number of 12 digits or more to a CSV as it shows it: 1.23457E+18. */
export function isShortenedByExcel(text: string): boolean {
  const [, decimals = '', power] = /^-?\d(?:[.,](\d+))?E\+(\d{2,3})$/.exec(text) ?? [];
  return Number(power) >= 11 && (decimals.length < Number(power) || Number(power) >= 15);
}
