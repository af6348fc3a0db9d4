// Inputs, outputs and schemas pass through as the text that their sender wrote, because JSON.parse
// rounds a 19-digit account number. These functions cut such text out of a message and splice it into
// another. None of them recurses on what a sender controls.
import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from './limits.ts';

/** JSON text that `stringifyJson` writes out unchanged. */
export class RawJson {
  constructor(readonly text: string) {}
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

/** The parsed value, or undefined for missing or malformed text. */
export function parseJson(text: string | undefined): unknown {
  if (text === undefined) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The parsed string, or undefined if the text is anything else. */
export function parseJsonString(text: string | undefined): string | undefined {
  return text?.startsWith('"') ? (parseJson(text) as string | undefined) : undefined;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** The comma-separated parts of an array or object. They are not validated, so one bad part spoils no other. */
function* parts(text: string): Generator<string> {
  let depth = 0;
  let start = 1;
  for (let at = 1; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = closingQuote(text, at);
    else if (char === '[' || char === '{') depth++;
    else if (char === ']' || char === '}' ? depth-- === 0 : char === ',' && depth === 0) {
      const part = text.slice(start, at).trim();
      if (part !== '') yield part;
      if (depth < 0) return;
      start = at + 1;
    }
  }
  yield text.slice(start).trim();
}

/** The text of an array's first `max` elements, or undefined if the text is no array. */
export function jsonElements(text: string | undefined, max: number): string[] | undefined {
  const array = text?.trimStart();
  if (!array?.startsWith('[')) return undefined;
  const elements: string[] = [];
  for (const element of parts(array)) if (elements.push(element) === max) break;
  return elements;
}

/** The text of an object's named members, or undefined if the text is no object. */
export function jsonMembers<Name extends string>(
  text: string | undefined,
  names: readonly Name[],
): Partial<Record<Name, string>> | undefined {
  const object = text?.trimStart();
  if (!object?.startsWith('{')) return undefined;
  const members: Partial<Record<Name, string>> = {};
  for (const part of parts(object)) {
    const end = closingQuote(part, 0);
    const written = part.slice(1, end);
    const name = (written.includes('\\') ? parseJson(`"${written}"`) : written) as Name;
    if (names.includes(name)) members[name] = part.slice(part.indexOf(':', end) + 1).trim();
  }
  return members;
}

export function isNestedTooDeeply(text: string, maxNesting: number = LIMITS.nesting): boolean {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = closingQuote(text, at);
    else if (char === ']' || char === '}') depth--;
    else if ((char === '[' || char === '{') && ++depth > maxNesting) return true;
  }
  return false;
}

export interface JsonProblem {
  tooLarge: boolean;
  /** Completes a sentence that starts with the value's name. */
  problem: string;
}

/** What keeps the text from being stored and passed on, if anything. */
export function checkJson(text: string, maxBytes: number): JsonProblem | undefined {
  const bytes = Buffer.byteLength(text);
  if (bytes > maxBytes)
    return { tooLarge: true, problem: `is ${bytes} bytes, over the limit of ${maxBytes}` };
  if (isNestedTooDeeply(text)) {
    return { tooLarge: false, problem: `is nested deeper than ${LIMITS.nesting} levels` };
  }
  return parseJson(text) === undefined ? { tooLarge: false, problem: 'is not valid JSON' } : undefined;
}

export const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Whether two valid texts differ at most in spacing, escapes and the order of members. */
export function sameJson(a: string, b: string): boolean {
  // Numbers become tagged strings, so that they compare digit for digit.
  const exact = (text: string): unknown =>
    JSON.parse(text.replace(STRING_OR_NUMBER, (t) => (t.startsWith('"') ? `"s${t.slice(1)}` : `"n${t}"`)));
  return a === b || isDeepStrictEqual(exact(a), exact(b));
}
