// Makes an answer of what a handler returns, which is mostly a gRPC message as it came. The contract picks the fields,
// so no other leaks out. What is unset becomes null, and the JSON field `x` is read from `xJson`.
import { rawOrNull, type RawJson } from '@karma-rpa/protocol';
import { z } from 'zod';

/** What an answer of this type can be made of. gRPC has times that may be unset, and our enums as plain text. */
export type Source<T> = T extends Date | null
  ? T | undefined
  : T extends string
    ? string
    : T extends (infer Item)[]
      ? Source<Item>[]
      : T extends object
        ? {
            [
              Name in keyof T as RawJson extends T[Name] ? `${Name & string}Json` : Name
            ]: RawJson extends T[Name] ? string | undefined : Source<T[Name]>;
          }
        : T;

export function toAnswer(schema: z.core.$ZodType, source: unknown): unknown {
  if (schema instanceof z.ZodNullable) return toAnswer(schema.unwrap(), source) ?? null;
  if (source === undefined || source === null) return undefined;
  if (schema instanceof z.ZodOptional) return toAnswer(schema.unwrap(), source);
  if (schema instanceof z.ZodArray)
    return (source as unknown[]).map((item) => toAnswer(schema.element, item));
  if (!(schema instanceof z.ZodObject)) return source;
  const fields = source as Record<string, unknown>;
  const answer: Record<string, unknown> = {};
  for (const [name, field] of Object.entries<z.ZodType>(schema.shape)) {
    answer[name] =
      field instanceof z.ZodUnknown
        ? rawOrNull(fields[`${name}Json`] as string | undefined)
        : toAnswer(field, fields[name]);
  }
  return answer;
}
