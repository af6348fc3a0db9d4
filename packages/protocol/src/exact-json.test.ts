import fc from 'fast-check';
import { parseExactly, parseKeepingText, RawJson, stringifyExactly, stringifyJson } from './exact-json.ts';

const big = fc.bigInt({ min: 2n ** 53n, max: 10n ** 40n }).chain((value) => fc.constantFrom(value, -value));
const digitsInText = big.chain((value) => fc.constantFrom(`${value}`, `"${value}`, `\\`, `\\"${value}"`));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(big, digitsInText, fc.maxSafeInteger(), fc.constantFrom(null, true, 0.1234567890123456, 1e21)),
    fc.array(tie('value')),
    fc.dictionary(fc.oneof(digitsInText, fc.constant('__proto__')), tie('value')),
  ),
}));
const describeValue = (root) =>
  JSON.stringify(root, (_name, each) => (typeof each === 'bigint' ? { bigint: String(each) } : each));

test('any value comes back as it went, whatever digits its strings hold', () => {
  const comesBack = (sent) =>
    describeValue(parseExactly(stringifyExactly(sent), 'bigint')) === describeValue(sent);
  fc.assert(fc.property(value, comesBack), { seed: 5, numRuns: 300 });
});

test('only an integer that a number would round changes its type', () => {
  const text = '[9007199254740991,9007199254740993,-9007199254740993,1.5]';
  expect(parseExactly(text, 'string')).toEqual([
    9007199254740991,
    '9007199254740993',
    '-9007199254740993',
    1.5,
  ]);
});

test('the largest output, full of escapes, is read', () => {
  const lines = '\n'.repeat(2_000_000);
  const [text, account] = parseExactly(`[${JSON.stringify(lines)},9007199254740993]`, 'string');
  expect([text === lines, account]).toEqual([true, '9007199254740993']);
});

test.each([
  ...[[NaN], [Infinity], [new Map([['a', 1]])], [() => 1], [new Date('never')], [Promise.resolve(1)]],
  ...[[Buffer.from('a')], [new Uint8Array(1)], [new ArrayBuffer(1)], [/a/], [new Error('a')]],
])('%p is refused, not changed', (lost) => {
  expect(() => stringifyExactly({ qty: lost })).toThrow('"qty"');
});

test('a gap in a list is refused, while a date, a class and an absent member are written as usual', () => {
  const line = new (class Line {
    qty = 1;
  })();
  expect(() => stringifyExactly([1, undefined])).toThrow('"1"');
  expect(stringifyExactly({ due: new Date(0), line, note: undefined })).toBe(
    '{"due":"1970-01-01T00:00:00.000Z","line":{"qty":1}}',
  );
});

test.each(['12345678901234567.89', '-0.1234567890123456789', '1234567890123456789.0', '1e400', '1E-400'])(
  'the decimal %s keeps its digits',
  (numeral) => {
    const text = `{"rate":${numeral}}`;
    const { rate } = parseExactly(text, 'bigint');
    expect([`${rate}`, rate * 1, stringifyExactly({ rate })]).toEqual([numeral, Number(numeral), text]);
    expect(parseExactly(text, 'string')).toEqual({ rate: numeral });
  },
);

test('a number stays a number, with however many digits its sender writes it', () => {
  const staysNumber = (sent) =>
    [sent.toExponential(), sent.toExponential(16), sent.toExponential(30)].every(
      (numeral) => parseExactly(numeral, 'string') === sent,
    );
  fc.assert(fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), staysNumber), { seed: 5 });
  expect(parseExactly('[19.990000000000000000,0.00000000000000000]', 'string')).toEqual([19.99, 0]);
});

test('a RawJson is written as it is', () => {
  expect(stringifyExactly([new RawJson('{"$&":1.50}'), 2n])).toBe('[{"$&":1.50},2]');
});

test('a class that shows JSON none of its fields is refused', () => {
  class Money {
    #cents = 5;
    get cents() {
      return this.#cents;
    }
  }
  expect(() => stringifyExactly({ total: new Money() })).toThrow('"total"');
  expect(stringifyExactly([{}, Object.create(null)])).toBe('[{},{}]');
});

test("other people's JSON is cut from a message as written, and goes back in unchanged", () => {
  const text = '{"items":[{"n":1,"output":{ "output": 1234567890123456789 }},{"output":null}],"more":{}}';
  const names = new Set(['output']);
  expect(parseKeepingText(text, names)).toEqual({
    items: [{ n: 1, output: '{ "output": 1234567890123456789 }' }, { output: null }],
    more: {},
  });
  expect(stringifyJson(parseKeepingText(text, names, (kept) => new RawJson(kept)))).toBe(text);
});
