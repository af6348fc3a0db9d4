// Between a JSON Schema, the text in a form's fields, and the input. No number is ever parsed on the way.
import {
  jsonElements,
  jsonEntries,
  parseJsonString,
  plainText,
  syntaxProblem,
  type JsonText,
} from '@karma-rpa/protocol/json-text';

export interface InputField {
  name: string;
  label: string;
  description: string;
  required: boolean;
  /** A `choice` holds the JSON of one of its options. */
  kind: 'text' | 'number' | 'choice' | 'json';
  options: [json: JsonText, label: string][];
  initial: string;
}

/** The text in each field, in the order of the fields. */
export type Entries = string[];

const MAX_FIELDS = 100;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const YES_OR_NO: InputField['options'] = [
  ['true', 'Yes'],
  ['false', 'No'],
];

const stringIn = (json: JsonText | undefined): string => parseJsonString(json) ?? '';

/** What the field shows for a value, or undefined if it cannot hold that value exactly. */
function toEntry({ kind, options }: InputField, json: JsonText): string | undefined {
  switch (kind) {
    case 'text':
      return /^[^\r\n]+$/.test(stringIn(json)) ? stringIn(json) : undefined;
    case 'number':
      return JSON_NUMBER.test(json) ? json : undefined;
    case 'choice':
      return options.some(([option]) => option === json) ? json : undefined;
    case 'json':
      return json;
  }
}

/** Undefined if the schema describes no object that a form could fill. */
export function fieldsOf(schema: JsonText | null): InputField[] | undefined {
  const root = jsonEntries(schema ?? undefined);
  const properties = jsonEntries(root?.get('properties'));
  if (!properties?.size || properties.size > MAX_FIELDS) return undefined;
  const required = new Set(jsonElements(root!.get('required'))?.map(stringIn));

  return [...properties].map(([name, json]) => {
    const property = jsonEntries(json) ?? new Map<string, JsonText>();
    const type = stringIn(property.get('type'));
    const listed = (jsonElements(property.get('enum')) ?? []).map((option): [JsonText, string] => [
      option,
      plainText(option),
    ]);
    const options = listed.length === 0 && type === 'boolean' ? YES_OR_NO : listed;
    const byType = type === 'string' ? 'text' : ['number', 'integer'].includes(type) ? 'number' : 'json';
    const field: InputField = {
      name,
      label: stringIn(property.get('title')) || name || '""',
      description: stringIn(property.get('description')),
      required: required.has(name),
      kind: options.length > 0 ? 'choice' : byType,
      options,
      initial: '',
    };
    const preset = property.get('default');
    return { ...field, initial: (preset && toEntry(field, preset)) ?? '' };
  });
}

function toJson({ kind, label }: InputField, entry: string): JsonText {
  if (kind === 'text') return JSON.stringify(entry);
  const json = entry.trim();
  if (kind === 'number' && !JSON_NUMBER.test(json)) {
    throw new Error(`${label} must be a number such as 1250.5, with no commas, spaces or leading zeros.`);
  }
  const problem = syntaxProblem(json);
  if (problem) throw new Error(`${label} is not valid JSON: ${problem}`);
  return json;
}

/** An empty field is left out. Throws for an entry that is not of its field's kind. */
export function toInput(fields: InputField[], entries: Entries): JsonText {
  const members = fields.flatMap((field, index) => {
    const entry = entries[index] ?? '';
    const isEmpty = (field.kind === 'text' ? entry : entry.trim()) === '';
    return isEmpty ? [] : `${JSON.stringify(field.name)}:${toJson(field, entry)}`;
  });
  return `{${members.join(',')}}`;
}

/** Throws unless the text is one JSON value. Nothing at all stands for {}. */
export function readRawInput(text: string): JsonText {
  const json = text.trim() || '{}';
  const problem = syntaxProblem(json);
  if (problem) throw new Error(`The input is not valid JSON: ${problem}`);
  return json;
}

/** Throws if the form would lose any of the input. */
export function toEntries(fields: InputField[], input: JsonText): Entries {
  const members = jsonEntries(input);
  if (!members) throw new Error('The form can only hold an object. Stay with JSON for this input.');
  const entries = fields.map(() => '');
  for (const [name, value] of members) {
    const index = fields.findIndex((field) => field.name === name);
    const entry = index === -1 ? undefined : toEntry(fields[index]!, value);
    if (entry === undefined)
      throw new Error(`The form cannot hold “${name}” as it is. Stay with JSON for this input.`);
    entries[index] = entry;
  }
  return entries;
}
