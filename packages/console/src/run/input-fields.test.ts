import { parseKeepingText } from '@karma-rpa/protocol/exact-json';
import { indentJson } from '@karma-rpa/protocol/json-text';
import fc from 'fast-check';
import { formOf, newEntries, readRawInput, toEntries, toInput } from './input-fields.ts';

const fields = formOf(`{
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
  const initial = newEntries(fields);
  expect(fields.inner().map(({ label, kind, required }, at) => [label, kind, required, initial[at]])).toEqual(
    [
      ['Account', 'number', true, ''],
      ['2', 'text', false, ''],
      ['plant', 'choice', false, '9007199254740993'],
      ['urgent', 'choice', false, ''],
      ['__proto__', 'json', false, ''],
    ],
  );
});

test.each([null, 'true', '[]', '{}', '{"properties":[1]}', '{"type":"string"}'])(
  '%s makes no form',
  (schema) => {
    expect(formOf(schema)).toBeUndefined();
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

describe('nested schemas', () => {
  const order = formOf(
    JSON.stringify({
      $ref: '#/$defs/Order',
      $defs: {
        Order: {
          type: 'object',
          required: ['shipTo', 'lines', 'buyer'],
          properties: {
            shipTo: { $ref: '#/$defs/Address' },
            billTo: { anyOf: [{ $ref: '#/$defs/Address' }, { type: 'null' }], default: null },
            lines: { type: 'array', items: { properties: { qty: { type: 'integer' } } } },
            buyer: { type: ['string', 'null'] },
            tags: { type: 'array', items: { enum: ['ü', 'b'] }, nullable: true },
            replaces: { $ref: '#/$defs/Order' },
          },
        },
        Address: { title: 'Address', properties: { city: { type: 'string', default: 'Köln' } } },
      },
    }),
  );

  test('a new form has what is required, and sends null for an empty field that must be there', () => {
    expect(order.inner().map(({ label, kind }) => `${label} ${kind}`)).toEqual([
      ...['shipTo object', 'billTo object', 'lines list'],
      ...['buyer text', 'tags list', 'replaces object'],
    ]);
    expect(toInput(order, newEntries(order))).toBe('{"shipTo":{"city":"Köln"},"lines":[],"buyer":null}');
  });

  test('it holds an earlier input as it was', () => {
    const input =
      '{"shipTo":{},"billTo":null,"lines":[{"qty":1234567890123456789},{}],"buyer":"x","tags":["ü"],' +
      '"replaces":{"buyer":null,"tags":[]}}';
    expect(toInput(order, toEntries(order, input.replace('ü', '\\u00fc')))).toBe(input);
    expect(() => toEntries(order, '{"lines":[{"sku":1}]}')).toThrow('cannot hold “lines.sku”');
    expect(() => toEntries(order, '{"shipTo":null}')).toThrow('cannot hold “shipTo”');
  });

  test('a problem names its item', () => {
    expect(() => toInput(order, [[''], '', [['1'], ['1,5']]])).toThrow('lines 2: qty must be a number');
    expect(() => toInput(order, [[''], '', [], '', ['']])).toThrow('tags 1 is empty');
  });

  test('a schema that requires itself makes a form that ends', () => {
    const endless = formOf('{"required":["a","b"],"properties":{"a":{"$ref":"#"},"b":{"$ref":"#"}}}');
    expect(newEntries(endless).flat(Infinity).length).toBeLessThan(400);
  });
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
