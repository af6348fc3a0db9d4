import fc from 'fast-check';
import { findFlaws, readSchema } from './index.ts';

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const check = (schema, input) => readSchema(asText(schema)).check(JSON.stringify(input));
const IN_DOUBT = /meets a rule that cannot be evaluated/;
const FLAWED = { maximum: '5000,00' };

test('a flaw is named with its place, to its author and to the caller who meets it', () => {
  const schema = { properties: { 'net/gross~': { items: FLAWED } } };
  const pointer = '/properties/net~1gross~0/items/maximum';

  expect(findFlaws(asText(schema))).toEqual([{ pointer, problem: 'must be a number, not "5000,00"' }]);
  expect(check(schema, { 'net/gross~': ['none', 1] })).toBe(
    `input["net/gross~"][1] meets a rule that cannot be evaluated: the schema's "#${pointer}" must be a number, ` +
      'not "5000,00". Correct the schema on the machine, or ask a workspace admin to switch input checking off.',
  );
});

const constantsInConstants = {
  ...Array.from({ length: 70 }).reduce((inner) => ({ const: inner }), Array(20_000).fill(1)),
  allOf: Array.from({ length: 69 }, (_, depth) => ({ $ref: `#/properties/x${'/const'.repeat(depth + 1)}` })),
};

test.each([
  [FLAWED, 1, /must be a number/],
  [{ maximum: null }, 1, /must be a number, not null/],
  [{ exclusiveMaximum: true }, 1, /needs "maximum" beside it/],
  ['{"maximum":1,"maximum":9}', 1, /"maximum" twice/],
  ['{"enum":[{"a":1,"a":2}]}', { a: 2 }, /"a" twice/],
  ['{"maximum":1e9999999999999999}', 1, /exponent/],
  [{ multipleOf: 0 }, 1, /positive number/],
  [{ minLength: -1 }, 'a', /whole number/],
  [{ type: 'str' }, 'a', /or a list of these, not "str"/],
  [{ enum: 'EUR' }, 'EUR', /must be an array/],
  [{ required: 'sku' }, {}, /array of strings/],
  [{ dependentRequired: { a: 'b' } }, { a: 1 }, /array of strings/],
  [{ anyOf: [] }, 1, /at least one alternative/],
  ['7', 1, /must be a schema/],
  [
    {
      $id: 'https://a.test/v1/',
      $defs: { one: { $id: 'sku' }, other: { $id: '/sku' } },
      allOf: [{ $id: '/', $ref: 'sku' }],
    },
    1,
    /Name the dialect/,
  ],
  [{ $id: 'urn:old', $schema: 'http://json-schema.org/draft-07/schema#', $ref: 7 }, 1, /must be a string/],
  [{ id: 'urn:old', $schema: 'http://json-schema.org/draft-03/schema#', divisibleBy: 2 }, 1, /not supported/],
  [{ $ref: 'other.json' }, 1, /outside the schema and is never fetched/],
  [{ $ref: '#/$defs/missing' }, 1, /does not contain/],
  [{ not: { $ref: '#/properties/x' } }, 1, /leads back to itself/],
  [{ pattern: '(' }, 'a', /Unterminated group/],
  [{ pattern: '('.repeat(2000) }, 'a', /groups nest|Unterminated group/],
  [{ pattern: '('.repeat(1000) + ')'.repeat(1000) }, 'a', /groups nest/],
  [{ pattern: '((a{1000}){1000}){1000}' }, 'a', /over 100000 states/],
  [{ pattern: '(){99999999999999999999}' }, 'a', /over 100000 states/],
  [
    { pattern: Array.from({ length: 51 }, (_, n) => `\\p{L${n}}`).join('') },
    'a',
    /over 50 Unicode properties/,
  ],
  [{ pattern: '\\h' }, 'h', /not an escape/],
  [{ pattern: 'a++' }, 'a', /Nothing to repeat/],
  [{ pattern: '^[[:alpha:]]+$' }, 'a', /POSIX/],
  [{ patternProperties: { '(': {} } }, { a: 1 }, /Unterminated group/],
])(
  'a flaw refuses the input that meets it, and the other rules still apply (%#)',
  (flawed, value, problem) => {
    const json = `{"properties":{"x":${asText(flawed)},"amount":{"maximum":5000},"code":{"pattern":"^\\\\p{L}"}}}`;

    expect(findFlaws(json)).toEqual([
      { pointer: expect.stringMatching(/^\/properties\/x/), problem: expect.stringMatching(problem) },
    ]);
    expect(check(json, { x: value })).toMatch(IN_DOUBT);
    expect(check(json, { x: value, amount: 250_000 })).toBe('input.amount must be at most 5000.');
    expect(check(json, { amount: 5000, code: 'é' })).toBeUndefined();
  },
);

test('constants that take too much work to read are flaws', () => {
  const flaws = findFlaws(asText({ properties: { x: constantsInConstants } }));
  expect(flaws[0].problem).toMatch(/too much work to read/);
});

test.each([
  [{ allOf: Array(30_000).fill({}) }, /over 30000 subschemas/],
  [JSON.stringify(JSON.stringify({ type: 'object' })), /must be a schema/],
])('a schema that cannot be read at all refuses all input (%#)', (schema, cause) => {
  expect(check(schema, {})).toMatch(cause);
});

test.each([
  { orderId: 'string', items: 'array of lines', maximum: 'number', id: 'string', pattern: 5 },
  {
    title: 1,
    description: {},
    examples: 2,
    format: [],
    default: null,
    definitions: 'none',
    $id: 3,
    $schema: 4,
  },
  { properties: [], required: false },
  { orderId: 'string', type: 'string' },
  { orderId: 'the order number', type: 'invoice | credit note', items: [{ sku: 'string' }] },
  { orderId: { type: 'string' }, type: { type: 'string' }, description: { type: 'string' } },
  {
    orderId: 'string',
    type: ['invoice', 'credit note'],
    required: 'boolean',
    properties: 'object, optional',
  },
  [{ name: 'orderId', type: 'string' }],
  '"An order number"',
  '{"description":"a","description":"b"}',
])('an informal shape or a malformed annotation refuses nothing: %j', (schema) => {
  expect(check(schema, { orderId: 'A-1', items: [1] })).toBeUndefined();
});

test.each([
  { type: 'objekt', title: 'An order', 'x-owner': 'string' },
  { type: 'objekt', label: 'string', required: ['sku'] },
  { type: 'int', unit: 'EUR', maximum: '5000,00' },
  { type: 'string', label: 'Name' },
  { type: 'array', of: 'string' },
  { type: 'string', label: 'string', $schema: 'https://json-schema.org/draft/2020-12/schema' },
  { type: 'object', label: 'string', required: 'string' },
])('a schema with an unknown keyword is no informal shape: %j', (schema) => {
  expect(check(schema, { sku: 'A-1' })).toMatch(/^input (must be|meets a rule)/);
});

describe('doubt never turns into a pass', () => {
  test.each([
    [{ not: FLAWED }, 1],
    [{ not: { not: FLAWED } }, 1],
    [{ if: FLAWED, then: false }, 1],
    [{ if: FLAWED, else: false }, 1],
    [{ anyOf: [FLAWED, false] }, 1],
    [{ oneOf: [FLAWED, true] }, 1],
    [{ contains: FLAWED }, [1]],
    [{ contains: FLAWED, minContains: 0, maxContains: 0 }, [1]],
    [{ not: { contains: false, minContains: '0' } }, []],
    [{ not: { prefixItems: {}, items: false } }, [1]],
    [{ not: { properties: 'a', additionalProperties: false } }, { a: 1 }],
    [{ not: { patternProperties: { '(': {} }, additionalProperties: false } }, { a: 1 }],
    [{ not: { propertyNames: { pattern: '(' } } }, { a: 1 }],
    [{ not: { anyOf: [true, { $ref: 'other.json' }], unevaluatedProperties: false } }, { a: 1 }],
  ])('%j on %j', (schema, input) => expect(check(schema, input)).toMatch(IN_DOUBT));

  test.each([
    [FLAWED, 'text'],
    [{ anyOf: [FLAWED, { const: 1 }] }, 1],
    [{ if: FLAWED, then: { minimum: 0 } }, 1],
    [{ oneOf: [{ properties: { n: FLAWED, kind: { const: 'a' } } }, {}] }, { n: 1, kind: 'b' }],
  ])('%j takes %j, whatever the rule was meant to say', (schema, input) => {
    expect(check(schema, input)).toBeUndefined();
  });

  test('a verdict that is given in spite of a flaw holds for each way to mend it', () => {
    const { schema } = fc.letrec((tie) => {
      const sub = fc.oneof({ maxDepth: 3 }, fc.constantFrom(true, false, 'HOLE', 'HOLE'), tie('schema'));
      const some = fc.array(sub, { minLength: 1, maxLength: 3 });
      const groups = [
        { not: sub, allOf: some },
        { anyOf: some, unevaluatedProperties: sub },
        { oneOf: some, unevaluatedItems: sub },
        { if: sub, then: sub, else: sub, unevaluatedProperties: sub },
        { contains: sub, minContains: fc.nat(2), maxContains: fc.nat(2), unevaluatedItems: sub },
        { properties: fc.record({ a: sub }), additionalProperties: sub, propertyNames: sub },
        { prefixItems: some, items: sub, dependentSchemas: fc.record({ a: sub }) },
      ];
      return { schema: fc.oneof(...groups.map((group) => fc.record(group, { requiredKeys: [] }))) };
    });
    const mend = fc.constantFrom(true, false, { type: 'number' }, { properties: { a: {} }, items: {} });
    fc.assert(
      fc.property(schema, fc.infiniteStream(mend), (flawed, mends) => {
        const mended = asText(flawed).replaceAll('"HOLE"', () => asText(mends.next().value));
        for (const input of [1, [1, 'a'], { a: 1 }, { a: [1], b: 1 }]) {
          const verdict = check(flawed, input);
          if (!IN_DOUBT.test(verdict)) expect(check(mended, input) === undefined).toBe(verdict === undefined);
        }
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});
