// The keywords that look at one value and need no subschema.
import { SCHEMA_LIMITS, TooCostly, type Budget } from '../bounds.ts';
import { Decimal } from '../decimal.ts';
import type { Check } from '../evaluate.ts';
import { fail } from '../failure.ts';
import { canonical, findAmbiguous, kindOf, quote, type Value } from '../value.ts';
import { isNames, wrongShape, type Keywords } from './reader.ts';

export const TYPES = new Map([
  ['null', 'null'],
  ['boolean', 'a boolean'],
  ['string', 'a string'],
  ['number', 'a number'],
  ['integer', 'an integer'],
  ['array', 'an array'],
  ['object', 'an object'],
]);

const NAMED_CHOICES = 20;

/** `side` is where a value lies that is within the bound. */
const BOUNDS = [
  { inclusive: 'minimum', exclusive: 'exclusiveMinimum', side: 1, words: ['at least', 'greater than'] },
  { inclusive: 'maximum', exclusive: 'exclusiveMaximum', side: -1, words: ['at most', 'less than'] },
];

function codePoints(text: string, budget: Budget): number {
  budget.spend(text.length);
  let count = 0;
  for (let at = 0; at < text.length; at += text.codePointAt(at)! > 0xffff ? 2 : 1) count++;
  return count;
}

const SIZES: [suffix: string, unit: string, sizeOf: (value: Value, budget: Budget) => number | undefined][] =
  [
    [
      'Length',
      'character',
      (value, budget) => (typeof value === 'string' ? codePoints(value, budget) : undefined),
    ],
    ['Items', 'item', (value) => (Array.isArray(value) ? value.length : undefined)],
    ['Properties', 'member', (value) => (value instanceof Map ? value.size : undefined)],
  ];

export function counted(count: number, unit: string): string {
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
}

function* typeChecks(keywords: Keywords): Generator<Check> {
  const written = keywords.get('type');
  if (written === undefined) return;
  const types = new Set(typeof written === 'string' ? [written] : isNames(written) ? written : []);
  const words = [...types].map((type) => TYPES.get(type));
  if (words.length === 0 || words.includes(undefined))
    return keywords.flawed('type', wrongShape(`${[...TYPES.keys()].join(', ')} or a list of these`, written));
  // OpenAPI 3.0's way to allow null. Ignoring it would refuse what the author allowed.
  if (keywords.get('nullable') === true) types.add('null');
  const expected = `must be ${words.join(' or ')}, not `;
  yield (value) => {
    if (types.has(kindOf(value))) return undefined;
    if (!(value instanceof Decimal && types.has('integer')))
      return fail(expected + TYPES.get(kindOf(value)), 'type');
    return value.isInteger ? undefined : fail(`${expected}a fraction`);
  };
}

/** The canonical forms of the choices, but for strings, or why they cannot be read. */
function readChoices(choices: Value[], budget: Budget): Set<string> | string {
  const tooCostly = "comes after the schema's constants have taken too much work to read";
  if (budget.isSpent) return tooCostly;
  try {
    const ambiguous = findAmbiguous(choices, budget);
    if (ambiguous) return wrongShape('a constant', ambiguous);
    const others = choices.filter((choice) => typeof choice !== 'string');
    return new Set(others.map((choice) => canonical(choice, budget)));
  } catch (error) {
    if (error instanceof TooCostly) return tooCostly;
    throw error;
  }
}

function* choiceChecks(keywords: Keywords, keyword: string, choices: Value[]): Generator<Check> {
  const allowed = readChoices(choices, keywords.compiler.budget);
  if (typeof allowed === 'string') return keywords.flawed(keyword, allowed);
  const written = new Set(choices.filter((choice) => typeof choice === 'string'));
  const kinds = new Set(choices.map(kindOf));
  const named = choices.slice(0, NAMED_CHOICES).map((choice) => quote(choice));
  if (choices.length > NAMED_CHOICES) named.push(`and ${choices.length - NAMED_CHOICES} more`);
  const expected = `must be ${choices.length === 1 ? '' : 'one of '}${named.join(', ')}`;
  const isAllowed = (value: Value, budget: Budget): boolean => {
    if (typeof value !== 'string') return kinds.has(kindOf(value)) && allowed.has(canonical(value, budget));
    // A labelled list of codes is a oneOf of hundreds of constants, so a string must be cheap.
    budget.spend(value.length >> 5);
    return written.has(value);
  };
  yield (value, { budget }) =>
    isAllowed(value, budget) ? undefined : fail(expected, choices.length === 1 ? 'constant' : undefined);
}

function boundCheck(bound: Decimal, isStrict: boolean, { side, words }: (typeof BOUNDS)[number]): Check {
  const expected = `must be ${words[Number(isStrict)]} ${quote(bound)}`;
  return (value, { budget }) => {
    if (!(value instanceof Decimal)) return undefined;
    budget.spend(bound.digits.length >> 3);
    const room = side * value.compare(bound);
    return room > 0 || (room === 0 && !isStrict) ? undefined : fail(expected);
  };
}

const isDivisor = (value: Value): value is Decimal =>
  value instanceof Decimal && value.sign > 0 && value.digits.length <= SCHEMA_LIMITS.divisorDigits;

function* numberChecks(keywords: Keywords): Generator<Check> {
  for (const kind of BOUNDS) {
    const { inclusive, exclusive } = kind;
    // In draft-04 and OpenAPI 3.0 the exclusive keyword is a flag on the other one.
    const flag = keywords.get(exclusive);
    if (flag === true && keywords.get(inclusive) === undefined)
      keywords.flawed(exclusive, `is true, and needs "${inclusive}" beside it`);
    const bound = keywords.number(inclusive);
    if (bound) yield boundCheck(bound, flag === true, kind);
    const strictBound = typeof flag === 'boolean' ? undefined : keywords.number(exclusive);
    if (strictBound) yield boundCheck(strictBound, true, kind);
  }
  const shape = `a positive number of ${SCHEMA_LIMITS.divisorDigits} digits at most`;
  const divisor = keywords.read('multipleOf', shape, isDivisor);
  if (!divisor) return;
  const expected = `must be a multiple of ${quote(divisor)}`;
  yield (value, { budget }) =>
    value instanceof Decimal && !value.isMultipleOf(divisor, budget) ? fail(expected) : undefined;
}

function* sizeChecks(keywords: Keywords): Generator<Check> {
  for (const [suffix, unit, sizeOf] of SIZES) {
    const [min = 0, max = Infinity] = [keywords.count(`min${suffix}`), keywords.count(`max${suffix}`)];
    if (min === 0 && max === Infinity) continue;
    const [tooFew, tooMany] = [
      `must have at least ${counted(min, unit)}`,
      `must have at most ${counted(max, unit)}`,
    ];
    yield (value, { budget }) => {
      const size = sizeOf(value, budget);
      if (size === undefined) return undefined;
      return size < min ? fail(tooFew) : size > max ? fail(tooMany) : undefined;
    };
  }
}

export function* valueChecks(keywords: Keywords): Generator<Check> {
  yield* typeChecks(keywords);
  const [constant, choices] = [keywords.get('const'), keywords.list('enum')];
  if (constant !== undefined) yield* choiceChecks(keywords, 'const', [constant]);
  if (choices) yield* choiceChecks(keywords, 'enum', choices);
  yield* numberChecks(keywords);
  yield* sizeChecks(keywords);

  const source = keywords.text('pattern');
  if (source === undefined) return;
  const pattern = keywords.pattern(source, 'pattern');
  if (!pattern) return;
  const expected = `must match the pattern ${quote(source, 300)}`;
  yield (value, { budget }) =>
    typeof value === 'string' && !pattern(value, budget) ? fail(expected) : undefined;
}
