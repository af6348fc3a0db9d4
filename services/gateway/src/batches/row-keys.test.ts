import { plainInput, plainReference, repeatMark, RowKeys } from './row-keys.ts';

test.each([
  ['{"a":5127.10,"b":"x"}', '{ "b": "\\u0078", "a": 5.1271e3 }', true],
  ['{"a":0.0}', '{"a":-0}', true],
  ['{"a":1234567890123456789}', '{"a":1234567890123456788}', false],
  ['{"a":10}', '{"a":1}', false],
  ['{"a":0.01}', '{"a":0.1}', false],
  ['{"a":"12.250","b":"TRUE"}', '{"a":12.25,"b":true,"c":null}', true],
  ['{"a":"{\\"x\\": [1.0]}"}', '{"a":{"x":[1]}}', true],
  ['{"a":"0042"}', '{"a":42}', false],
  ['{"a":[1,2]}', '{"a":[2,1]}', false],
])('%s and %s are one input: %s', (one, other, same) => {
  expect(plainInput(one) === plainInput(other)).toBe(same);
});

test('only a reference that is all digits loses its leading zeros', () => {
  expect(['0042', '000', '0042a'].map(plainReference)).toEqual(['42', '0', '0042a']);
});

test('rows with one input have different keys, and the same ones in the next file', () => {
  const keysOf = (keys) => [1, 2, 3].map(() => keys.addInput('{}').inputKey);
  const first = keysOf(new RowKeys('salt'));
  expect(new Set(first).size).toBe(3);
  expect(keysOf(new RowKeys('salt'))).toEqual(first);
  expect(keysOf(new RowKeys('other'))).not.toContain(first[0]);
});

describe('identical rows that come back in an export', () => {
  const keysOf = (rows) => {
    const keys = new RowKeys('salt');
    return rows.map(([input, mark]) => keys.addInput(input, undefined, mark).inputKey);
  };
  const original = keysOf([['{}'], ['{}'], ['{}']]);
  const marks = original.map((key) => repeatMark([key]));

  test.each([
    { sent: [2], known: [2] },
    { sent: [2, 1, 0], known: [2, 1, 0] },
    { sent: [1, 0, 0], known: [1, 0, 2] },
    { sent: [1, 1], known: [1, 0] },
    { sent: [0, 0, 1], known: [0, 1, 2] },
  ])('the rows $sent stand for $known, and never two for one', ({ sent, known }) => {
    expect(keysOf(sent.map((at) => ['{}', marks[at]]))).toEqual(known.map((at) => original[at]));
  });

  test('an edited one has the key that it would have in the whole file', () => {
    expect(keysOf([['{"a":1}', marks[2]]])).toEqual(keysOf([['{"a":1}']]));
  });
});
