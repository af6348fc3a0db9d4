// A doubt is neither a pass nor a failure. Each of these decides only where its verdict would be the same either way.
import { COST } from '../bounds.ts';
import { evaluate, type Check, type Subschema } from '../evaluate.ts';
import { doubt, fail, FailedAlternatives, graver, inside, isCertain, type Failure } from '../failure.ts';
import type { Keywords } from './reader.ts';

function alternativesCheck(schemas: Subschema[], onlyOne: boolean): Check {
  return (value, run, covered) => {
    const failures = new FailedAlternatives();
    let fitting = 0;
    let unsure: Failure | undefined;
    for (const schema of schemas) {
      run.budget.spend(COST.keyword);
      const failure = evaluate(schema, value, run, covered);
      if (failure?.flaw) unsure ??= failure;
      else if (failure) failures.add(failure);
      // Every alternative that fits adds to the coverage, so then none can be skipped.
      else if (onlyOne || covered) fitting++;
      else return undefined;
    }
    if (fitting === 0) return unsure ?? failures.summary();
    if (!onlyOne) return undefined;
    return fitting > 1 ? fail(`must fit exactly one alternative, but fits ${fitting}`) : unsure;
  };
}

function notCheck(schema: Subschema): Check {
  return (value, run) => {
    const failure = evaluate(schema, value, run);
    if (!failure) return fail('must not fit the schema under "not"');
    return isCertain(failure) ? undefined : failure;
  };
}

function conditionCheck(condition: Subschema, then?: Subschema, otherwise?: Subschema): Check {
  return (value, run, covered) => {
    const failure = evaluate(condition, value, run, covered);
    if (failure?.flaw) {
      const fitsBoth = [then, otherwise].every((branch) => !branch || !evaluate(branch, value, run));
      return fitsBoth ? undefined : failure;
    }
    const branch = failure ? otherwise : then;
    return branch && evaluate(branch, value, run, covered);
  };
}

function readAlternatives(keywords: Keywords, keyword: string): Subschema[] | undefined {
  const schemas = keywords.schemas(keyword);
  return schemas?.length === 0 ? keywords.flawed(keyword, 'needs at least one alternative') : schemas;
}

export function* combinatorChecks(keywords: Keywords): Generator<Check> {
  const all = keywords.schemas('allOf') ?? [];
  const [any, one] = ['anyOf', 'oneOf'].map((keyword) => readAlternatives(keywords, keyword));
  const [not, condition, then, otherwise] = ['not', 'if', 'then', 'else'].map((name) =>
    keywords.schema(name),
  );
  for (const schema of [all, any, one, not, condition && [condition, then, otherwise]].flat())
    if (schema) keywords.owner.inPlace.push(schema);

  for (const schema of all) yield (value, run, covered) => evaluate(schema, value, run, covered);
  if (any) yield alternativesCheck(any, false);
  if (one) yield alternativesCheck(one, true);
  if (not) yield notCheck(not);
  if (condition) yield conditionCheck(condition, then, otherwise);
}

/** These must run last, when every other keyword has said what it covers. */
export function* unevaluatedChecks(keywords: Keywords): Generator<Check> {
  const [members, items] = [keywords.schema('unevaluatedProperties'), keywords.schema('unevaluatedItems')];
  if (!members && !items) return;
  keywords.owner.tracksCoverage = true;
  yield (value, run, covered) => {
    if (!(value instanceof Map || Array.isArray(value))) return undefined;
    const schema = value instanceof Map ? members : items;
    if (!schema) return undefined;
    let failure: Failure | undefined;
    for (const [key, part] of value.entries()) {
      run.budget.spend(COST.member);
      const found = covered!.has(key) ? undefined : evaluate(schema, part, run);
      failure = graver(failure, inside(key, found && covered!.flaw ? doubt(covered!.flaw) : found));
      if (isCertain(failure)) break;
      covered!.add(key);
    }
    return failure;
  };
}
