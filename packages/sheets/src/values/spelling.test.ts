import fc from 'fast-check';
import { read } from '../reading.fixture.ts';

/** Each cell's value as JSON, or its problem. */
async function column(heading, cells, options) {
  const { refusal, results } = await read([heading, ...cells].join('\n'), { separator: '|', ...options });
  return refusal ?? results.map((result) => /^\{"\w+":(.*)\}$/.exec(result)?.[1] ?? result);
}

test.each([
  [
    ['1,234', '5,127.14'],
    ['1234', '5127.14'],
  ],
  [
    ['1,234', '5.127,14'],
    ['1.234', '5127.14'],
  ],
  [
    ['1.234', '0.125'],
    ['1.234', '0.125'],
  ],
  [
    ['1.234', '1.234.567'],
    ['1234', '1234567'],
  ],
  [
    ["1'234.50", '12,34,567.8', '.5', '1.5e3'],
    ['1234.5', '1234567.8', '0.5', '1500'],
  ],
  [
    ['(1 234,50)', '12,5-', '−3', '+4', '-0,00'],
    ['-1234.5', '-12.5', '-3', '4', '0'],
  ],
  [
    ['-$1,234.00', '$-5', '($7)', '0042'],
    ['-1234', '-5', '-7', '42'],
  ],
  [
    ['Fr. 12.–', "1'234.--", '-5.-', '7.50-'],
    ['12', '1234', '-5', '-7.5'],
  ],
  [
    ['1.234,- €', '-   €', '1.234'],
    ['1234', '0', '1234'],
  ],
  [
    ['Rs. 1,23,456.50', 'Rs.500/-'],
    ['123456.5', '500'],
  ],
  [['1234567890123456789,000000001 EUR'], ['1234567890123456789.000000001']],
])('the amounts %j are %j', async (cells, values) => expect(await column('Amount', cells)).toEqual(values));

test.each([
  '1,23,4',
  '1.2.3',
  '12 34',
  '5 PCS',
  '19%',
  '--5',
  '(-5)',
  '1-2',
  '-',
  'NaN',
  '0x10',
  '5 €5',
  '12€50',
  '€5€',
])('%s is no amount', async (cell) =>
  expect(await column('Amount', [cell])).toEqual([expect.stringMatching(/^2: Column "Amount" has/)]),
);

test('a second currency is not dropped in silence', async () => {
  expect(await column('Amount', ['5 €', '$6'])).toEqual(['5', expect.stringContaining('not in €')]);
});

test.each([
  [
    ['03/04/2027', '13/04/2027'],
    ['2027-04-03', '2027-04-13'],
  ],
  [
    ['3/4/27', '4/13/27 12:00 AM'],
    ['2027-03-04', '2027-04-13'],
  ],
  [
    ['04.04.2027', '2027/3/4', '20270305'],
    ['2027-04-04', '2027-03-04', '2027-03-05'],
  ],
  [['4-Mar-27', 'Thursday, March 4th, 2027', '4. März 2027'], Array(3).fill('2027-03-04')],
])('the dates %j are %j', async (cells, days) =>
  expect(await column('Due', cells)).toEqual(days.map((day) => `"${day}"`)),
);

test.each(['29/02/2027', '2027-13-01', '46450', 'March 2027', '2027-03-04 09:30', 'not 4 March 2027'])(
  '%s is no date',
  async (cell) =>
    expect(await column('Due', [cell])).toEqual([expect.stringMatching(/^2: Column "Due" has/)]),
);

test('a time keeps its zone, and is given none', async () => {
  expect(await column('Sent at', ['13/4/2027 1:05 pm', '2027-03-04T09:30:00.5+0100'])).toEqual([
    '"2027-04-13T13:05:00"',
    '"2027-03-04T09:30:00.5+01:00"',
  ]);
});

test.each([
  ['Amount', ['17', '1,234'], 'decimal', '"1,234" in row 3 is 1234 or 1.234'],
  ['Amount', ['1.5', '2,5'], 'decimal', 'mixes two spellings: "1.5" in row 2, and "2,5" in row 3'],
  ['Due', ['03/04/2027'], 'dateOrder', '"03/04/2027" in row 2 is 2027-04-03 or 2027-03-04'],
  ['Due', ['13/04/2027', '04/13/2027'], 'dateOrder', 'mixes two spellings'],
  ['Due', ['27-03-14'], 'dateOrder', '2014-03-27 or 2027-03-14'],
])('%s %j is refused, with its column and option', async (heading, cells, option, message) => {
  expect(await column(heading, cells)).toMatchObject({
    option,
    column: heading,
    message: expect.stringContaining(message),
  });
});

test('an option settles a doubt and is not overruled, but leaves alone a column that has none', async () => {
  expect(await column('Due', ['03/04/2027', '13/04/2027'], { dateOrder: 'mdy' })).toEqual([
    '"2027-03-04"',
    '3: Column "Due" has "13/04/2027", which is not a date with the month first.',
  ]);
  expect(await column('Amount', ['1,234'], { decimal: ',' })).toEqual(['1.234']);
  expect(await column('Amount', ['12.5'], { decimal: ',' })).toEqual(['12.5']);
});

test('a column in one spelling is read right or refused, and is read right with the option', async () => {
  const amounts = fc.array(fc.tuple(fc.integer({ min: -2e6, max: 2e6 }), fc.constantFrom(1, 100, 1000)), {
    minLength: 1,
    maxLength: 3,
  });
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE');
  const isRight = async (parts, language, useGrouping) => {
    const numbers = parts.map(([digits, scale]) => digits / scale);
    const cells = numbers.map((number) => number.toLocaleString(language, { useGrouping }));
    const decimal = (0.5).toLocaleString(language)[1];
    const unaided = await column('Amount', cells);
    if (unaided.option !== 'decimal') expect(unaided).toEqual(numbers.map(String));
    expect(await column('Amount', cells, { decimal })).toEqual(numbers.map(String));
  };
  await fc.assert(fc.asyncProperty(amounts, locale, fc.boolean(), isRight), { seed: 1, numRuns: 40 });
});
