import { COST } from '../bounds.ts';
import { evaluate, type Check, type Subschema } from '../evaluate.ts';
import { doubt, fail, graver, inside, isCertain, type Failure } from '../failure.ts';
import type { Flaw } from '../flaw.ts';
import { quote, type Value } from '../value.ts';
import { isNames, wrongShape, type Keywords } from './reader.ts';

const NAMES = 'an array of strings';

/** Looking a name up compares its characters. */
const lookupCost = (name: string): number => COST.member + (name.length >> 5);

function requiredCheck(names: string[], trigger?: string): Check {
  const expected = trigger === undefined ? 'is required' : `is required when ${quote(trigger)} is given`;
  return (value, { budget }) => {
    if (!(value instanceof Map)) return undefined;
    if (trigger !== undefined) {
      budget.spend(lookupCost(trigger));
      if (!value.has(trigger)) return undefined;
    }
    for (const name of names) {
      budget.spend(lookupCost(name));
      if (!value.has(name)) return inside(name, fail(expected));
    }
    return undefined;
  };
}

function doubtCheck(flaw: Flaw, trigger: string): Check {
  return (value, { budget }) => {
    budget.spend(lookupCost(trigger));
    return value instanceof Map && value.has(trigger) ? doubt(flaw) : undefined;
  };
}

/** Draft-03's `required: true` stands in the member's own schema, and many people still write it so. */
function requiredNames(keywords: Keywords): string[] {
  const isFlagged = (member: Value): boolean => member instanceof Map && member.get('required') === true;
  const properties = keywords.get('properties');
  const flagged = properties instanceof Map ? [...properties].filter(([, member]) => isFlagged(member)) : [];
  const flag = keywords.get('required');
  // Elsewhere it might be meant for the members that are listed beside it.
  const isClear = properties === undefined || keywords.compiler.memberSchemas.has(keywords.source);
  const isFlag = flag === false || (flag === true && isClear);
  const listed = isFlag ? undefined : keywords.read('required', NAMES, isNames);
  return [...(listed ?? []), ...flagged.map(([name]) => name)];
}

function* dependencyChecks(keywords: Keywords): Generator<Check> {
  for (const keyword of ['dependencies', 'dependentRequired', 'dependentSchemas']) {
    for (const [trigger, source] of keywords.members(keyword)) {
      if (keyword === 'dependentRequired' || (keyword === 'dependencies' && Array.isArray(source))) {
        if (isNames(source)) yield requiredCheck(source, trigger);
        else yield doubtCheck(keywords.record([keyword, trigger], wrongShape(NAMES, source)), trigger);
        continue;
      }
      const schema = keywords.child(source, keyword, trigger);
      keywords.owner.inPlace.push(schema);
      yield (value, run, covered) => {
        run.budget.spend(lookupCost(trigger));
        return value instanceof Map && value.has(trigger) ? evaluate(schema, value, run, covered) : undefined;
      };
    }
  }
}

function* memberChecks(keywords: Keywords): Generator<Check> {
  const named = new Map<string, Subschema>();
  for (const [name, source] of keywords.members('properties')) {
    keywords.compiler.memberSchemas.add(source);
    named.set(name, keywords.child(source, 'properties', name));
  }
  const patterned = keywords.members('patternProperties').flatMap(([pattern, source]) => {
    const matches = keywords.pattern(pattern, 'patternProperties', pattern);
    const schema = keywords.child(source, 'patternProperties', pattern);
    return matches ? [{ matches, schema }] : [];
  });
  const others = keywords.schema('additionalProperties');
  const additional = keywords.isFlawed('properties', 'patternProperties') ? undefined : others;

  if (named.size > 0) {
    // In the schema's order, where the member that tells alternatives apart usually comes first.
    yield (value, run, covered) => {
      if (!(value instanceof Map)) return undefined;
      let failure: Failure | undefined;
      for (const [name, schema] of named) {
        run.budget.spend(lookupCost(name));
        const member = value.get(name);
        if (member === undefined) continue;
        failure = graver(failure, inside(name, evaluate(schema, member, run)));
        if (isCertain(failure)) break;
        covered?.add(name);
      }
      return failure;
    };
  }
  if (patterned.length === 0 && !additional) return;
  yield (value, run, covered) => {
    if (!(value instanceof Map)) return undefined;
    let failure: Failure | undefined;
    for (const [name, member] of value) {
      run.budget.spend(2 * lookupCost(name));
      const schemas = patterned
        .filter(({ matches }) => matches(name, run.budget))
        .map(({ schema }) => schema);
      if (additional && schemas.length === 0 && !named.has(name)) schemas.push(additional);
      for (const schema of schemas) {
        failure = graver(failure, inside(name, evaluate(schema, member, run)));
        if (isCertain(failure)) return failure;
        covered?.add(name);
      }
    }
    return failure;
  };
}

export function* objectChecks(keywords: Keywords): Generator<Check> {
  yield* memberChecks(keywords);
  const required = requiredNames(keywords);
  if (required.length > 0) yield requiredCheck(required);
  yield* dependencyChecks(keywords);

  const names = keywords.schema('propertyNames');
  if (!names) return;
  yield (value, run) => {
    if (!(value instanceof Map)) return undefined;
    let unsure: Failure | undefined;
    for (const name of value.keys()) {
      const failure = evaluate(names, name, run);
      if (failure && !failure.flaw) return inside(name, fail(`has a name that ${failure.expected}`));
      unsure ??= inside(name, failure);
    }
    return unsure;
  };
}
