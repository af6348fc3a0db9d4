import fc from 'fast-check';
import { readList, writeList } from './list-text.ts';

test.each([
  'read_invoice, pay_invoice',
  'read_invoice;pay_invoice;',
  'read_invoice\tpay_invoice',
  '\uFEFFread_invoice\r\n\r\n pay_invoice \r\nread_invoice',
  '"read_invoice", "pay_invoice"',
])('%j is two names', (text) => {
  expect(readList(text)).toEqual(['read_invoice', 'pay_invoice']);
});

test('a name keeps its spaces, and in quotes its commas', () => {
  expect(readList('A/R & tax, "Berlin, 2nd floor", 24" screens')).toEqual([
    'A/R & tax',
    'Berlin, 2nd floor',
    '24" screens',
  ]);
});

test('any stored list is read back as it was, so that saving it unedited changes nothing', () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab ,;"\t\n'), minLength: 1 });
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      expect(readList(writeList(names))).toEqual(names);
    }),
  );
});
