import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { cellText, jsonCell, timeCell } from '../cell.ts';
import { guardFormula, unguardFormula } from '../escapes.ts';
import { read } from '../reading.fixture.ts';
import { writeTable } from './table.ts';

const FORMATS = ['csv', 'xlsx'];
const written = (format, table) => buffer(writeTable(format, table));

test('a CSV has a byte order mark, every digit, and no formula', async () => {
  const rows = [
    ['=1+1', '+49 30', '@a', '-2+3', 'a;=b', '0042'],
    ['-5', jsonCell('-1.5'), jsonCell('1234567890123456789'), jsonCell('"\\u00fc"'), jsonCell('null'), ''],
  ];
  expect(String(await written('csv', { headings: ['=h'], rows, separator: ';' }))).toBe(
    `\ufeff'=h\r\n'=1+1;'+49 30;'@a;'-2+3;"a;'=b";0042\r\n-5;"-1,5";1234567890123456789;ü;;\r\n`,
  );
});

test('guarding a formula can be undone', () => {
  const text = fc.string({ unit: fc.constantFrom(...`'=+-@;,\t\r\n (a1`), maxLength: 8 });
  const isUndone = (given) => {
    expect(unguardFormula(guardFormula(given))).toBe(given);
    expect(guardFormula(given)).not.toMatch(/^\s*[=+@]|^-\D|[;,\t\r\n]=/);
  };
  fc.assert(fc.property(text, isUndone), { seed: 1, numRuns: 2000 });
});

test('a workbook has numbers and dates only where Excel holds them exactly', async () => {
  const cells = ['0042', '=1+1', jsonCell('12.5'), jsonCell('1234567890123456789'), timeCell(new Date(1e12))];
  const { rows } = await read(await written('xlsx', { headings: [...'abcde'], rows: [cells] }), {}, {});
  expect(rows[0].input).toBe(
    '{"a":"0042","b":"=1+1","c":12.5,"d":"1234567890123456789","e":"2001-09-09T01:46:40"}',
  );
});

test.each(FORMATS)('any text comes back from %s as it was', async (format) => {
  const unit = fc.constantFrom(...`a0'"=-,;\n<&\x01ü`, '😀', '_x000D_');
  const texts = fc
    .sample(fc.string({ unit, minLength: 1 }), { seed: 1, numRuns: 500 })
    .map((text) => text.trim());
  const table = { headings: ['Invoice No', 'Supplier'], rows: texts.map((text) => ['A', text]) };
  expect((await read(await written(format, table))).rows.map(({ cells }) => cellText(cells[1]))).toEqual(
    texts,
  );
});

test.each(FORMATS)('an export as %s that is sent back makes the same inputs', async (format) => {
  const options = { reference: 'Invoice No', exportHeadings: ['outcome', 'reason'] };
  const { sheet, rows, results } = await read(
    'Invoice No;Supplier;Account;Amount;Due\n0042;=Acme;1234567890123456789;1.234;03/04/2027\n-7;+49;;-12.5;13/04/2027',
    options,
  );
  const file = await written(format, {
    headings: [...sheet.columns.map(({ heading }) => heading), 'outcome', 'reason', 'amount', 'paid'],
    rows: rows.map(({ cells }) => [
      ...JSON.parse(JSON.stringify(cells)),
      'failed',
      '',
      jsonCell('9.5'),
      'yes',
    ]),
    separator: sheet.separator,
  });
  const back = await read(file, options);
  expect(back.results).toEqual(results);
  expect(back.rows.map(({ reference, cells }) => [reference, cells.length])).toEqual([
    ['0042', 5],
    ['-7', 5],
  ]);
});

test.each(FORMATS)('bad rows stay bad in an export as %s, until they are corrected', async (format) => {
  const { rows } = await read('Invoice No,Amount,Supplier\nA,5 €,Acme\nB,$6,Bolt\nC,1,234.50,Cork\nEnd');
  expect(rows[2].cells).toEqual(['C', '1', expect.stringMatching(/^234.50 \| Cork \(not read/)]);
  const file = await written(format, {
    headings: ['Invoice No', 'Amount', 'Supplier', 'outcome'],
    rows: rows.map(({ cells }) => [...cells, 'skipped']),
  });
  const back = await read(file, { exportHeadings: ['outcome'] });
  expect(back.rows.map(({ problems }) => problems.length)).toEqual([0, 1, 1, 1]);
  expect(back.rows.map(({ cells }) => cells)).toEqual(rows.map(({ cells }) => cells));
});

test('with no schema, a workbook keeps numbers and booleans, and a CSV says that it cannot', async () => {
  const { rows, results } = await read('{"a":1.5,"b":true,"c":false,"d":"true"}', {}, {});
  const table = { headings: [...'abcd', 'outcome'], rows: rows.map(({ cells }) => [...cells, 'failed']) };
  const back = async (format) => read(await written(format, table), { exportHeadings: ['outcome'] }, {});
  expect((await back('xlsx')).results).toEqual(results);
  expect((await back('csv')).sheet.notes).toContainEqual(expect.stringContaining('send the XLSX export'));
});

test('a text that a workbook had to cut does not run when it comes back', async () => {
  const file = await written('xlsx', { headings: ['Invoice No'], rows: [['x'.repeat(40_000)]] });
  expect((await read(file)).results).toEqual([expect.stringContaining('is cut')]);
});

describe.each(FORMATS)('the stream of %s', (format) => {
  test('fails when its rows do', async () => {
    async function* rows() {
      yield ['a'];
      throw new Error('The store is away');
    }
    await expect(written(format, { headings: ['a'], rows: rows() })).rejects.toThrow('The store is away');
  });

  test('stops taking rows when its reader leaves', async () => {
    let output;
    const stopped = new Promise((resolve) => {
      function* rows() {
        try {
          for (let at = 0; ; at++) yield [String(Math.sin(at))];
        } finally {
          resolve('stopped');
        }
      }
      output = writeTable(format, { headings: ['a'], rows: rows() });
    });
    let bytes = 0;
    for await (const chunk of output) if ((bytes += chunk.length) > 20_000) break;
    expect(await stopped).toBe('stopped');
  });
});
