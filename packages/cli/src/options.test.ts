import { names } from './options.ts';

test.each([
  ['read_invoice, pay_invoice', ['read_invoice', 'pay_invoice']],
  [' floor 2,,a,', ['floor 2', 'a']],
  ['pay\\, then file', ['pay, then file']],
])('%p is the names %p', (text, expected) => expect(names(text)).toEqual(expected));

test('a repeated flag adds to the list, and an empty one is refused', () => {
  expect(names('b,c', ['a', 'b'])).toEqual(['a', 'b', 'c']);
  expect(() => names(' , ')).toThrow('needs a name');
});
