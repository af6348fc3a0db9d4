import { SCHEMA_LIMITS, TooCostly, type Budget } from './bounds.ts';
import type { Resource, Subschema } from './evaluate.ts';
import { doubt, fail } from './failure.ts';
import type { Flaw } from './flaw.ts';
import { arrayChecks } from './keywords/arrays.ts';
import { combinatorChecks, unevaluatedChecks } from './keywords/combinators.ts';
import { objectChecks } from './keywords/objects.ts';
import { Keywords, wrongShape, type Compiler } from './keywords/reader.ts';
import { TYPES, valueChecks } from './keywords/values.ts';
import { Patterns } from './pattern/compile.ts';
import { References } from './references.ts';
import type { Value } from './value.ts';

function emptySchema(resource: Resource, location: string): Subschema {
  return { resource, location, checks: [], inPlace: [], tracksCoverage: false };
}

/** One subschema of each circle that would apply to the same value for ever. */
function findLoops(subschemas: Iterable<Subschema>): Set<Subschema> {
  const [loops, seen, open] = [new Set<Subschema>(), new Set<Subschema>(), new Set<Subschema>()];
  function visit(schema: Subschema): void {
    // A check that goes deeper is refused anyway.
    if (seen.has(schema) || open.size > SCHEMA_LIMITS.depth) return;
    seen.add(schema);
    open.add(schema);
    if (schema.inPlace.some((child) => open.has(child))) loops.add(schema);
    else schema.inPlace.forEach(visit);
    open.delete(schema);
  }
  for (const schema of subschemas) visit(schema);
  return loops;
}

/** Definitions are no rules, but they may give themselves the names that references use. */
function buildDefinitions(keywords: Keywords): void {
  for (const keyword of ['$defs', 'definitions']) {
    const definitions = keywords.get(keyword);
    if (!(definitions instanceof Map)) continue;
    for (const [name, source] of definitions)
      if (source instanceof Map) keywords.child(source, keyword, name);
  }
}

export function compile(document: Value, budget: Budget): { root: Subschema; flaws: Flaw[]; size: number } {
  const compiled = new Map<Value, Subschema>();
  let subschemas = 0;
  const references = new References(document, build);
  const compiler: Compiler = {
    budget,
    patterns: new Patterns(),
    flaws: [],
    memberSchemas: new Set(),
    subschema: (source, parent, location) => build(source, parent.resource, location),
  };

  function putInDoubt(schema: Subschema, problem: string): Subschema {
    const flaw = { pointer: schema.location, problem };
    compiler.flaws.push(flaw);
    schema.checks = [() => doubt(flaw)];
    return schema;
  }

  function build(source: Value, resource: Resource, location: string): Subschema {
    if (compiled.has(source)) return compiled.get(source)!;
    if (++subschemas > SCHEMA_LIMITS.subschemas) throw new TooCostly();
    // As in { "properties": { "sku": "string" } }, which can mean only one thing.
    if (typeof source === 'string' && TYPES.has(source))
      return build(new Map([['type', source]]), resource, location);
    const schema = emptySchema(resource, location);
    if (!(source instanceof Map || typeof source === 'boolean'))
      return putInDoubt(schema, wrongShape('a schema (an object, true or false)', source));
    compiled.set(source, schema);
    if (source === false) schema.checks.push(() => fail('is not allowed'));
    if (typeof source === 'boolean') return schema;

    const keywords = new Keywords(source, schema, compiler);
    const isOnlyReference = resource.dialect.refStandsAlone && source.has('$ref');
    if (!isOnlyReference) references.identify(keywords);
    buildDefinitions(keywords);
    const readers = isOnlyReference ? [] : [valueChecks, objectChecks, arrayChecks, combinatorChecks];
    const checks = [
      ...references.checks(keywords),
      ...readers.flatMap((checksOf) => [...checksOf(keywords)]),
    ];
    for (const keyword of schema.resource.dialect.unsupported)
      if (source.has(keyword)) keywords.flawed(keyword, 'is not supported');
    schema.checks = [...checks, ...keywords.doubts, ...(isOnlyReference ? [] : unevaluatedChecks(keywords))];
    return schema;
  }

  try {
    const root = build(document, references.root, '');
    references.link();
    for (const schema of findLoops(compiled.values()))
      putInDoubt(schema, 'leads back to itself on the same value');
    const { patterns, flaws } = compiler;
    return { root, flaws, size: patterns.states + 10 * (subschemas + flaws.length) };
  } catch (error) {
    if (!(error instanceof TooCostly)) throw error;
    const root = putInDoubt(
      emptySchema(references.root, ''),
      `has over ${SCHEMA_LIMITS.subschemas} subschemas`,
    );
    return { root, flaws: compiler.flaws.slice(-1), size: 10 * subschemas };
  }
}
