import { parseKeepingText } from '@karma-rpa/protocol/exact-json';
import { indentJson } from '@karma-rpa/protocol/json-text';
import fc from 'fast-check';
import { fieldsOf, readRawInput, toEntries, toInput } from './input-fields.ts';

const fields = fieldsOf(`{
  "type": "object",
  "required": ["account"],
  "properties": {
    "account": { "type": "integer", "title": "Account" },
    "2": { "type": "string" },
    "plant": { "enum": [9007199254740993, "north"], "default": 9007199254740993 },
    "urgent": { "type": "boolean" },
    "__proto__": { "type": "array" }
  }
}`);

test('a schema becomes fields in its own order, with exact options and defaults', () => {
  expect(fields.map(({ label, kind, required, initial }) => [label, kind, required, initial])).toEqual([
    ['Account', 'number', true, ''],
    ['2', 'text', false, ''],
    ['plant', 'choice', false, '9007199254740993'],
    ['urgent', 'choice', false, ''],
    ['__proto__', 'json', false, ''],
  ]);
});

test.each([null, 'true', '[]', '{}', '{"properties":[1]}', '{"type":"string"}'])(
  '%s makes no form',
  (schema) => {
    expect(fieldsOf(schema)).toBeUndefined();
  },
);

test('a form keeps digits and spaces, and leaves out what is empty', () => {
  expect(toInput(fields, [' 1234567890123456789 ', ' a"b ', '', 'false', '[1.10]'])).toBe(
    '{"account":1234567890123456789,"2":" a\\"b ","urgent":false,"__proto__":[1.10]}',
  );
});

test.each(['1,250', '007', '1.', '1e', '1,"urgent":true', 'true'])('%s is refused as a number', (entry) => {
  expect(() => toInput(fields, [entry])).toThrow('Account must be a number');
});

test('typed JSON cannot close its own member and add another', () => {
  expect(() => readRawInput('{},"capability":"other"')).toThrow('not valid JSON');
  expect(() => toInput(fields, ['', '', '', '', '[],"account":1'])).toThrow('not valid JSON');
});

test.each([
  '[]',
  '{"other":1}',
  '{"account":"1"}',
  '{"2":""}',
  '{"2":"a\\nb"}',
  '{"plant":9007199254740992}',
])('the form does not take over %s, which it would change', (input) =>
  expect(() => toEntries(fields, input)).toThrow('Stay with JSON'),
);

test('what is typed into the form survives a visit to the JSON view', () => {
  const entries = fc.tuple(
    fc.bigInt().map(String),
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('', '9007199254740993', '"north"'),
    fc.constantFrom('', 'true', 'false'),
    fc.constantFrom('', '[]', 'null'),
  );
  const survives = (typed) => expect(toEntries(fields, indentJson(toInput(fields, typed)))).toEqual(typed);
  fc.assert(fc.property(entries, survives), { seed: 1 });
});

test('an output is cut from an answer as it was written, and indenting changes only its spacing', () => {
  const kept = (value, digits) => {
    const output = `{"b":${digits}.10,"1":${JSON.stringify(value)},"b":1e400}`;
    expect(parseKeepingText(`{"data":{"output":${output},"cost":1}}`, new Set(['output']))).toEqual({
      data: { output, cost: 1 },
    });
    expect(indentJson(output).replace(/("(?:[^"\\]|\\.)*")|\s/gs, '$1')).toBe(output);
  };
  fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.bigInt(), kept), { seed: 1 });
});
