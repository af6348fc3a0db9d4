import { isDeepStrictEqual } from 'node:util';
import { isNestedTooDeeply, parseJson, STRING_OR_NUMBER } from './json-text.ts';
import { LIMITS } from './limits.ts';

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

/** Whether two valid texts differ at most in spacing, escapes and the order of members. */
export function sameJson(a: string, b: string): boolean {
  // Numbers become tagged strings, so that they compare digit for digit.
  const exact = (text: string): unknown =>
    JSON.parse(text.replace(STRING_OR_NUMBER, (t) => (t.startsWith('"') ? `"s${t.slice(1)}` : `"n${t}"`)));
  return a === b || isDeepStrictEqual(exact(a), exact(b));
}
