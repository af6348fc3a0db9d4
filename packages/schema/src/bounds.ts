export const SCHEMA_LIMITS = {
  /** One check may take this many steps, and more for each character of the input. So may reading a schema. */
  steps: 2_000_000,
  stepsPerCharacter: 20,
  /** A quick check gives up after this many steps, or on a longer input. */
  quickSteps: 20_000,
  quickLength: 8192,
  /** Subschemas in progress at once. It keeps a check within the call stack. */
  depth: 800,
  /** In one schema. They bound the time and the memory that reading it takes. */
  subschemas: 30_000,
  patterns: 4000,
  patternLength: 2000,
  /** Over all the patterns of a schema, with counted repetitions written out, and one for each character. */
  patternStates: 100_000,
  groupNesting: 50,
  /** Choices that a pattern with a backreference may have left to try. It bounds a check's memory. */
  openChoices: 100_000,
  /** Different \p{…} escapes in a schema. The first use of each builds a table. */
  unicodeProperties: 50,
  uriLength: 500,
  divisorDigits: 100,
} as const;

/** A step is one state of a pattern at one character. Other work is priced against that. */
export const COST = {
  subschema: 4,
  keyword: 2,
  member: 2,
  canonicalValue: 40,
  coverage: 24,
  division: 30,
  backtracking: 2,
} as const;

export class TooCostly extends Error {}

/** Counts steps and not time, so that a verdict is the same on every replica and under any load. */
export class Budget {
  constructor(private left: number) {}

  get isSpent(): boolean {
    return this.left < 0;
  }

  spend(steps: number): void {
    if ((this.left -= steps) < 0) throw new TooCostly();
  }
}
