import { isCleanText, LIMITS } from '@karma-rpa/protocol';
import { invalidRequest } from '@karma-rpa/runtime';

/** Postgres keeps 32 compiled patterns. With more it would compile each of them again for every row. */
const MAX_WORDS = 30;

const escaped = (char: string): string => `\\U${char.codePointAt(0)!.toString(16).padStart(8, '0')}`;

function eitherCase(char: string): string {
  const cases = [char, char.toLowerCase(), char.toUpperCase()].filter((each) => [...each].length === 1);
  return `[${cases.map(escaped).join('')}]`;
}

/**
 * One pattern for each word, for `~ ALL (…)`. They spell out both letter cases, because in a database with the
 * C locale ILIKE and lower() know only ASCII.
 */
export function wordPatterns(search = ''): string[] {
  if (!isCleanText(search, LIMITS.nameLength)) {
    throw invalidRequest(`search: can have ${LIMITS.nameLength} characters at most, and no NUL`);
  }
  const words = [...new Set(search.match(/\S+/g))];
  if (words.length > MAX_WORDS) throw invalidRequest(`search: can have ${MAX_WORDS} words at most`);
  return words.map((word) => [...word].map(eitherCase).join(''));
}
