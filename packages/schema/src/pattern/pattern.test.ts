import fc from 'fast-check';
import { Budget } from '../bounds.ts';
import { Patterns } from './compile.ts';

const matches = (source, text) => new Patterns().compile(source)(text, new Budget(1e6));

const { alternatives } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      'a',
      'b',
      '1',
      '.',
      '😀',
      '\\d',
      '\\W',
      '\\s',
      '\\p{L}',
      '[a-c]',
      '[^a\\d]',
      '[]',
      '[^]',
      '\\1',
    ),
    tie('alternatives').map((inner) => `(${inner})`),
  ),
  term: fc.oneof(
    { maxDepth: 3 },
    fc
      .tuple(tie('atom'), fc.constantFrom('', '', '*', '+', '?', '*?', '{2}', '{0,2}', '{1,}'))
      .map((parts) => parts.join('')),
    fc.constantFrom('a', '^', '$', '\\b'),
    fc
      .tuple(fc.constantFrom('=', '!', '<=', '<!'), tie('atom'), tie('atom'))
      .map((parts) => `(?${parts.join('')})`),
  ),
  alternatives: fc
    .array(fc.array(tie('term'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((each) => each.map((terms) => terms.join('')).join('|')),
}));

test("a pattern matches what JavaScript's own engine matches", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'aab1 \né😀'), maxLength: 5 }), {
    minLength: 5,
  });
  fc.assert(
    fc.property(alternatives, texts, (inner, samples) => {
      // Unanchored, V8 also tries positions inside a surrogate pair, which the standard does not.
      const source = `${inner}()`;
      for (const text of samples) {
        expect(matches(source, text)).toBe(new RegExp(`^[^]*?(?:${source})`, 'u').test(text));
        expect(matches(`^(?:${source})$`, text)).toBe(new RegExp(`^(?:${source})$`, 'u').test(text));
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('needless escapes, which Unicode mode forbids, are taken as people mean them', () => {
  expect(['A-1_x', 'A+1_x'].map((text) => matches('^\\w\\-\\d\\_x$', text))).toEqual([true, false]);
});

test.each([
  ['(?i)^inv-[a-z]+$', 'INV-aB', 'INV-1'],
  ['^(?i)müller$', 'MÜLLER', 'MULLER'],
  ['(?i)^[^a]$', 'b', 'A'],
  ['(?ai)^é$', 'é', 'É'],
  ['^(?i:a)b$', 'Ab', 'AB'],
  ['(?i)^a(?-i:b)$', 'Ab', 'AB'],
  ['(?s)^a.b$', 'a\nb', 'ab'],
  ['(?m)^b$', 'a\nb\nc', 'a\rb'],
  ['(?m)\\Ab\\Z', 'b', 'a\nb'],
  ['\\Aab\\z', 'ab', 'ab\n'],
  ['(?x) ^ a [ #] \\  b  # not [c\n $', 'a# b', 'ab'],
  ['(?u)^\\w+\\b$', 'Müller', 'M-ller'],
  ['^(?P<year>\\d{4})-(?P=year)$', '2027-2027', '2027-2028'],
  ['(?i)^(?P<c>.)(?P=c)$', 'aA', 'ab'],
  ['^(?P<q>")?a(?P=q)$', '"a"', 'a'],
  ['^(?P<n>a*)*b(?P=n)$', 'aab', 'aabaaa'],
  ['^(?!.*(.)\\1\\1)', 'aabaa', 'abbb'],
  ['^a{,2}$', '', 'aaa'],
  ['^a(?#note)b$', 'ab', 'a'],
  ['^[]a]+[^]]$', ']ab', 'a]'],
  ['^[^]*\\_[a-z]$', '\n_a', 'a'],
  ['^\\U0001F600\\a\\_\\p{L}{x}$', '😀\x07_é{x}', '😀a_é{x}'],
  ['^[\\w-.]+$', 'a-.', 'a+'],
])('%j takes %j and not %j', (source, good, bad) => {
  expect([matches(source, good), matches(source, bad)]).toEqual([true, false]);
});
