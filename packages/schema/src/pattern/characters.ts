import type { AST } from '@eslint-community/regexpp';
import type { Flags } from './syntax.ts';

type Test = (character: number) => boolean;
export type CharacterNode = AST.Character | AST.CharacterSet | AST.CharacterClass;

/** Keyed by the language's own fixed list of escapes, such as \d and \p{Letter}. */
const builtIn = new Map<string, Test>();

function builtInTest(escape: string): Test {
  if (!builtIn.has(escape)) {
    const expression = new RegExp(escape, 'u');
    const test: Test = (character) => expression.test(String.fromCodePoint(character));
    const ascii = Array.from({ length: 128 }, (_, character) => test(character));
    builtIn.set(escape, (character) => (character < 128 ? ascii[character]! : test(character)));
  }
  return builtIn.get(escape)!;
}

const IN_ALL_SCRIPTS = new Map([
  ['\\d', '\\p{Nd}'],
  ['\\D', '\\P{Nd}'],
  ['\\w', '[\\p{L}\\p{N}_]'],
  ['\\W', '[^\\p{L}\\p{N}_]'],
]);

function escapeTest(escape: string, { allScripts }: Flags): Test {
  return builtInTest((allScripts && IN_ALL_SCRIPTS.get(escape)) || escape);
}

export function wordTest(flags: Flags): Test {
  return escapeTest('\\w', flags);
}

export function lineEndTest({ python }: Flags): Test {
  return python ? (character) => character === 10 : builtInTest('[\\n\\r\\u2028\\u2029]');
}

/** A character whose other case is several, as with ß, stays as it is. */
function recase(character: number, method: 'toUpperCase' | 'toLowerCase', { ascii }: Flags): number {
  if (character >= 128) {
    const text = ascii ? '' : String.fromCodePoint(character)[method]();
    return text.length === (character > 0xffff ? 2 : 1) ? text.codePointAt(0)! : character;
  }
  const isLetter = (character | 32) >= 97 && (character | 32) <= 122;
  return !isLetter ? character : method === 'toUpperCase' ? character & ~32 : character | 32;
}

/** The same for characters that differ only in case, if the flags say to ignore that. */
export function folded(character: number, flags: Flags): number {
  return flags.ignoreCase ? recase(recase(character, 'toUpperCase', flags), 'toLowerCase', flags) : character;
}

function inAnyCase(test: Test, flags: Flags): Test {
  if (!flags.ignoreCase) return test;
  return (character) => {
    const lower = folded(character, flags);
    return test(character) || test(lower) || test(recase(lower, 'toUpperCase', flags));
  };
}

export function characterTest(node: CharacterNode | AST.CharacterClassElement, flags: Flags): Test {
  switch (node.type) {
    case 'Character': {
      const { value, raw } = node;
      // \h and \R mean something elsewhere. Reading them as letters would give wrong verdicts.
      if (/^\\[a-z]$/i.test(raw) && raw.charCodeAt(1) === value)
        throw new SyntaxError(`${raw} is not an escape`);
      const wanted = folded(value, flags);
      return (character) => folded(character, flags) === wanted;
    }
    case 'CharacterClassRange': {
      const [min, max] = [node.min.value, node.max.value];
      return inAnyCase((character) => character >= min && character <= max, flags);
    }
    case 'CharacterSet': {
      if (node.kind === 'property') return inAnyCase(builtInTest(node.raw), flags);
      if (node.kind !== 'any') return escapeTest(node.raw, flags);
      const isLineEnd = lineEndTest(flags);
      return (character) => flags.dotAll || !isLineEnd(character);
    }
    case 'CharacterClass': {
      const { negate, elements, raw } = node;
      if (/.\[:[a-z]+:\]$|^\[\[:[a-z]+:\]$/.test(raw))
        throw new SyntaxError('POSIX classes are not supported');
      const tests = elements.map((element) => characterTest(element, flags));
      return (character) => tests.some((test) => test(character)) !== negate;
    }
    default:
      throw new SyntaxError('class set expressions are not supported');
  }
}

/** In steps, at worst. */
export function characterCost(node: CharacterNode | AST.CharacterClassElement, flags: Flags): number {
  if (node.type === 'CharacterClass')
    return node.elements.reduce((sum, each) => sum + characterCost(each, flags), 0.5);
  return (node.type === 'CharacterSet' ? 2 : 0.5) + (flags.ignoreCase ? 2 : 0);
}
