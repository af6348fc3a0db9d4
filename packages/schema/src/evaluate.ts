import { COST, SCHEMA_LIMITS, TooCostly, type Budget } from './bounds.ts';
import type { Dialect } from './dialect.ts';
import { graver, isCertain, type Failure } from './failure.ts';
import type { Flaw } from './flaw.ts';
import type { Value } from './value.ts';

/** The members or items of a value that some keyword has covered. Kept only under `unevaluated…`. */
export class Covered extends Set<string | number> {
  /** Set if a rule in doubt may have covered more. */
  flaw?: Flaw;
}

export type Check = (value: Value, run: Run, covered?: Covered) => Failure | undefined;

/** The part of a schema that one `$id` names. */
export interface Resource {
  uri: string;
  source: Value;
  location: string;
  dialect: Dialect;
  anchors: Map<string, Subschema>;
  dynamicAnchors: Map<string, Subschema>;
}

export interface Subschema {
  resource: Resource;
  /** Where it stands in the schema, as a JSON pointer. */
  location: string;
  checks: Check[];
  /** The subschemas that apply to the same value as this one. */
  inPlace: Subschema[];
  tracksCoverage: boolean;
}

export interface Run {
  budget: Budget;
  depth: number;
  /** Those entered so far, outermost first, for `$dynamicRef`. */
  resources: Resource[];
}

/** Adds to `covered` only if the value passes. */
export function evaluate(schema: Subschema, value: Value, run: Run, covered?: Covered): Failure | undefined {
  const own = covered || schema.tracksCoverage ? new Covered() : undefined;
  run.budget.spend(own ? 3 * COST.subschema : COST.subschema);
  if (++run.depth > SCHEMA_LIMITS.depth) throw new TooCostly();
  const enters = run.resources.at(-1) !== schema.resource;
  if (enters) run.resources.push(schema.resource);

  let failure: Failure | undefined;
  for (const check of schema.checks) {
    run.budget.spend(COST.keyword);
    failure = graver(failure, check(value, run, own));
    if (isCertain(failure)) break;
    if (own) own.flaw ??= failure?.flaw;
  }

  if (enters) run.resources.pop();
  run.depth--;
  if (own) run.budget.spend(own.size * COST.coverage);
  if (covered && !isCertain(failure)) covered.flaw ??= own!.flaw;
  if (covered && !failure) for (const key of own!) covered.add(key);
  return failure;
}
