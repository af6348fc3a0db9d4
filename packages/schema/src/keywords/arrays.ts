import { COST } from '../bounds.ts';
import { evaluate, type Check, type Subschema } from '../evaluate.ts';
import { fail, graver, inside, isCertain, type Failure } from '../failure.ts';
import { canonical } from '../value.ts';
import type { Keywords } from './reader.ts';
import { counted } from './values.ts';

function* tupleChecks(first: Subschema[] = [], rest?: Subschema): Generator<Check> {
  if (first.length === 0 && !rest) return;
  yield (value, run, covered) => {
    if (!Array.isArray(value)) return undefined;
    let failure: Failure | undefined;
    for (let index = 0; index < value.length && !isCertain(failure); index++) {
      const schema = first[index] ?? rest;
      if (!schema) break;
      failure = graver(failure, inside(index, evaluate(schema, value[index]!, run)));
      covered?.add(index);
    }
    return failure;
  };
}

function* itemChecks(keywords: Keywords): Generator<Check> {
  const isDraft7Tuple = Array.isArray(keywords.get('items'));
  if (isDraft7Tuple) yield* tupleChecks(keywords.schemas('items'), keywords.schema('additionalItems'));
  const first = keywords.schemas('prefixItems');
  const rest = isDraft7Tuple ? undefined : keywords.schema('items');
  if (!keywords.isFlawed('prefixItems')) yield* tupleChecks(first, rest);
}

function* containsChecks(keywords: Keywords): Generator<Check> {
  const schema = keywords.schema('contains');
  if (!schema) return;
  const [min = 1, max = Infinity] = [keywords.count('minContains'), keywords.count('maxContains')];
  if (keywords.isFlawed('minContains')) return;
  const { containsCovers } = keywords.owner.resource.dialect;
  const tooFew = `must have at least ${counted(min, 'item')} of the kind that "contains" describes`;
  const tooMany = `must have at most ${counted(max, 'item')} of the kind that "contains" describes`;
  yield (value, run, covered) => {
    if (!Array.isArray(value)) return undefined;
    let [found, possible] = [0, 0];
    let unsure: Failure | undefined;
    for (let index = 0; index < value.length; index++) {
      const failure = evaluate(schema, value[index]!, run);
      if (isCertain(failure)) continue;
      possible++;
      unsure ??= inside(index, failure);
      if (failure) continue;
      found++;
      if (containsCovers) covered?.add(index);
    }
    if (covered && containsCovers) covered.flaw ??= unsure?.flaw;
    if (possible < min) return fail(tooFew);
    if (found > max) return fail(tooMany);
    return found < min || possible > max ? unsure : undefined;
  };
}

const uniqueCheck: Check = (value, { budget }) => {
  if (!Array.isArray(value)) return undefined;
  const seen = new Map<string, number>();
  for (const [index, item] of value.entries()) {
    budget.spend(5 * COST.member);
    const text = canonical(item, budget);
    if (seen.has(text)) return inside(index, fail(`must be unique, but repeats item ${seen.get(text)}`));
    seen.set(text, index);
  }
  return undefined;
};

export function* arrayChecks(keywords: Keywords): Generator<Check> {
  yield* itemChecks(keywords);
  yield* containsChecks(keywords);
  if (keywords.flag('uniqueItems')) yield uniqueCheck;
}
