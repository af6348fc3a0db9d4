// What a JSON Schema says of a value's form, for filling it from a form or a table. It judges nothing: where it
// cannot follow a schema it says less, and the checker still applies every rule. It runs in a browser too.
import { jsonElements, jsonEntries, parseJsonString, type JsonText } from './json-text.ts';

export interface Shape {
  /** Without `null`. Empty if the schema does not say. */
  types: string[];
  nullable: boolean;
  /** The only values allowed, without `null`, if the schema lists them. */
  options: JsonText[];
  /** Its own, and not that of a definition which it refers to: two addresses would both be called Address. */
  title: string;
  description: string;
  format: string;
  pattern: string;
  preset: JsonText | undefined;
  /** Whether it is one of several forms. Its members are then those of all. */
  varies: boolean;
  /** The same for each use of one definition, so that a recursive schema can be noticed. */
  identity: string;
  members(): Member[];
  item(): Shape | undefined;
}

export interface Member {
  name: string;
  required: boolean;
  shape: Shape;
}

type Keywords = Map<string, JsonText>;

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];
/** How many subschemas may make up one value's shape. */
const MAX_PARTS = 1000;
const MAX_DEPTH = 20;

const stringIn = (json: JsonText | undefined): string => parseJsonString(json) ?? '';
const unique = <T>(values: T[]): T[] => [...new Set(values)];
const typeNamedBy = (json: JsonText): string | undefined =>
  TYPES.find((type) => type === /^\w*/.exec(stringIn(json))![0]);

function typeOfValue(json: JsonText): string {
  const types: Record<string, string> = {
    '"': 'string',
    '{': 'object',
    '[': 'array',
    t: 'boolean',
    f: 'boolean',
  };
  return json === 'null' ? 'null' : (types[json[0]!] ?? 'number');
}

/** A schema's text, each part of which is taken apart once. */
class Document {
  private readonly known = new Map<JsonText, Keywords>();

  constructor(private readonly root: JsonText) {}

  keywords(json: JsonText | undefined = '{}'): Keywords {
    let keywords = this.known.get(json);
    if (!keywords) {
      const type = typeNamedBy(json);
      keywords = jsonEntries(json) ?? new Map(type ? [['type', `"${type}"`]] : []);
      this.known.set(json, keywords);
    }
    return keywords;
  }

  /** By pointer, or by the anchor or id of a definition. */
  target(reference: string): JsonText | undefined {
    if (!/^#(\/|$)/.test(reference)) {
      const root = this.keywords(this.root);
      const definitions = ['$defs', 'definitions'].flatMap((name) => [
        ...this.keywords(root.get(name)).values(),
      ]);
      return [this.root, ...definitions].find((each) => {
        const named = (keyword: string): string => stringIn(this.keywords(each).get(keyword));
        return [`#${named('$anchor')}`, named('$id'), named('id')].includes(reference);
      });
    }
    const steps = reference.split('/').slice(1);
    return steps.reduce<JsonText | undefined>((json, escaped) => {
      const step = new URLSearchParams(`s=${escaped.replace(/[+&]/g, encodeURIComponent)}`).get('s')!;
      const name = step.replaceAll('~1', '/').replaceAll('~0', '~');
      return jsonElements(json)?.[Number(name)] ?? this.keywords(json).get(name);
    }, this.root);
  }
}

/** The subschemas that all apply to a value, and the sets of which one does. */
function gather(
  document: Document,
  sources: JsonText[],
  work: { parts: number },
): [Keywords[], JsonText[][]] {
  const all = new Set(sources);
  const alternatives: JsonText[][] = [];
  const parts: Keywords[] = [];
  for (const source of all) {
    if (work.parts++ > MAX_PARTS) break;
    const keywords = document.keywords(source);
    parts.push(keywords);
    const reference = stringIn(keywords.get('$ref'));
    const target = reference && document.target(reference);
    if (target) all.add(target);
    for (const each of jsonElements(keywords.get('allOf'), MAX_PARTS) ?? []) all.add(each);
    for (const keyword of ['anyOf', 'oneOf']) {
      const branches = jsonElements(keywords.get(keyword), MAX_PARTS);
      if (branches?.length) alternatives.push(branches);
    }
  }
  return [parts, alternatives];
}

function shapeFrom(document: Document, sources: JsonText[], work = { parts: 0 }, depth = 0): Shape {
  const [parts, alternatives] = gather(document, sources, work);
  const every = (keyword: string): JsonText[] => parts.flatMap((part) => part.get(keyword) ?? []);
  const branches = (depth < MAX_DEPTH ? (alternatives[0] ?? []) : []).map((branch) =>
    shapeFrom(document, [branch], work, depth + 1),
  );
  const forms = branches.filter((branch) => branch.identity !== 'null');
  const only = forms.length === 1 ? forms[0] : undefined;
  const ofForms = <T>(read: (form: Shape) => T[]): T[] =>
    forms.every((form) => read(form).length > 0) ? forms.flatMap(read) : [];
  const text = (keyword: 'description' | 'format' | 'pattern'): string =>
    stringIn(every(keyword)[0]) || (only?.[keyword] ?? '');

  const listed = jsonElements(every('enum')[0]) ?? every('const').slice(0, 1);
  const named = every('type')
    .slice(0, 1)
    .flatMap((type) => (jsonElements(type) ?? [type]).map(stringIn));
  const properties = every('properties');
  const implied = properties.length > 0 ? ['object'] : every('items').length > 0 ? ['array'] : [];
  const own = [named, listed.map(typeOfValue), ofForms((form) => form.types), implied];
  const types = unique(own.find((each) => each.length > 0) ?? []).filter((type) => TYPES.includes(type));

  function members(): Member[] {
    const required = new Set(every('required').flatMap((names) => jsonElements(names)?.map(stringIn) ?? []));
    const declared = new Map<string, JsonText[]>();
    for (const [name, json] of properties.flatMap((each) => [...document.keywords(each)]))
      declared.set(name, [...(declared.get(name) ?? []), json]);
    const found = new Map<string, Member>();
    for (const [name, jsons] of declared) {
      const isMarked = jsons.some((json) => document.keywords(json).get('required') === 'true');
      found.set(name, { name, required: isMarked || required.has(name), shape: shapeFrom(document, jsons) });
    }
    for (const { name, shape, required: byForm } of forms.flatMap((form) => form.members())) {
      const isRequired = required.has(name) || (byForm && only !== undefined);
      if (!found.has(name)) found.set(name, { name, shape, required: isRequired });
    }
    return [...found.values()];
  }

  const items = every('items').filter((each) => !each.startsWith('['));
  return {
    types: types.filter((type) => type !== 'null'),
    nullable:
      types.includes('null') || every('nullable')[0] === 'true' || branches.some((branch) => branch.nullable),
    options: (listed.length > 0 ? listed : ofForms((form) => form.options)).filter((each) => each !== 'null'),
    title: stringIn(sources.map((source) => document.keywords(source).get('title')).find(Boolean)),
    description: text('description'),
    format: text('format'),
    pattern: text('pattern'),
    preset: every('default')[0] ?? only?.preset,
    varies: forms.length > 1 && properties.length === 0,
    identity: types.join() === 'null' ? 'null' : (properties[0] ?? only?.identity ?? sources[0] ?? ''),
    members,
    item: () =>
      items.length > 0 && every('prefixItems').length === 0 ? shapeFrom(document, items) : only?.item(),
  };
}

/** A plain list of fields, as in `{ "sku": "string", "amount": "number" }`, counts as an object with those members. */
export function shapeOf(schema: JsonText): Shape {
  const document = new Document(schema);
  const entries = [...document.keywords(schema)];
  const isFieldList =
    entries.some(([name]) => name !== 'type') &&
    !entries.some(([name, json]) => name === 'type' && json === '"object"') &&
    entries.every(([, json]) => typeNamedBy(json) !== undefined);
  return shapeFrom(document, [isFieldList ? `{"properties":${schema}}` : schema]);
}
