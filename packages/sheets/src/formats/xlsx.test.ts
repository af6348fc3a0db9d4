import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { read } from '../reading.fixture.ts';
import { writeTable } from '../write/table.ts';
import { partsBeside, sheetPath } from '../write/xlsx-parts.ts';
import { numberCell, numberStyle } from './xlsx-numbers.ts';

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}.xlsx`, import.meta.url));

function workbook(rows, { strings = '', compress = true, formats } = {}) {
  const zip = new ZipFile();
  const parts = {
    ...partsBeside(1),
    [sheetPath(1)]: `<x:worksheet><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
  };
  if (formats) {
    const custom = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
    const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`);
    parts['xl/styles.xml'] =
      `<s><numFmts>${custom.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></s>`;
  }
  parts['xl/strings.xml'] = `<sst><si><t>Invoice No</t></si>${strings}</sst>`;
  parts['xl/_rels/workbook.xml.rels'] = parts['xl/_rels/workbook.xml.rels'].replace(
    '</',
    '<Relationship Id="s" Type="a/sharedStrings" Target="/xl/strings.xml"/></',
  );
  for (const [path, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), path, { compress });
  zip.end();
  return buffer(zip.outputStream);
}
const shared = (index) => `<x:row><x:c t="s"><x:v>${index}</x:v></x:c></x:row>`;

test("XlsxWriter's workbook: the sheet that fits, 1904 dates, merged cells, formulas, errors and rounded numbers", async () => {
  const { sheet, results } = await read(fixture('xlsxwriter'));
  expect(sheet).toMatchObject({
    sheet: 'Invoices',
    sheets: ['Read me', 'Invoices'],
    headerRow: 3,
    rowCount: 6,
  });
  expect(results).toEqual([
    '{"invoiceNo":"0042","supplier":"Müller & Söhne","account":1234567890123456789,"amount":5127.14,"due":"2027-03-04","paid":true}',
    '{"invoiceNo":"A-2","supplier":"Müller & Söhne","amount":0.3}',
    expect.stringMatching(/^7: Column "Account" has 1.2345\d+E\+18, which Excel has rounded/),
    '8: Column "Amount" has the error #DIV/0!.',
    expect.stringMatching(/^9: Column "Amount" has a formula that was never computed/),
    '{"invoiceNo":"A-6","amount":0.19}',
  ]);
  expect(sheet.notes.join()).toMatch(/Hidden or filtered rows.*row 10.*19% is read as 0.19/);
});

test('a sheet is chosen by name, and must be where several fit', async () => {
  expect((await read(fixture('xlsxwriter'), { sheet: 'old' })).results).toEqual([
    '{"invoiceNo":"OLD-1","amount":1}',
  ]);
  const asked = { option: 'sheet', choices: ['Read me', 'Invoices'] };
  expect((await read(fixture('xlsxwriter'), { sheet: 'April' })).refusal).toMatchObject(asked);
  expect((await read(fixture('xlsxwriter'), {}, {})).refusal).toMatchObject(asked);
});

test("openpyxl's formulas have no values until LibreOffice has saved them", async () => {
  const first =
    '{"invoiceNo":"0042","amount":1234.5,"due":"2027-03-04","sentAt":"2027-03-04T09:30:15","opens":"17:45:00"}';
  expect((await read(fixture('openpyxl'))).results).toEqual([
    first,
    expect.stringContaining('never computed'),
  ]);
  expect((await read(fixture('libreoffice'))).results).toEqual([
    first,
    '{"invoiceNo":"A-2","amount":2469,"due":"1999-12-31"}',
  ]);
});

test.each([
  ['59', 'd-mmm-yy', '1900-02-28'],
  ['60', 'd-mmm-yy', '#VALUE!'],
  ['0', 'd-mmm-yy', '#VALUE!'],
  ['46450.9999999999', 'yyyy-mm-dd hh:mm', '2027-03-05'],
  ['1.5', '[h]:mm', '36:00:00'],
  ['1E-7', 'General', '0.0000001'],
  ['999999999999999', '0', '999999999999999'],
  ['4111111111111110', '0', '4.11111111111111E+15'],
  ['42', '"PO-"0000', 'PO-0042'],
  ['42.5', '0000', '42.5'],
])('%s in the format %s is %s', (stored, pattern, text) =>
  expect(numberCell(stored, numberStyle(164, pattern), false).text).toBe(text),
);

test('shared texts are found in any order, also when memory holds only some of them', async () => {
  const texts = Array.from({ length: 1500 }, (_, at) => `${at}-ü\r${Math.sin(at).toString(36).repeat(200)}`);
  const order = texts.map((_, at) => (at * 701) % texts.length);
  const strings = texts.map(
    (text) => `<si><t>${text.replace('\r', '_x000D_')}</t><rPh><t>sound</t></rPh></si>`,
  );
  const file = await workbook([0, ...order.map((at) => at + 1)].map(shared).join(''), {
    strings: strings.join(''),
  });
  expect((await read(file)).rows.map(({ cells }, at) => cells[0] === texts[order[at]])).toEqual(
    texts.map(() => true),
  );
});

test('a zip bomb is refused, whether it declares its size or not', async () => {
  const bomb = await workbook(' '.repeat(11 * 2 ** 20));
  expect((await read(bomb)).refusal).toMatchObject({
    tooLarge: true,
    message: expect.stringContaining('200 times'),
  });
  const declaredSize = bomb.lastIndexOf(sheetPath(1)) - 22;
  bomb.writeUInt32LE(1000, declaredSize);
  expect((await read(bomb)).refusal.message).toContain('too many bytes');
  expect((await read(await workbook(`<x:row>${' '.repeat(5 * 2 ** 20)}</x:row>`))).refusal.tooLarge).toBe(
    true,
  );
});

test('a workbook that is cut short or has a changed byte is refused', async () => {
  const file = await workbook(`${shared(0)}<x:row><x:c><x:v>4711</x:v></x:c></x:row>`, { compress: false });
  expect((await read(file)).results).toEqual(['{"invoiceNo":"4711"}']);
  expect((await read(file.subarray(0, -30))).refusal.message).toContain('damaged or incomplete');
  file.write('4712', file.indexOf('4711'));
  expect((await read(file)).refusal.message).toContain('checksum');
});

test('dates that Excel has half converted in the wrong order are refused', async () => {
  const text = (value) => `<row><c t="inlineStr"><is><t>${value}</t></is></c></row>`;
  const dates = [46390, 46421, 46449, 46480].map((day) => `<row><c s="3"><v>${day}</v></c></row>`);
  const { refusal } = await read(await workbook(text('Due') + dates.join('') + text('13/03/2027')));
  expect(refusal.message).toContain('swapped day and month');
});

test('the lower half of merged headings is no job, and merged values are noted', async () => {
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = [['Invoice No', 'Amount', 'Bank'], ['', '', 'IBAN'], ['A', '100', 'DE1'], ['B']];
  const merges = ['A1:A2', 'B1:B2', 'B3:B4'].map((range) => `<mergeCell ref="${range}"/>`);
  const xml = rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('') + merges.join('');
  const { sheet, results } = await read(await workbook(xml));
  expect(results).toEqual([
    expect.stringMatching(/^2: The row is the lower half of merged headings/),
    '{"invoiceNo":"A","amount":100}',
    '{"invoiceNo":"B","amount":100}',
  ]);
  expect(sheet.notes).toContainEqual(expect.stringMatching(/merged over several rows.*: row 3\.$/));
});

test.each([
  ['0.00', {}, [12.5, 12.25], [12.5, 12.25]],
  ['0000', {}, [42, 1234], ['0042', '1234']],
  ['0.00', { type: 'string' }, [12.5, 12.25], ['12.50', '12.25']],
  ['0%', { type: 'string' }, [0.19, 0.077], ['19%', '7.7%']],
])('a column in the format %s has one type, for the field %j', async (format, field, stored, values) => {
  const cells = stored.map((value) => `<row><c><v>${value}</v></c></row>`);
  const file = await workbook(shared(0) + cells.join(''), { formats: [format] });
  const { rows, results } = await read(file, {}, { properties: { invoiceNo: field } });
  expect(results.map((input) => JSON.parse(input).invoiceNo)).toEqual(values);
  const exported = writeTable('xlsx', { headings: ['Invoice No'], rows: rows.map(({ cells }) => cells) });
  expect((await read(await buffer(exported), {}, { properties: { invoiceNo: field } })).results).toEqual(
    results,
  );
});
