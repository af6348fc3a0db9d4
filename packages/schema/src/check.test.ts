import { z } from 'zod';
import { fail, FailedAlternatives } from './failure.ts';
import { findFlaws, readSchema } from './index.ts';

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const check = (schema, input) => readSchema(asText(schema)).check(asText(input));
const DRAFT_4 = 'http://json-schema.org/draft-04/schema#';
const DRAFT_2019 = 'https://json-schema.org/draft/2019-09/schema';
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const TOO_COSTLY = /too much work to check/;

describe('a refusal names the field and what was expected', () => {
  const card = { properties: { kind: { const: 'card' }, last4: { minLength: 4 } } };
  const bank = { properties: { kind: { const: 'bank' } }, required: ['iban'] };
  test.each([
    [{ required: ['sku'] }, {}, 'input.sku is required.'],
    [
      { items: { properties: { n: { type: 'integer' } } } },
      [{}, { n: '2' }],
      'input[1].n must be an integer, not a string.',
    ],
    [{ type: 'integer' }, 1.5, 'input must be an integer, not a fraction.'],
    [{ additionalProperties: false }, { 'a\nb': 1 }, 'input["a\\nb"] is not allowed.'],
    [{ enum: ['EUR', 1, null] }, '"eur"', 'input must be one of "EUR", 1, null.'],
    [{ maxLength: 1 }, '"😀😀"', 'input must have at most 1 character.'],
    [{ pattern: '^A' }, '"b"', 'input must match the pattern "^A".'],
    [
      { uniqueItems: true },
      '[{"a":1,"b":2},0,{"b":2.0,"a":1}]',
      'input[2] must be unique, but repeats item 0.',
    ],
    [{ dependentRequired: { a: ['b'] } }, { a: 1 }, 'input.b is required when "a" is given.'],
    [
      { propertyNames: { maxLength: 2 } },
      { abc: 1 },
      'input.abc has a name that must have at most 2 characters.',
    ],
    [{ oneOf: [card, bank] }, { kind: 'bank' }, 'input.iban is required.'],
    [{ anyOf: [{ type: 'null' }, { minimum: 1 }] }, 0, 'input must be at least 1.'],
    [
      { oneOf: [card, bank] },
      { kind: 'cash' },
      'input must fit one of 2 alternatives (input.kind must be "card"; or input.kind must be "bank").',
    ],
    [{ required: ['toString', '__proto__'] }, '{"toString":1}', 'input.__proto__ is required.'],
    [{}, '{"n":-1,"\\u006e":1}', 'The input has the member "n" twice in one object.'],
  ])('%j on %j', (schema, input, message) => expect(check(schema, input)).toBe(message));
});

test.each([
  ['{"maximum":9007199254740992}', '9007199254740992', '9007199254740993'],
  ['{"exclusiveMinimum":-9223372036854775808}', '-9223372036854775807', '-9223372036854775808'],
  ['{"const":1234567890123456789}', '12345678901234567890e-1', '1234567890123456788'],
  ['{"type":"integer"}', '1e400', '9007199254740993.5'],
  ['{"type":"integer"}', '-0.0', '1e-400'],
  ['{"multipleOf":2}', '9007199254740994', '9007199254740993'],
  ['{"multipleOf":0.01}', '19.99', '19.991'],
  ['{"multipleOf":1024}', '1e999999999', '1e9'],
  ['{"uniqueItems":true}', '[9007199254740992,9007199254740993]', '[100,1e2]'],
])('numbers are exact: %s takes %s and not %s', (schema, good, bad) => {
  expect([check(schema, good), check(schema, bad)]).toEqual([undefined, expect.stringMatching(/must/)]);
});

describe('dialects', () => {
  test('keywords beside $ref count in 2020-12 and not in draft-07', () => {
    const schema = { definitions: { any: {} }, $ref: '#/definitions/any', minimum: 5 };
    expect(check(schema, 1)).toBe('input must be at least 5.');
    expect(check({ $schema: DRAFT_7, ...schema }, 1)).toBeUndefined();
  });

  test.each([
    ['draft-04', { $schema: DRAFT_4, maximum: 5, exclusiveMaximum: true }, 4.9, 5],
    ['a false flag', { $schema: DRAFT_4, minimum: 5, exclusiveMinimum: false }, 5, 4.9],
    [
      "draft-04's id",
      { $schema: DRAFT_4, items: { $ref: '#n' }, definitions: { n: { id: '#n', maximum: 5 } } },
      [5],
      [6],
    ],
    ['draft-06', { $schema: 'http://json-schema.org/draft-06/schema#', exclusiveMaximum: 5 }, 4, 5],
    ['OpenAPI 3.0', { type: 'number', nullable: true, minimum: 0, exclusiveMinimum: true }, null, 0],
    [
      "OpenAPI's components",
      { $ref: '#/components/schemas/N', components: { schemas: { N: { maximum: 5 } } } },
      5,
      6,
    ],
    ["2019-09's contains", { $schema: DRAFT_2019, contains: {}, unevaluatedItems: { const: 1 } }, [1], [2]],
    [
      "2019-09's $recursiveRef",
      {
        ...{ $schema: DRAFT_2019, $recursiveAnchor: true, $ref: 'urn:list', maxItems: 1 },
        $defs: { list: { $id: 'urn:list', $recursiveAnchor: true, items: { $recursiveRef: '#' } } },
      },
      [[1]],
      [[1, 2]],
    ],
    [
      'an embedded dialect',
      { items: { $schema: DRAFT_4, id: 'urn:a', maximum: 5 }, contains: { $ref: 'urn:a' } },
      [5],
      [6],
    ],
    ['an unknown dialect', { $schema: 'https://example.com/ours', maximum: 5 }, 5, 6],
    [
      "a later dialect's keyword",
      { $schema: DRAFT_7, dependentRequired: { a: ['b'] } },
      { a: 1, b: 1 },
      { a: 1 },
    ],
    [
      'required as a flag',
      { properties: { a: { required: true }, b: { required: false } } },
      { a: {} },
      { b: 1 },
    ],
    ["a type's name for a schema", { properties: { qty: 'number' } }, { qty: 1 }, { qty: '1' }],
  ])('%s is checked', (_name, schema, good, bad) => {
    expect(findFlaws(JSON.stringify(schema))).toEqual([]);
    expect([check(schema, good), check(schema, bad)]).toEqual([undefined, expect.stringMatching(/^input/)]);
  });

  test('a tuple works in either spelling when no dialect is named', () => {
    expect(check({ items: [{}], additionalItems: false }, [1, 2])).toBe('input[1] is not allowed.');
    expect(check({ prefixItems: [{}], items: false }, [1, 2])).toBe('input[1] is not allowed.');
  });

  test('unevaluated keywords count only what a passing subschema covered', () => {
    const members = {
      anyOf: [{ properties: { a: { const: 1 } } }, { properties: { b: {} } }],
      unevaluatedProperties: false,
    };
    expect([check(members, { a: 1, b: 1 }), check(members, { a: 2, b: 1 })]).toEqual([
      undefined,
      'input.a is not allowed.',
    ]);
    const items = { prefixItems: [{}], contains: { type: 'string' }, unevaluatedItems: false };
    expect([check(items, [1, 'a']), check(items, [1, 2, 'a'])]).toEqual([
      undefined,
      'input[1] is not allowed.',
    ]);
  });

  test('$dynamicRef takes the outermost anchor, and $ref the nearest', () => {
    const strictTree = (keyword) => ({
      ...{ $id: 'urn:strict', $dynamicAnchor: 'node', $ref: 'urn:tree', unevaluatedProperties: false },
      $defs: {
        tree: { $id: 'urn:tree', $dynamicAnchor: 'node', properties: { child: { [keyword]: '#node' } } },
      },
    });
    expect(check(strictTree('$dynamicRef'), { child: { typo: 1 } })).toBe('input.child.typo is not allowed.');
    expect(check(strictTree('$ref'), { child: { typo: 1 } })).toBeUndefined();
  });

  test.each(['draft-7', 'draft-2020-12'])('what zod writes for %s works, lookaheads included', (target) => {
    const row = z.object({ to: z.email(), at: z.iso.datetime(), id: z.uuid() });
    const schema = z.toJSONSchema(z.array(row), { target });
    const good = { to: 'ann.lee@example.com', at: '2028-02-29T10:00:00Z', id: crypto.randomUUID() };
    expect(check(schema, Array(9000).fill(good))).toBeUndefined();
    expect(check(schema, [{ ...good, to: 'ann..lee@example.com' }])).toMatch(/^input\[0\]\.to must match/);
  });
});

const doubling = (levels, wrap) => ({
  $ref: '#/$defs/0',
  $defs: Object.fromEntries(
    Array.from({ length: levels + 1 }, (_, level) => {
      const next = wrap({ $ref: `#/$defs/${level + 1}` });
      return [level, level === levels ? {} : { allOf: [next, next] }];
    }),
  ),
});

// Unbounded, each of these would outlast the test's time limit many times over.
describe('work is bounded', () => {
  const nested = '['.repeat(100) + ']'.repeat(100);

  test('a pattern that makes other engines backtrack gets its true verdict', () => {
    expect(check({ pattern: '^(a+)+$' }, `"${'a'.repeat(100_000)}!"`)).toMatch(/must match/);
  });

  test('large honest inputs are checked to their end', () => {
    const numbers = Array.from({ length: 150_000 }, (_, index) => index);
    const schema = { uniqueItems: true, items: { type: 'integer', minimum: 0 } };
    expect(check(schema, [...numbers, 7])).toBe('input[150000] must be unique, but repeats item 7.');
    expect(check({ pattern: '^[A-Za-z0-9+/]*={0,2}$' }, `"${'Zm9v'.repeat(260_000)}"`)).toBeUndefined();
    expect(check({ multipleOf: 7 }, '7'.repeat(1_000_000))).toBeUndefined();
    expect(check({ anyOf: [{ type: 'null' }, { items: { $ref: '#' } }] }, nested)).toBeUndefined();
  });

  test('a thousand rows that each pick from a labelled list of codes pass', () => {
    const oneOf = Array.from({ length: 250 }, (_, n) => ({ const: `C${n}`, title: `Country ${n}` }));
    const rows = Array(1000).fill({ country: 'C7', name: 'Office supplies, second floor' });
    expect(check({ items: { properties: { country: { oneOf } } } }, rows)).toBeUndefined();
  });

  test('an enum that fills most of a schema is read', () => {
    const schema = { enum: Array.from({ length: 120_000 }, (_, n) => 100_000 + n) };
    expect(check(schema, 2)).toMatch(/must be one of/);
  });

  test('a failure holds only the causes that its message names', () => {
    const failing = (levels) => {
      if (levels === 0) return fail('is not allowed');
      const failures = new FailedAlternatives();
      for (let n = 0; n < 6; n++) failures.add(failing(levels - 1));
      return failures.summary();
    };
    const held = ({ causes = [] }) => causes.reduce((sum, cause) => sum + held(cause), 1);
    expect(held(failing(5))).toBe(1 + 4 + 4 * 4);
  });

  test.each([
    ['recursion that doubles', doubling(60, (next) => ({ items: next })), nested],
    ['references that double', doubling(40, (next) => next), '1'],
    ['a backreference after nested repetition', { pattern: '^(a+)+\\1b' }, `"${'a'.repeat(100)}"`],
    ['a backreference with many choices open', { pattern: '^(.).*\\1$' }, `"${'a'.repeat(200_000)}"`],
    ['a wide pattern', { pattern: 'a{0,20000}b' }, `"${'a'.repeat(200_000)}"`],
    ['nested lookaheads', { pattern: '(?=(?:(?=.*$).)*$)b' }, `"${'a'.repeat(20_000)}"`],
    [
      'a loop through $dynamicRef',
      {
        ...{ $dynamicAnchor: 'a', $ref: 'urn:inner' },
        $defs: { inner: { $id: 'urn:inner', $dynamicRef: '#a', $defs: { a: { $dynamicAnchor: 'a' } } } },
      },
      '1',
    ],
  ])('%s ends in a refusal, never in a pass', (_name, schema, input) => {
    expect(check(schema, input)).toMatch(TOO_COSTLY);
  });
});
