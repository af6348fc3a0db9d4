// Excel stores a date, a time and an amount alike, as a number. Only the cell's format tells them apart.
import { format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { plainNumeral } from '../numeral.ts';
import type { Raw } from './source.ts';

export interface NumberStyle {
  kind: 'plain' | 'percent' | 'code' | 'date' | 'time' | 'duration';
  pattern: string;
}

export const PLAIN: NumberStyle = { kind: 'plain', pattern: 'General' };
export const ROUNDED =
  'which Excel has rounded, since it keeps only 15 digits of a number. Format the column as text, and enter it again';

const EXCEL_DIGITS = 15;
const DAY_SECONDS = 86_400;
const LAST_DAY = 2_958_465;
/** As in `00000`, `000-00-0000`, `"PO-"0000` and `0.00`. */
const CODE = /^(?:"[^"]*"|\\.|[0 ()-])*0(?:"[^"]*"|\\.|[0 ()-])*$|^0+\.0+$/;

export function numberStyle(id: number, custom: string | undefined): NumberStyle {
  const pattern = custom ?? getFormatFromId(id) ?? PLAIN.pattern;
  if (pattern.length > 255 || !isValidFormat(pattern)) return PLAIN;
  const { type, isDate, isPercent } = getFormatInfo(pattern);
  if (isDate)
    return { pattern, kind: type !== 'time' ? 'date' : /\[[hms]+\]/i.test(pattern) ? 'duration' : 'time' };
  return { pattern, kind: isPercent ? 'percent' : pattern !== '0' && CODE.test(pattern) ? 'code' : 'plain' };
}

function momentOf(serial: number, { kind }: NumberStyle, from1904: boolean): Raw {
  const seconds = Math.round(serial * DAY_SECONDS);
  const day = Math.floor(seconds / DAY_SECONDS);
  if (day >= 0 && (kind === 'duration' || (kind === 'time' && day === 0))) {
    const hours = String(Math.floor(seconds / 3600)).padStart(2, '0');
    return { kind: 'time', text: hours + new Date((seconds % 3600) * 1000).toISOString().slice(13, 19) };
  }
  // The 1900 system has a day 0, which is what a formula makes of an empty cell, and a 29 February that never was.
  if (day < 0 || day > LAST_DAY - 1462 * Number(from1904) || (!from1904 && (day === 0 || day === 60)))
    return { kind: 'unusable', text: '#VALUE!', problem: `has day number ${day}, which is no date` };
  const dayZero = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, day < 60 ? 31 : 30);
  const text = new Date(dayZero + seconds * 1000).toISOString();
  return { kind: 'date', text: text.slice(0, seconds % DAY_SECONDS === 0 ? 10 : 19) };
}

export function numberCell(stored: string, style: NumberStyle, from1904: boolean): Raw {
  const value = Number(stored);
  if (!Number.isFinite(value))
    return { kind: 'unusable', text: '#NUM!', problem: 'has no number that can be read' };
  if (style.kind === 'date' || style.kind === 'time' || style.kind === 'duration')
    return momentOf(value, style, from1904);
  // A 16th digit that is not 0 was written by a program that kept it.
  const isWhole = Number.isSafeInteger(value) && (Math.abs(value) < 10 ** EXCEL_DIGITS || value % 10 !== 0);
  if (!isWhole && Math.abs(value) >= 10 ** EXCEL_DIGITS) {
    const text = value.toExponential().toUpperCase();
    return { kind: 'unusable', text, problem: `has ${text}, ${ROUNDED}` };
  }
  // Digits past the 15th are the noise of binary fractions: Excel shows 0.1 + 0.2 as 0.3.
  const numeral = isWhole ? String(value) : plainNumeral(value.toPrecision(EXCEL_DIGITS));
  if (style.kind === 'percent') return { kind: 'number', numeral, text: numeral, isPercent: true };
  const decimals = numeral.split('.')[1]?.length ?? 0;
  const shown = /^0+\.(0+)$/.exec(style.pattern)?.[1]!.length ?? 0;
  if (style.kind !== 'code' || decimals > shown) return { kind: 'number', numeral, text: numeral };
  return { kind: 'number', numeral, text: format(style.pattern, value).trim(), isCode: shown === 0 };
}
