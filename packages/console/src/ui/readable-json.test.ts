import { readableParts } from './readable-json.ts';

test.each([
  [String.raw`{"M\u00fcller":"\ud83d\ude00","n":1.10}`, '{\n  "Müller": "😀",\n  "n": 1.10\n}'],
  [String.raw`["C:\\new\\u00fc",9007199254740993]`, '[\n  "C:\\new\\u00fc",\n  9007199254740993\n]'],
  [String.raw`"Posted \"A\"\r\n\tGr\u00fc\u00dfe"`, 'Posted "A"\n\tGrüße'],
  ['""', '""'],
  [String.raw`"cut \u00`, String.raw`cut \u00`],
  ['"a\u202eb\\u0000\\ud83d"', String.raw`a\u202eb\u0000\ud83d`],
])('%s is shown as it reads', (json, shown) => expect(readableParts(json).join('')).toBe(shown));

test('a string that imitates JSON stays one part', () => {
  expect(readableParts(String.raw`["a\",\n\"b"]`)).toEqual(['[\n  ', '"a",\n"b"', '\n]']);
});
