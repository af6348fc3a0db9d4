// From one cell to the JSON of one field.
import { isNestedTooDeeply, plainText, syntaxProblem } from '@karma-rpa/protocol/json-text';
import { CUT } from '../escapes.ts';
import { rawText, type Raw } from '../formats/source.ts';
import { ROUNDED } from '../formats/xlsx-numbers.ts';
import { plainNumeral } from '../numeral.ts';
import { quote } from '../refusal.ts';
import type { DateOrder, DecimalMark } from '../types.ts';
import { dateReadings, timeOf } from './dates.ts';
import type { Target } from './fields.ts';
import { currencyIn, isShortenedByExcel, numberReadings } from './numbers.ts';

/** How a column writes its values. Where none is set, they all read the same in any spelling. */
export interface Spelling {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  currency?: string;
  mixesCurrencies?: boolean;
}

/** The value's JSON, or the rest of a sentence that starts with the column. */
export type Value = string | { problem: string };

const YES = 'true yes y 1 x ja j wahr oui vrai si sí sì verdadero vero sim waar'.split(' ');
const NO = 'false no n 0 nein falsch non faux falso não nee onwaar'.split(' ');
const EXCEL_ERROR =
  /^(?:#{4,}|#N\/[AD]|#NV|#(?:NAME|NOM|¿NOMBRE)\?|#¡?(?:REF|BEZUG|VALUE|WERT|VALEUR|VALOR|DIV\/0|NUM|ZAHL|NULL|SPILL|CALC)!)$/;
/** A character that was lost, or the UTF-8 of a Western letter or sign that was read as Windows-1252. */
const MISREAD = /\ufffd|[ÃÂ][\xa1-\xbf]|Ã[Ÿ„–œ‰]|â‚¬|â€/;
const ORDERS: Record<DateOrder, string> = { dmy: 'day', mdy: 'month', ymd: 'year' };

const isNot = (raw: Raw, what: string): Value => ({
  problem: `has ${quote(rawText(raw))}, which is not ${what}`,
});

export const isNumeric = ({ type }: Target): boolean => type === 'number' || type === 'integer';
export const isDate = ({ type }: Target): boolean => type === 'date' || type === 'date-time';

/** What shows that a cell no longer has what was once in it. */
export function damageOf(raw: Raw): { problem: string } | undefined {
  if (typeof raw !== 'string') {
    if (raw.kind === 'unusable') return { problem: raw.problem };
    if (raw.kind !== 'json' || !raw.json.includes('\ufffd')) return undefined;
  }
  const text = rawText(raw);
  if (MISREAD.test(text))
    return {
      problem: `has ${quote(text)}, in which a character is damaged. Correct it, or name the file's encoding`,
    };
  if (text.endsWith(CUT)) return { problem: 'was too long for a workbook, and is cut. Send it in a CSV' };
  if (text[0] === '#' && EXCEL_ERROR.test(text)) return { problem: `has the error ${text.slice(0, 20)}` };
  return isShortenedByExcel(text) ? { problem: `has ${text}, ${ROUNDED}` } : undefined;
}

/** The text whose spelling matters to the field, if the cell is that. */
export function spelledText(raw: Raw, target: Target): string | undefined {
  if (typeof raw !== 'string') {
    const isString = raw.kind === 'json' && raw.json.startsWith('"');
    return isString && !(isNumeric(target) && target.orText) ? raw.text : undefined;
  }
  // Where the schema takes either, a code stays text.
  const isCode =
    isNumeric(target) && target.orText && (target.type === 'integer' ? /^0\d|\D/ : /^0\d/).test(raw);
  return isCode ? undefined : raw;
}

/** The reading in the column's spelling, or the only one there is. */
function chosen<Key extends string>(readings: Partial<Record<Key, string>>, key?: Key): string | undefined {
  if (key) return readings[key];
  const all = Object.values<string | undefined>(readings).filter(Boolean);
  return all.every((each) => each === all[0]) ? all[0] : undefined;
}

function readNumber(raw: Raw, target: Target, { decimal, currency }: Spelling): Value {
  const text = spelledText(raw, target);
  const readings = text === undefined ? {} : numberReadings(text);
  const numeral = typeof raw !== 'string' && raw.kind === 'number' ? raw.numeral : chosen(readings, decimal);
  if (numeral === undefined) {
    if (decimal && (readings['.'] ?? readings[',']))
      return isNot(raw, `a number with a decimal ${decimal === '.' ? 'point' : 'comma'}`);
    if (target.orText) return JSON.stringify(rawText(raw));
    return isNot(
      raw,
      text?.endsWith('%') ? 'a plain number. Write 19% as 19 or as 0.19, whichever is meant' : 'a number',
    );
  }
  if (currency && text && (currencyIn(text) ?? currency) !== currency)
    return isNot(raw, `in ${currency} like the amounts above it. Give the currency a column of its own`);
  return target.type === 'integer' && numeral.includes('.') ? isNot(raw, 'a whole number') : numeral;
}

function readDate(raw: Raw, { type }: Target, { dateOrder }: Spelling): Value {
  const readings = dateReadings(rawText(raw), dateOrder === 'ymd');
  const date = chosen(readings, dateOrder);
  if (!date)
    return isNot(
      raw,
      dateOrder && chosen(readings) ? `a date with the ${ORDERS[dateOrder]} first` : 'a date',
    );
  if (type === 'date-time') return `"${date.includes('T') ? date : `${date}T00:00:00`}"`;
  const day = date.replace(/T00:00:00(\.0+)?Z?$/, '');
  return day.includes('T') ? isNot(raw, 'a date without a time') : `"${day}"`;
}

function readJson(raw: Raw, opening: string, what: string): Value {
  const text = rawText(raw);
  return text.startsWith(opening) && !isNestedTooDeeply(text) && !syntaxProblem(text)
    ? text
    : isNot(raw, what);
}

function readList(raw: Raw, { item }: Target): Value {
  const text = rawText(raw);
  if (text.startsWith('[') || item?.type === 'json' || item?.type === 'list')
    return readJson(raw, '[', 'a JSON list');
  const parts = text.split(item?.options.length ? /[;|\n,]/ : /[;|\n]/).map((part) => part.trim());
  // "Acme, Inc" is one item, and "red, green" is two.
  if (parts.length === 1 && text.includes(','))
    return isNot(raw, 'clearly one item or several. Put a semicolon between items, or after a single one');
  const items = parts
    .filter(Boolean)
    .map((part) => (item ? readValue(part, item, {}) : JSON.stringify(part)));
  return items.find((each) => typeof each !== 'string') ?? `[${(items as string[]).join(',')}]`;
}

/** The schema's own spelling of an option, if the text is one but for its case. */
function optionFor(text: string, options: string[]): string | undefined {
  const json = JSON.stringify(text);
  if (options.length === 0 || options.includes(json)) return json;
  const alike = options.filter((option) => plainText(option).toLowerCase() === text.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

function readTyped(raw: Raw, target: Target, spelling: Spelling): Value {
  const text = rawText(raw);
  switch (target.type) {
    case 'text': {
      const isPercent = typeof raw !== 'string' && raw.kind === 'number' && raw.isPercent;
      const shown = isPercent ? `${plainNumeral(`${text}e2`)}%` : text;
      return optionFor(shown, target.options) ?? JSON.stringify(shown);
    }
    case 'number':
    case 'integer':
      return readNumber(raw, target, spelling);
    case 'boolean':
      if (YES.includes(text.toLowerCase())) return 'true';
      return NO.includes(text.toLowerCase()) ? 'false' : isNot(raw, 'yes or no');
    case 'date':
    case 'date-time':
      return readDate(raw, target, spelling);
    case 'time':
      return timeOf(text) ? `"${timeOf(text)}"` : isNot(raw, 'a time of day');
    case 'list':
      return readList(raw, target);
    case 'json':
      return readJson(raw, '{', 'a JSON object');
    case 'any':
      if (typeof raw === 'string') return JSON.stringify(text);
      if (raw.kind === 'boolean') return text.toLowerCase();
      return raw.kind === 'number' && !raw.isCode ? raw.numeral : JSON.stringify(text);
  }
}

/** For a cell that is not empty. */
export function readValue(raw: Raw, target: Target, spelling: Spelling): Value {
  const damage = damageOf(raw);
  if (damage) return damage;
  if (typeof raw !== 'string' && raw.kind === 'json') {
    // JSON has its own types. Only a number for a text, and a string for what is no string, are converted.
    if (target.type === 'text' && /^-?\d/.test(raw.json)) return `"${raw.json}"`;
    const converts = isNumeric(target) || isDate(target) || target.type === 'boolean';
    if (!converts || !spelledText(raw, target)) return raw.json;
  }
  const isNull = target.nullable && target.type !== 'text' && rawText(raw).toLowerCase() === 'null';
  return isNull ? 'null' : readTyped(raw, target, spelling);
}
