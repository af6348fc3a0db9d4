import fc from 'fast-check';
import { checkJson, sameJson } from './check-json.ts';
import { RawJson, stringifyJson } from './exact-json.ts';
import { indentJson, isNestedTooDeeply, jsonElements, jsonEntries, jsonMembers } from './json-text.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const stringUnit = fc.constantFrom(...'"\\,:[]{} a1-\n\0🧾', '\ud800');
const value = fc.jsonValue({ stringUnit, maxDepth: 4 });
const spacing = fc.constantFrom('', ' ', '\t', '\r\n');
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const depthOf = (json) =>
  json !== null && typeof json === 'object' ? 1 + Math.max(0, ...Object.values(json).map(depthOf)) : 0;

test('stringifyJson writes what JSON.stringify writes', () => {
  fc.assert(
    fc.property(value, (json) => stringifyJson(json) === JSON.stringify(json)),
    SEEDED,
  );
  const special = { at: new Date(0), missing: undefined, list: [undefined, NaN] };
  expect(stringifyJson(special)).toBe(JSON.stringify(special));
});

test('stringifyJson splices raw text in unchanged', () => {
  expect(stringifyJson({ a: [new RawJson('1234567890123456789')] })).toBe('{"a":[1234567890123456789]}');
});

test('jsonElements cuts an array where JSON.parse does', () => {
  fc.assert(
    fc.property(fc.array(value), spacing, fc.integer({ min: 1, max: 12 }), (array, space, max) => {
      const text = space + JSON.stringify(array, null, space) + space;
      expect(jsonElements(text, max).map((part) => JSON.parse(part))).toEqual(JSON.parse(text).slice(0, max));
    }),
    SEEDED,
  );
});

test('jsonMembers finds what JSON.parse finds, also when a name repeats', () => {
  const members = fc.array(fc.tuple(fc.string({ unit: stringUnit, maxLength: 2 }), value));
  fc.assert(
    fc.property(members, spacing, (entries, space) => {
      const written = entries.map((pair) =>
        pair.map((half) => space + JSON.stringify(half) + space).join(':'),
      );
      const text = `${space}{${written}${space}}`;
      const expected = JSON.parse(text);
      const found = Object.entries(jsonMembers(text, Object.keys(expected)));
      expect(Object.fromEntries(found.map(([name, part]) => [name, JSON.parse(part)]))).toEqual(expected);
    }),
    SEEDED,
  );
});

test('jsonMembers reads escaped names, skips nested ones, and lets a bad member spoil no other', () => {
  const text = '{"other":{"id":1},"bad":NaN,"\\u0069d":9007199254740993,"last":{"id":2}}';
  expect(jsonMembers(text, ['id', 'bad', 'absent'])).toEqual({ id: '9007199254740993', bad: 'NaN' });
});

test('text of another kind is no array and no object, and no text makes them throw', () => {
  for (const text of [undefined, '', 'null', '"[{"', '7']) {
    expect([jsonElements(text, 5), jsonMembers(text, ['a'])]).toEqual([undefined, undefined]);
  }
  fc.assert(
    fc.property(fc.string({ unit: stringUnit, maxLength: 20 }), (junk) => {
      expect(jsonElements(`[${junk}`, 5).length).toBeLessThanOrEqual(5);
      expect(jsonMembers(`{${junk}`, ['a'])).toBeDefined();
    }),
    SEEDED,
  );
});

test('nesting counts brackets outside strings only', () => {
  fc.assert(
    fc.property(
      value,
      fc.nat(4),
      (json, max) => isNestedTooDeeply(JSON.stringify(json), max) === depthOf(json) > max,
    ),
    SEEDED,
  );
});

test('checkJson draws its lines at the byte and at the level', () => {
  expect(checkJson('"é"', 4)).toBeUndefined();
  expect(checkJson('"é"', 3)).toEqual({ tooLarge: true, problem: 'is 4 bytes, over the limit of 3' });
  expect(checkJson(nested(100), 1e6)).toBeUndefined();
  for (const depth of [101, 400_000]) expect(checkJson(nested(depth), 1e6).problem).toMatch('nested deeper');
  for (const text of ['', 'NaN', '{"a":1', '1 2'])
    expect(checkJson(text, 100).problem).toBe('is not valid JSON');
});

test('sameJson ignores spacing, escapes and order, and nothing else', () => {
  fc.assert(
    fc.property(value, value, spacing, (a, b, space) => {
      expect(sameJson(JSON.stringify(a), JSON.stringify(a, null, space))).toBe(true);
      expect(sameJson(JSON.stringify([a, 1]), JSON.stringify([b, 2]))).toBe(false);
    }),
    SEEDED,
  );
  expect(sameJson('{"a":"\\u00e9","b":2}', '{"b":2,"a":"é"}')).toBe(true);
  for (const [a, b] of [
    ['1234567890123456789', '1234567890123456788'],
    ['1', '"1"'],
    ['1', '"n1"'],
    ['[1,2]', '[2,1]'],
    ['{"__proto__":1}', '{"__proto__":2}'],
  ]) {
    expect(sameJson(a, b)).toBe(false);
  }
});

test('sameJson copes with the largest input, made of escapes', () => {
  const text = JSON.stringify('\n'.repeat(512 * 1024 - 1));
  expect(sameJson(text, ` ${text}`)).toBe(true);
});

test('jsonEntries gives every member, and indentJson lays text out as JSON.stringify does', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string({ unit: stringUnit }), value), spacing, (object, space) => {
      const text = JSON.stringify(object, null, space);
      const members = [...jsonEntries(text)].map(([name, each]) => [name, JSON.parse(each)]);
      expect(JSON.stringify(members)).toBe(JSON.stringify(Object.entries(object)));
      expect(indentJson(text)).toBe(JSON.stringify(object, null, 2));
    }),
    SEEDED,
  );
});

test('indentJson keeps digits and escapes, and a string that is cut off', () => {
  expect(indentJson('[1.50,1234567890123456789,[ ],"\\u00e9","a, [b')).toBe(
    '[\n  1.50,\n  1234567890123456789,\n  [],\n  "\\u00e9",\n  "a, [b',
  );
});
