import { indentJson, type JsonText } from '@karma-rpa/protocol/json-text';

const STRING = /("[^"\\]*(?:\\.[^"\\]*)*"?)/;
const ESCAPE = /\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|\\r\\n|\\u[\da-f]{4}|\\["\\/bfnrt]/gi;
/** These would show as nothing, or turn the text around them. Joiners belong to emoji and to some scripts. */
const UNSEEN = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu;

const escaped = (char: string): string =>
  char
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

function unescaped(literal: string): string {
  const read = (escape: string): string =>
    escape === '\\r\\n' ? '\n' : (JSON.parse(`"${escape}"`) as string);
  return literal.replace(ESCAPE, read).replace(UNSEEN, escaped);
}

/**
 * JSON for people: indented, with its strings as they read and its numbers untouched. The parts at odd places are the
 * strings, and a string that stands alone has no quotes. The text may be cut off anywhere.
 */
export function readableParts(json: JsonText): string[] {
  if (/^"[^"]/.test(json)) return [unescaped(/^"([^"\\]*(?:\\.[^"\\]*)*)/.exec(json)![1]!)];
  return indentJson(json)
    .split(STRING)
    .map((part, at) => (at % 2 === 0 ? part : unescaped(part)));
}
