import { z } from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A field with its `type`, `description`, `default`, `minimum` and the like. */
export type Field = JsonSchema & { name: string; isRequired: boolean; isNullable: boolean };

/** An object's fields in their order, for whatever shows them to people: flags, rows, the reference page. */
export function listFields(schema: z.ZodType | JsonSchema): Field[] {
  const { properties = {}, required = [] } =
    schema instanceof z.ZodType
      ? z.toJSONSchema(z.object((schema as z.ZodObject).shape), { io: 'input' })
      : schema;
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, { anyOf, ...own }]) => {
    const field = { ...anyOf?.[0], ...own };
    const types = [field.type ?? []].flat();
    const isNullable = anyOf !== undefined || types.includes('null');
    return { ...field, type: types[0], name, isRequired: required.includes(name), isNullable };
  });
}
