import { unescape } from 'node:querystring';
import { SCHEMA_LIMITS } from './bounds.ts';
import { dialectOf, LATEST, type Dialect } from './dialect.ts';
import { evaluate, type Check, type Resource, type Subschema } from './evaluate.ts';
import { doubt } from './failure.ts';
import type { Flaw } from './flaw.ts';
import type { Keywords } from './keywords/reader.ts';
import { quote, type Value } from './value.ts';

interface Reference {
  keyword: string;
  written: string;
  from: Keywords;
  target?: Subschema;
  /** Set if there is no target. */
  flaw?: Flaw;
  /** Set if an outer resource's anchor of this name takes the target's place. */
  dynamicAnchor?: string;
}

/** The base of a schema that has no `$id`. */
const ROOT_URI = 'karma://input/schema';
/** 2019-09's `$recursiveAnchor` is a dynamic anchor without a name, which `$recursiveRef: "#"` asks for. */
const RECURSIVE = '';

function resolveUri(written: string, base: string): { uri: string; fragment: string } | undefined {
  if (!URL.canParse(written, base)) return undefined;
  const { href, hash } = new URL(written, base);
  if (href.length > SCHEMA_LIMITS.uriLength) return undefined;
  return { uri: href.split('#')[0]!, fragment: unescape(hash.slice(1)) };
}

function stepInto(value: Value | undefined, escaped: string): Value | undefined {
  const step = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
  if (value instanceof Map) return value.get(step);
  return Array.isArray(value) && /^\d+$/.test(step) ? value[Number(step)] : undefined;
}

/** A URI only ever names a part of the same schema. Nothing is fetched. */
export class References {
  readonly root: Resource;
  private readonly resources = new Map<string, Resource>();
  private readonly all: Reference[] = [];
  /** Where no dialect is named: for a subschema with an `$id`, the base that its `$ref` would have up to draft-07. */
  private readonly olderBases?: Map<Subschema, string>;

  constructor(
    document: Value,
    private readonly build: (source: Value, resource: Resource, location: string) => Subschema,
  ) {
    this.root = this.addResource(ROOT_URI, document, '', LATEST);
    if (document instanceof Map && !document.has('$schema')) this.olderBases = new Map();
  }

  /** Records the names that a subschema gives itself. A malformed one names nothing. */
  identify(keywords: Keywords): void {
    const { owner, source } = keywords;
    const { uri: base, dialect } = owner.resource;
    const id = keywords.get(dialectOf(source, dialect).idKeyword);
    const named = typeof id === 'string' ? resolveUri(id, base) : undefined;
    if (named && named.uri !== base) {
      owner.resource = this.addResource(named.uri, source, owner.location, dialect);
      this.olderBases?.set(owner, base);
    }

    const { anchors, dynamicAnchors } = owner.resource;
    const dynamicAnchor = keywords.get('$dynamicAnchor');
    for (const name of [named?.fragment, keywords.get('$anchor'), dynamicAnchor])
      if (name && typeof name === 'string') anchors.set(name, owner);
    if (dynamicAnchor && typeof dynamicAnchor === 'string') dynamicAnchors.set(dynamicAnchor, owner);
    if (keywords.get('$recursiveAnchor') === true && source === owner.resource.source)
      dynamicAnchors.set(RECURSIVE, owner);
  }

  /** These work once `link` has run. */
  *checks(keywords: Keywords): Generator<Check> {
    for (const keyword of ['$ref', '$dynamicRef', '$recursiveRef']) {
      const written = keywords.text(keyword);
      if (written === undefined) continue;
      const reference: Reference = { keyword, written, from: keywords };
      this.all.push(reference);
      yield (value, run, covered) => {
        const { target, flaw, dynamicAnchor } = reference;
        if (!target) return doubt(flaw!);
        if (dynamicAnchor === undefined) return evaluate(target, value, run, covered);
        run.budget.spend(run.resources.length);
        const outermost = run.resources.find(({ dynamicAnchors }) => dynamicAnchors.has(dynamicAnchor));
        return evaluate(outermost?.dynamicAnchors.get(dynamicAnchor) ?? target, value, run, covered);
      };
    }
  }

  link(): void {
    // A pointer may lead under a keyword that we do not know. What is built there adds to this list.
    for (const reference of this.all) {
      const { keyword, written, from } = reference;
      const problem = this.follow(reference);
      if (problem) reference.flaw = from.record([keyword], `refers to ${quote(written)}, which ${problem}`);
    }
  }

  /** Sets the reference's target, or says why it has none. */
  private follow(reference: Reference): string | undefined {
    const { keyword, written, from } = reference;
    const own = from.owner.resource;
    const { uri, fragment } = resolveUri(written, own.uri) ?? {};
    if (uri === undefined || fragment === undefined)
      return `is no URI of ${SCHEMA_LIMITS.uriLength} characters at most`;
    const olderBase = written.startsWith('#') ? undefined : this.olderBases?.get(from.owner);
    const olderUri = olderBase && resolveUri(written, olderBase)?.uri;
    if (olderUri && olderUri !== uri && this.resources.has(olderUri))
      return 'is another subschema in draft-07 than in 2020-12. Name the dialect in "$schema"';
    // Where an `$id` was copied, each copy's references stay its own.
    const resource = uri === own.uri ? own : this.resources.get(uri);
    if (!resource) return 'is outside the schema and is never fetched';
    reference.target = this.find(resource, fragment);
    if (!reference.target) return 'the schema does not contain';
    if (keyword !== '$ref' && resource.dynamicAnchors.has(fragment)) reference.dynamicAnchor = fragment;
    else from.owner.inPlace.push(reference.target);
    return undefined;
  }

  private find(resource: Resource, fragment: string): Subschema | undefined {
    if (fragment !== '' && !fragment.startsWith('/')) return resource.anchors.get(fragment);
    const source = fragment.split('/').slice(1).reduce<Value | undefined>(stepInto, resource.source);
    return source === undefined ? undefined : this.build(source, resource, resource.location + fragment);
  }

  private addResource(uri: string, source: Value, location: string, inherited: Dialect): Resource {
    const dialect = dialectOf(source, inherited);
    const resource: Resource = {
      uri,
      source,
      location,
      dialect,
      anchors: new Map(),
      dynamicAnchors: new Map(),
    };
    this.resources.set(uri, resource);
    return resource;
  }
}
