// The protocol lets a client describe its input in any way. Such a description has no rules, and must refuse nothing.
import { TYPES } from './keywords/values.ts';
import type { Members, Value } from './value.ts';

const ANNOTATION =
  /^(x-.*|id|title|description|default|examples?|format|nullable|deprecated|(read|write)Only|content[A-Z].*|definitions)$/;
const RULE =
  /^(\$.*|type|enum|const|not|if|then|else|(all|any|one|multiple)Of|required|pattern|propertyNames|depend(encies|entRequired|entSchemas)|(exclusiveM|m)(in|ax)imum|(min|max)(Length|Contains)|items|contains|properties|(min|max|prefix|unique|pattern|additional|unevaluated)(Items|Properties))$/;
/** Read as rules, these fields would refuse every object. */
const MET_BY_OBJECTS = ['type', 'enum', 'required', 'properties', 'dependencies'];

/** As in "number" or "string, optional". */
const namesType = (value: Value): boolean => typeof value === 'string' && TYPES.has(/^\w*/.exec(value)![0]);

/** As in `{ "type": "invoice or credit note", "amount": "number" }`. In doubt it is a schema. */
function isFieldList(document: Members): boolean {
  const members = [...document];
  const fields = members.filter(([name]) => !RULE.test(name) && !ANNOTATION.test(name));
  // No object meets `items`, so it may be either.
  const hasRule = members.some(
    ([name, value]) => RULE.test(name) && name !== 'type' && name !== 'items' && !namesType(value),
  );
  if (fields.length === 0 || hasRule) return false;
  const types = [document.get('type')].flat().filter((type) => typeof type === 'string' && TYPES.has(type));
  if (types.includes('object') || types.includes('array')) return false;
  return types.length === 0 || fields.some(([, value]) => namesType(value));
}

export function withoutInformalParts(document: Value): Value {
  // A schema that was encoded twice is no sentence.
  if (typeof document === 'string')
    return /^\s*\{\s*"(?:\$schema|\$ref|type|properties)"/.test(document) ? document : true;
  if (!(document instanceof Map)) return document !== false;
  if (!isFieldList(document)) return document;
  return new Map([...document].filter(([name]) => !MET_BY_OBJECTS.includes(name)));
}
