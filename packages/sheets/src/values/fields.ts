import { shapeOf, type Shape } from '@karma-rpa/protocol/schema-shape';
import type { Field, FieldType } from '../types.ts';

/** A field with all that it takes to fill it. */
export interface Target extends Field {
  /** Its own name, without those of the objects around it. */
  key: string;
  parent: Target | undefined;
  title: string;
  /** Whether its object must have it. `required` also asks that the object is there. */
  requiredInParent: boolean;
  nullable: boolean;
  /** A number that the schema also takes as a string. */
  orText: boolean;
  options: string[];
  hasMembers: boolean;
  item?: Target;
}

const MAX_FIELDS = 2000;
const MAX_DEPTH = 6;
const ISO_DATE_PATTERN = /^\^?\\d\{4\}-\\d\{2\}-\\d\{2\}\$$/;

function typeOf({ types, format, pattern }: Shape): FieldType {
  if (types.includes('number')) return 'number';
  if (types.includes('integer')) return 'integer';
  if (types.includes('string')) {
    if (format === 'date' || format === 'date-time' || format === 'time') return format;
    return ISO_DATE_PATTERN.test(pattern.replaceAll('[0-9]', '\\d')) ? 'date' : 'text';
  }
  if (types.includes('boolean')) return 'boolean';
  if (types.includes('array')) return 'list';
  return types.includes('object') ? 'json' : 'any';
}

function targetOf(key: string, shape: Shape, required: boolean, parent?: Target): Target {
  return {
    name: parent ? `${parent.name}.${key}` : key,
    type: typeOf(shape),
    required: required && (!parent || (parent.required && !parent.nullable)),
    key,
    parent,
    title: shape.title,
    requiredInParent: required,
    nullable: shape.nullable,
    orText: shape.types.includes('string'),
    options: shape.options,
    hasMembers: false,
  };
}

const ANYTHING = shapeOf('{}');

/** For a column that the schema says nothing of. */
export const untypedTarget = (name: string): Target => targetOf(name, ANYTHING, false);

/** An object is a field too, for a column that holds it as JSON. Outer fields come first, so the limit drops the deepest. */
export function targetsOf(schema: string | undefined): Target[] {
  const targets: Target[] = [];
  const objects: [Shape, Target | undefined, around: string[]][] = [[shapeOf(schema ?? '{}'), undefined, []]];
  for (const [object, parent, around] of objects) {
    if (targets.length >= MAX_FIELDS) break;
    for (const { name, shape, required } of object.members()) {
      const target = targetOf(name, shape, required, parent);
      const item = target.type === 'list' ? shape.item() : undefined;
      if (item) target.item = targetOf(name, item, true);
      if (parent) parent.hasMembers = true;
      targets.push(target);
      if (target.type === 'json' && around.length < MAX_DEPTH && !around.includes(shape.identity))
        objects.push([shape, target, [...around, shape.identity]]);
    }
  }
  return targets;
}
