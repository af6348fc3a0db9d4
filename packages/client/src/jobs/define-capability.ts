import { isDeepStrictEqual } from 'node:util';
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { NotStarted, type Capability } from './capability.ts';
import { ZOD_OPTIONS } from './zod-schema.ts';

function publishable(schema: StandardSchemaV1): Pick<Capability, 'inputSchema' | 'formerInputSchema'> {
  const { jsonSchema, vendor } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>;
  const convert = (libraryOptions?: Record<string, unknown>): object | undefined =>
    jsonSchema?.input({ target: 'draft-2020-12', libraryOptions });
  if (vendor !== 'zod') return { inputSchema: convert() };
  const [inputSchema, untouched] = [convert(ZOD_OPTIONS), convert({ unrepresentable: 'any' })];
  return isDeepStrictEqual(inputSchema, untouched)
    ? { inputSchema }
    : { inputSchema, formerInputSchema: untouched };
}

/** One schema, from Zod or any Standard Schema library, types the handler, checks the input and is published. */
export function defineCapability<Input>(
  definition: Capability<Input> & { input: StandardSchemaV1<unknown, Input> },
): Capability {
  const { input: schema, ...capability } = definition;
  return {
    ...capability,
    ...(!capability.inputSchema && publishable(schema)),
    async run(input, context) {
      const checked = await schema['~standard'].validate(input);
      if (!checked.issues) return definition.run(checked.value, context);
      const problems = checked.issues.map(({ path = [], message }) => {
        const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
        return `${['input', ...keys].join('.')}: ${message}`;
      });
      throw new NotStarted(`The input is not valid, so nothing was done. ${problems.join('; ')}`);
    },
  };
}
