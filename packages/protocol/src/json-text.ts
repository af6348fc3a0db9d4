// Inputs, outputs and schemas pass through as the text that their sender wrote, because JSON.parse
// rounds a 19-digit account number. These functions read such text and cut it out of a message.
// None of them recurses, and all of them run in a browser.
import { LIMITS } from './limits.ts';

/** JSON as its author wrote it. */
export type JsonText = string;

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

/** A value for people: a string without its quotes, and anything else as written. */
export function plainText(text: JsonText): string {
  return parseJsonString(text) ?? text;
}

/** What keeps the text from being one JSON value, if anything. */
export function syntaxProblem(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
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
export function jsonElements(text: string | undefined, max = Infinity): string[] | undefined {
  const array = text?.trimStart();
  if (!array?.startsWith('[')) return undefined;
  const elements: string[] = [];
  for (const element of parts(array)) if (elements.push(element) === max) break;
  return elements;
}

/** Visits each member of an object, and tells whether the text is one. */
function eachMember(text: string | undefined, visit: (name: string, value: JsonText) => void): boolean {
  const object = text?.trimStart();
  if (!object?.startsWith('{')) return false;
  for (const part of parts(object)) {
    const end = closingQuote(part, 0);
    const written = part.slice(1, end);
    const name = written.includes('\\') ? (parseJson(`"${written}"`) as string) : written;
    visit(name, part.slice(part.indexOf(':', end) + 1).trim());
  }
  return true;
}

/** The text of every member of an object, or undefined if the text is no object. */
export function jsonEntries(text: string | undefined): Map<string, JsonText> | undefined {
  const entries = new Map<string, JsonText>();
  return eachMember(text, (name, value) => entries.set(name, value)) ? entries : undefined;
}

/** The text of an object's named members, or undefined if the text is no object. */
export function jsonMembers<Name extends string>(
  text: string | undefined,
  names: readonly Name[],
): Partial<Record<Name, string>> | undefined {
  const members: Partial<Record<Name, string>> = {};
  const isObject = eachMember(text, (name, value) => {
    if (names.includes(name as Name)) members[name as Name] = value;
  });
  return isObject ? members : undefined;
}

export function jsonMember(text: string | undefined, name: string): JsonText | undefined {
  return jsonMembers(text, [name])?.[name];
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

export const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

const STRING_OR_LAYOUT = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[{]\s*[\]}]|[[\]{},:]|\s+/g;

/** Changes the spacing between tokens, and nothing else. The text may be cut off anywhere. */
export function indentJson(text: JsonText): JsonText {
  let depth = 0;
  const newLine = (step: number): string => `\n${'  '.repeat((depth = Math.max(0, depth + step)))}`;
  return text.replace(STRING_OR_LAYOUT, (token) => {
    if (token.startsWith('"')) return token;
    if (token === '[' || token === '{') return token + newLine(1);
    if (token === ']' || token === '}') return newLine(-1) + token;
    if (token === ',') return token + newLine(0);
    return token === ':' ? ': ' : token.replace(/\s+/, '');
  });
}
