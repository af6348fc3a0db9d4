import { cleanText } from '@karma-rpa/protocol';
import { COST, type Budget } from './bounds.ts';
import { Decimal } from './decimal.ts';

export type Members = Map<string, Value>;
export type Value = null | boolean | string | Decimal | Value[] | Members | Ambiguous;
export type Kind = 'null' | 'boolean' | 'string' | 'number' | 'array' | 'object';

/** Stands in for valid JSON that parsers read differently, so that a machine might not see what we see. */
export class Ambiguous {
  /** Completes "It has …". */
  constructor(readonly what: string) {}
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:[\]{}]+/g;
const MAX_EXPONENT = 1e15;

/** Reads text that is known to be valid JSON of bounded depth. Also gives the first ambiguity, if it has any. */
export function readValue(text: string): { value: Value; ambiguous?: Ambiguous } {
  const tokens = text.match(TOKEN)!;
  let at = 0;
  let first: Ambiguous | undefined;

  function ambiguous(what: string): Ambiguous {
    const standIn = new Ambiguous(what);
    first ??= standIn;
    return standIn;
  }

  function next(): Value {
    const token = tokens[at++]!;
    if (token[0] === '"') return token.includes('\\') ? (JSON.parse(token) as string) : token.slice(1, -1);
    if (token === 'null') return null;
    if (token === 'true' || token === 'false') return token === 'true';
    if (token === '[') {
      const items: Value[] = [];
      while (tokens[at] !== ']') items.push(next());
      at++;
      return items;
    }
    if (token === '{') {
      const members: Members = new Map();
      while (tokens[at] !== '}') {
        const name = next() as string;
        const member = next();
        members.set(
          name,
          members.has(name) ? ambiguous(`the member ${quote(name)} twice in one object`) : member,
        );
      }
      at++;
      return members;
    }
    const number = new Decimal(token);
    return Math.abs(number.exponent) > MAX_EXPONENT
      ? ambiguous('a number with an exponent over 10^15')
      : number;
  }
  return { value: next(), ambiguous: first };
}

export function findAmbiguous(value: Value, budget: Budget): Ambiguous | undefined {
  budget.spend(COST.member);
  if (value instanceof Ambiguous) return value;
  if (!(value instanceof Map || Array.isArray(value))) return undefined;
  for (const part of value.values()) {
    const found = findAmbiguous(part, budget);
    if (found) return found;
  }
  return undefined;
}

/** The same text for values that JSON Schema calls equal, so that a Set can compare them. */
export function canonical(value: Value, budget: Budget): string {
  let text: string;
  if (value instanceof Decimal) text = `${value.sign < 0 ? '-' : ''}${value.digits}e${value.exponent}`;
  else if (Array.isArray(value)) text = `[${value.map((item) => canonical(item, budget)).join()}]`;
  else if (value instanceof Map) {
    const members = [...value].map(([name, member]) => canonical(name, budget) + canonical(member, budget));
    text = `{${members.sort().join()}}`;
  } else text = JSON.stringify(value);
  budget.spend(COST.canonicalValue + (text.length >> 1));
  return text;
}

export function kindOf(value: Value): Kind {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value as 'boolean' | 'string';
  return value instanceof Decimal ? 'number' : Array.isArray(value) ? 'array' : 'object';
}

export function shorten(text: string, maxLength: number): string {
  const cut = cleanText(text, maxLength);
  return cut.length < text.length ? `${cut}…` : cut;
}

/** A value as JSON, short enough for a message. */
export function quote(value: Value, maxLength = 100): string {
  if (value instanceof Decimal) return shorten(value.text, maxLength);
  if (typeof value === 'string') return JSON.stringify(shorten(value, maxLength));
  if (Array.isArray(value)) return shorten(`[${value.map((item) => quote(item)).join()}]`, maxLength);
  if (!(value instanceof Map)) return JSON.stringify(value);
  return shorten(
    `{${[...value].map(([name, member]) => `${quote(name)}:${quote(member)}`).join()}}`,
    maxLength,
  );
}
