// Between JSON text and a program's values, with no digit rounded and no content dropped. It runs in a browser too.
// Node 20 gives neither a reviver nor a replacer a number's digits. So such a number crosses JSON.parse and
// JSON.stringify as a string behind a random mark, which no sender's text can imitate.
import { jsonElements, jsonEntries, STRING_OR_NUMBER, type JsonText } from './json-text.ts';
import { randomHex } from './text.ts';

/** JSON text that `stringifyJson` writes out unchanged. */
export class RawJson {
  constructor(readonly text: string) {}
}

export function rawOrNull(text: JsonText | undefined): RawJson | null {
  return text ? new RawJson(text) : null;
}

/** Like JSON.stringify, but splices in each RawJson. */
export function stringifyJson(value: unknown): string {
  if (value instanceof RawJson) return value.text;
  if (Array.isArray(value)) return `[${value.map(stringifyJson).join(',')}]`;
  if (value === null || typeof value !== 'object' || 'toJSON' in value)
    return JSON.stringify(value) ?? 'null';
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${JSON.stringify(name)}:${stringifyJson(member)}`);
  return `{${members.join(',')}}`;
}

/**
 * Parses a valid message of ours. The members with these names hold other people's JSON: unless it is null, each
 * becomes what `keep` makes of its text.
 */
export function parseKeepingText(
  text: JsonText,
  names: ReadonlySet<string>,
  keep: (text: JsonText) => unknown = (kept) => kept,
): unknown {
  const read = (value: JsonText): unknown => {
    const entries = jsonEntries(value);
    if (!entries) return jsonElements(value)?.map(read) ?? JSON.parse(value);
    return Object.fromEntries(
      [...entries].map(([name, each]) => [
        name,
        names.has(name) && each !== 'null' ? keep(each) : read(each),
      ]),
    );
  };
  return read(text);
}

/** A decimal with more digits than a number holds. Arithmetic rounds it; as text, and when sent on, it is whole. */
export class LongDecimal extends Number {
  constructor(readonly text: string) {
    super(text);
  }

  override toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

const MAY_BE_ROUNDED = /\d[\d.]{15}|\d[eE][+-]?\d{3,}(?![\w"-])/;
const INTEGER = /^-?\d+$/;
/** The most that `toExponential` writes. */
const MAX_DIGITS = 101;

function significantDigits(numeral: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(numeral.split(/e/i)[0]!.replace('.', ''))?.[0] ?? '';
}

function isRounded(numeral: string): boolean {
  const value = Number(numeral);
  if (INTEGER.test(numeral)) return !Number.isSafeInteger(value);
  const digits = significantDigits(numeral);
  if (digits === significantDigits(String(value))) return false;
  // C and .NET write 0.1 as 0.10000000000000001, which is that same number with more of its digits.
  return digits.length > MAX_DIGITS || digits !== significantDigits(value.toExponential(digits.length - 1));
}

/** What a number would round becomes a bigint or a LongDecimal, or else a string. */
export function parseExactly(text: string, bigIntegers: 'bigint' | 'string'): unknown {
  if (!MAY_BE_ROUNDED.test(text)) return JSON.parse(text);
  const mark = bigIntegers === 'bigint' ? randomHex() : '';
  const quoted = text.replace(STRING_OR_NUMBER, (token) =>
    !token.startsWith('"') && isRounded(token) ? `"${mark}${token}"` : token,
  );
  if (!mark || quoted.length === text.length) return JSON.parse(quoted);
  return JSON.parse(quoted, (_name, value: unknown) => {
    if (typeof value !== 'string' || !value.startsWith(mark)) return value;
    const numeral = value.slice(mark.length);
    return INTEGER.test(numeral) ? BigInt(numeral) : new LongDecimal(numeral);
  });
}

const tagOf = (value: unknown): string => Object.prototype.toString.call(value);

/** `given` is the caller's value, and `value` what its `toJSON` made of it. */
function isChanged(given: unknown, value: unknown, inArray: boolean): boolean {
  // Node-RED's functions make their dates in another realm, where `instanceof` fails.
  if (typeof given === 'object' && tagOf(given) === '[object Date]') return Number.isNaN(Number(given));
  if (ArrayBuffer.isView(given)) return true;
  if (value === undefined) return inArray;
  if (typeof value === 'number') return !Number.isFinite(value);
  if (typeof value !== 'object') return typeof value === 'function' || typeof value === 'symbol';
  if (value === null || Array.isArray(value)) return false;
  // A Promise, a Map, an Error and their like keep their content where JSON does not look.
  if (tagOf(value) !== '[object Object]') return true;
  // So does a class whose fields are all private.
  const parent: unknown = Object.getPrototypeOf(value);
  return parent !== null && Object.getPrototypeOf(parent) !== null && Object.keys(value).length === 0;
}

/**
 * Writes a bigint, a LongDecimal and a RawJson as they are.
 * Throws for what JSON.stringify would silently turn into null, {}, nothing or a list of bytes.
 */
export function stringifyExactly(input: unknown): string {
  let mark: string | undefined;
  const spliced: string[] = [];
  const splice = (text: string): string => `${(mark ??= randomHex())}${spliced.push(text) - 1}`;
  const text = JSON.stringify(input, function (this: Record<string, unknown>, name, value: unknown) {
    const given = this[name];
    if (given instanceof LongDecimal) return splice(given.text);
    if (value instanceof RawJson) return splice(value.text);
    if (typeof value === 'bigint') return splice(String(value));
    if (!isChanged(given, value, Array.isArray(this))) return value;
    throw new TypeError(`${name ? `"${name}"` : 'it'} holds a value that JSON cannot express`);
  });
  return mark ? text.replace(new RegExp(`"${mark}(\\d+)"`, 'g'), (_, at) => spliced[Number(at)]!) : text;
}
