// Holds a request to its schema, and says in words for people what is wrong with it.
import type { Problem } from '@karma-rpa/api';
import { cleanText, LIMITS } from '@karma-rpa/protocol';
import { Fault } from '@karma-rpa/runtime';
import type { z } from 'zod';

type Part = 'body' | 'query' | 'path';

const MAX_PROBLEMS = 20;
const MAX_MESSAGE_LENGTH = 1000;

export class InvalidFields extends Fault {
  constructor(
    readonly problems: Problem[],
    part: Part,
  ) {
    const sentences = problems.map(
      ({ field, value, message }) =>
        `${field || part}: ${value === undefined ? '' : `"${value}" `}${message}`,
    );
    super('invalid', 'invalid_request', cleanText(sentences.join('; '), MAX_MESSAGE_LENGTH));
  }
}

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, like ["a", "b"]',
  object: 'a JSON object',
};

const FORMATS: Record<string, string> = {
  email: 'one email address',
  guid: 'an id, like 3f2b8c1e-5a47-4d09-9b6e-0c1d2e3f4a5b',
  datetime: 'a date and time with its zone, like 2030-01-31T09:00:00Z',
  url: 'a whole address that begins with https:// or http://',
};

const anyOf = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const figure = (count: number | bigint): string => count.toLocaleString('en-US');

/** A schema's own message goes before these. No list or text has a minimum above 1. */
function describe(issue: z.core.$ZodRawIssue, part: Part): string {
  if (issue.input === undefined) return 'is required';
  if (part === 'query' && Array.isArray(issue.input)) return 'must be given only once';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected]}`;
    case 'invalid_format':
      return `must be ${FORMATS[issue.format]}`;
    case 'invalid_value':
      if (issue.expected === 'stringbool') return `must be ${TYPES.boolean}`;
      return `must be ${anyOf.format(issue.values.map((value) => `"${String(value)}"`))}`;
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') return 'must not be empty';
      return `must be ${figure(issue.minimum)} or more`;
    case 'too_big':
      if (issue.origin === 'string') return `can have ${figure(issue.maximum)} characters at most`;
      if (issue.origin === 'array') return `can have ${figure(issue.maximum)} entries at most`;
      return `must be ${figure(issue.maximum)} at most`;
    case 'unrecognized_keys':
      return `is not a ${part === 'body' ? 'field' : 'parameter'} of this call`;
    default:
      return 'is not valid';
  }
}

/** Only a list's entry is quoted: any other value may be a secret. */
function problemsOf(issue: z.core.$ZodIssue): Problem[] {
  const { path, message, input } = issue;
  const quote = (text: string): string => cleanText(text, LIMITS.nameLength);
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => ({ field: quote(key), message }));
  const field = String(path[0] ?? '');
  if (path.length < 2) return [{ field, message }];
  if (typeof input === 'string') return [{ field, value: quote(input), message }];
  return [{ field, message: `has an entry that ${message}` }];
}

/** The bounds of every whole number, which say less than the field's own. */
const isSafeIntegerBound = (issue: z.core.$ZodIssue): boolean => 'origin' in issue && issue.origin === 'int';

export function checkFields<T>(schema: z.ZodType<T>, value: unknown, part: Part): T {
  const parsed = schema.safeParse(value, { error: (issue) => describe(issue, part), reportInput: true });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.toSorted((a, b) => +isSafeIntegerBound(a) - +isSafeIntegerBound(b));
  const firstByPath = new Map<string, z.core.$ZodIssue>();
  for (const issue of issues) {
    if (!firstByPath.has(issue.path.join())) firstByPath.set(issue.path.join(), issue);
  }
  throw new InvalidFields([...firstByPath.values()].flatMap(problemsOf).slice(0, MAX_PROBLEMS), part);
}
