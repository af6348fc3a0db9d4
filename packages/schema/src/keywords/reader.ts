import type { Budget } from '../bounds.ts';
import { Decimal } from '../decimal.ts';
import type { Check, Subschema } from '../evaluate.ts';
import { doubt } from '../failure.ts';
import { pointerTo, type Flaw } from '../flaw.ts';
import type { Patterns } from '../pattern/compile.ts';
import type { Pattern } from '../pattern/match.ts';
import { Ambiguous, kindOf, quote, type Kind, type Members, type Value } from '../value.ts';

export interface Compiler {
  /** For reading constants. References into one can have the same values read many times over. */
  budget: Budget;
  patterns: Patterns;
  flaws: Flaw[];
  /** What stands directly under a `properties`. */
  memberSchemas: Set<Value>;
  subschema(source: Value, parent: Subschema, location: string): Subschema;
}

const KEYWORDS_BY_KIND: Partial<Record<Kind, string[]>> = {
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'divisibleBy'],
  string: ['minLength', 'maxLength', 'pattern'],
  array: ['minItems', 'maxItems', 'uniqueItems', 'prefixItems', 'minContains', 'maxContains'],
  object: [
    ...['minProperties', 'maxProperties', 'properties', 'patternProperties', 'required'],
    ...['dependencies', 'dependentRequired', 'dependentSchemas'],
  ],
};

/** The only kind of value that meets a keyword. Every value meets one that is not listed. */
const MET_BY = new Map(
  Object.entries(KEYWORDS_BY_KIND).flatMap(([kind, keywords]) => keywords.map((keyword) => [keyword, kind])),
);

export function wrongShape(shape: string, value: Value): string {
  if (value instanceof Ambiguous) return `is ambiguous: the schema has ${value.what}`;
  if (value instanceof Map || Array.isArray(value))
    return `must be ${shape}, and this ${kindOf(value)} is not`;
  return `must be ${shape}, not ${quote(value)}`;
}

export const isNames = (value: Value): value is string[] =>
  Array.isArray(value) && value.every((name) => typeof name === 'string');

/** Reads the keywords of one subschema. One of the wrong shape reads as absent, and leaves a doubt in its place. */
export class Keywords {
  /** For the values that meet a flawed keyword. */
  readonly doubts: Check[] = [];
  private readonly flaws = new Map<string, Flaw>();

  constructor(
    readonly source: Members,
    readonly owner: Subschema,
    readonly compiler: Compiler,
  ) {}

  get(keyword: string): Value | undefined {
    return this.source.get(keyword);
  }

  /** Records a flaw, and leaves it to the caller to say which values meet it. */
  record(path: string[], problem: string): Flaw {
    const flaw = { pointer: pointerTo(this.owner.location, ...path), problem };
    this.compiler.flaws.push(flaw);
    return flaw;
  }

  flawed(keyword: string, problem: string, ...within: string[]): undefined {
    const [flaw, kind] = [this.record([keyword, ...within], problem), MET_BY.get(keyword)];
    if (this.flaws.has(keyword)) return undefined;
    this.flaws.set(keyword, flaw);
    this.doubts.push((value) => (kind === undefined || kind === kindOf(value) ? doubt(flaw) : undefined));
    return undefined;
  }

  /** For a keyword whose meaning depends on these. It must not fail a value that they might have saved. */
  isFlawed(...keywords: string[]): boolean {
    return keywords.some((keyword) => this.flaws.has(keyword));
  }

  read<T extends Value>(keyword: string, shape: string, fits: (value: Value) => value is T): T | undefined {
    const value = this.get(keyword);
    return value === undefined || fits(value) ? value : this.flawed(keyword, wrongShape(shape, value));
  }

  text(keyword: string): string | undefined {
    return this.read(keyword, 'a string', (value) => typeof value === 'string');
  }

  flag(keyword: string): boolean | undefined {
    return this.read(keyword, 'true or false', (value) => typeof value === 'boolean');
  }

  number(keyword: string): Decimal | undefined {
    return this.read(keyword, 'a number', (value) => value instanceof Decimal);
  }

  count(keyword: string): number | undefined {
    const isCount = (value: Value): value is Decimal =>
      value instanceof Decimal && value.isInteger && value.sign >= 0;
    const count = this.read(keyword, 'a whole number', isCount);
    return count && Number(count.text);
  }

  list(keyword: string): Value[] | undefined {
    return this.read(keyword, 'an array', (value) => Array.isArray(value));
  }

  members(keyword: string): [string, Value][] {
    const written = this.get(keyword);
    // PHP and Lua write an empty object so.
    if (Array.isArray(written) && written.length === 0) return [];
    return [...(this.read(keyword, 'an object', (value) => value instanceof Map) ?? [])];
  }

  pattern(source: string, keyword: string, ...within: string[]): Pattern | undefined {
    const pattern = this.compiler.patterns.compile(source);
    if (typeof pattern !== 'string') return pattern;
    return this.flawed(keyword, `is a pattern that cannot be used (${pattern})`, ...within);
  }

  child(source: Value, ...path: (string | number)[]): Subschema {
    return this.compiler.subschema(source, this.owner, pointerTo(this.owner.location, ...path));
  }

  schema(keyword: string): Subschema | undefined {
    const source = this.get(keyword);
    return source === undefined ? undefined : this.child(source, keyword);
  }

  schemas(keyword: string): Subschema[] | undefined {
    return this.list(keyword)?.map((source, index) => this.child(source, keyword, index));
  }
}
