// Most schemas come from JavaScript or Python. What only Python's syntax has is rewritten, so that one parser reads both.
import { RegExpParser, type AST } from '@eslint-community/regexpp';

export interface Flags {
  /** Whether a character is a code point and not a UTF-16 unit. */
  unicode: boolean;
  /** Where the two languages give the same syntax different meanings, Python's applies. */
  python: boolean;
  ignoreCase: boolean;
  multiline: boolean;
  dotAll: boolean;
  /** Python's (?a): only ASCII letters have a case. */
  ascii: boolean;
  /** Python's (?u): \d, \w and \b know every script. */
  allScripts: boolean;
}

const parser = new RegExpParser({ ecmaVersion: 2025 });

const LEADING_FLAGS = /^(\^|\\A)?((?:\(\?[aimsux]+\))+)/;
const OUTSIDE_CLASSES =
  /\\U[\da-fA-F]{8}|\\[pPu]\{[\w=]*\}|\\[^]|\(\?#[^)]*\)?|\(\?P<|\(\?P=\w+\)|\{\d*,\d*\}|\{\d+\}|[^]/u;
const tokensWith = (characterClass: RegExp): RegExp =>
  new RegExp(`${characterClass.source}|${OUTSIDE_CLASSES.source}`, 'gu');
// A class or a comment that is never closed runs to the end, so that no text is scanned twice.
const JAVASCRIPT_TOKENS = tokensWith(/\[(?:\\[^]|[^\]\\])*\]?/u);
/** Here a class may begin with "]". */
const PYTHON_TOKENS = tokensWith(/\[\^?\]?(?:\\[^]|[^\]\\])*\]?/u);

const PYTHON_ONLY = /^(?:\\[AZz]$|\\U.{8}|\(\?[P#]|\{,)/;
const REWRITTEN = new Map([
  ['\\A', '(?-m:^)'],
  ['\\Z', '(?-m:$)'],
  ['\\z', '(?-m:$)'],
  ['(?P<', '(?<'],
  ...['{', '}', ']'].map((bracket) => [bracket, `\\${bracket}`] as const),
]);

/** In a form that means the same inside and outside a class, with and without Unicode mode. */
function literal(character: number): string {
  if (character > 0x10ffff) throw new SyntaxError('there is no such character');
  return character < 128 ? `\\x${character.toString(16).padStart(2, '0')}` : String.fromCodePoint(character);
}

/** Unicode mode forbids needless escapes such as \_, which are everywhere. */
function rewriteEscape(escape: string): string {
  if (escape === '\\a') return literal(7);
  if (/^\\U.{8}$/.test(escape)) return literal(parseInt(escape.slice(2), 16));
  return /^\\[a-z\d]/i.test(escape) ? escape : literal(escape.codePointAt(1)!);
}

function rewrite(token: string): string {
  if (REWRITTEN.has(token)) return REWRITTEN.get(token)!;
  if (token.length === 1) return token;
  if (token.startsWith('\\')) return rewriteEscape(token);
  if (token.startsWith('{,')) return `{0${token.slice(1)}`;
  if (token.startsWith('(?#') && token.endsWith(')')) return '';
  if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
  return token.replace(/^(\[\^?)\](?=[^])/, '$1\\]').replace(/\\U[\da-fA-F]{8}|\\[^]/gu, rewriteEscape);
}

function tokenize(source: string, isVerbose: boolean): string[] {
  const expression = isVerbose ? new RegExp(`#[^\\n]*|${PYTHON_TOKENS.source}`, 'gu') : JAVASCRIPT_TOKENS;
  const tokens: string[] = source.match(expression) ?? [];
  if (isVerbose) return tokens.filter((token) => !/^[# \t-\r]/.test(token));
  // "[]a]" leaves a stray bracket in JavaScript, where "[]" is a class of its own.
  return tokens.includes(']') ? source.match(PYTHON_TOKENS)! : tokens;
}

/** Throws a SyntaxError that says why the pattern cannot be read. */
export function parsePattern(source: string): { tree: AST.Pattern; flags: Flags } {
  const [prefix = '', anchor = '', letters = ''] = LEADING_FLAGS.exec(source) ?? [];
  const tokens = tokenize(anchor + source.slice(prefix.length), letters.includes('x'));
  const text = tokens.map(rewrite).join('');
  const parse = (unicode: boolean): { tree: AST.Pattern; flags: Flags } => ({
    tree: parser.parsePattern(text, 0, text.length, { unicode }),
    flags: {
      unicode,
      python: letters !== '' || tokens.some((token) => PYTHON_ONLY.test(token)),
      ignoreCase: letters.includes('i'),
      multiline: letters.includes('m'),
      dotAll: letters.includes('s'),
      ascii: letters.includes('a'),
      allScripts: letters.includes('u'),
    },
  });
  try {
    return parse(true);
  } catch {
    // JSON Schema asks for Unicode mode, but much JavaScript is written without it, as in [\w-.].
    return parse(false);
  }
}

/** The flags inside a group such as (?i:…). */
export function flagsWithin({ modifiers }: AST.Group, outer: Flags): Flags {
  if (!modifiers) return outer;
  const isOn = (flag: 'ignoreCase' | 'multiline' | 'dotAll'): boolean =>
    modifiers.add[flag] || (outer[flag] && !modifiers.remove?.[flag]);
  return { ...outer, ignoreCase: isOn('ignoreCase'), multiline: isOn('multiline'), dotAll: isOn('dotAll') };
}
