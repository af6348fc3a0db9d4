import fc from 'fast-check';
import iconv from 'iconv-lite';
import { SHEET_LIMITS } from '../limits.ts';
import { read } from '../reading.fixture.ts';

test('a file reads the same with any separator, encoding, line end, title and quoting', async () => {
  const table = [
    ['INVOICE NO.', 'Supplier', 'account', 'Amount'],
    ['0042', 'Müller; Söhne, "Köln"\nHof 2', '1234567890123456789', '5.127,14'],
    [],
    ['A-2', 'Café €', '', '1.234'],
  ];
  const saved = fc.record({
    separator: fc.constantFrom(',', ';', '\t', '|'),
    encoding: fc.constantFrom('utf-8', 'windows-1252', 'utf-16le', 'utf-16be'),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    title: fc.constantFrom([], ['Invoices, March; final', ''], ['Supplier', 'Printed 03/04/2027']),
    quotesAll: fc.boolean(),
  });
  const readsRight = async ({ separator, encoding, end, title, quotesAll }) => {
    const quoted = (cell) => (quotesAll || /[,;"\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const text = [...title, ...table.map((row) => row.map(quoted).join(separator))].join('\n');
    const { rows } = await read(iconv.encode(text.replaceAll('\n', end), encoding, { addBOM: true }), {
      reference: 'invoice no',
    });
    expect(rows.map(({ number, reference, input }) => [number - title.length, reference, input])).toEqual([
      [
        ...[2, '0042'],
        String.raw`{"invoiceNo":"0042","supplier":"Müller; Söhne, \"Köln\"\nHof 2","account":1234567890123456789,"amount":5127.14}`,
      ],
      [4, 'A-2', '{"invoiceNo":"A-2","supplier":"Café €","amount":1234}'],
    ]);
  };
  await fc.assert(fc.asyncProperty(saved, readsRight), { seed: 1, numRuns: 40 });
});

test.each([
  ['windows-1252', 'Ærø Søren'],
  ['windows-1250', 'Łódź Spółka'],
  ['windows-1251', 'ООО Ромашка'],
])('%s is found from one name far down, which the notes show', async (encoding, name) => {
  const text = `Invoice No,Supplier\n${`A,${'x'.repeat(1000)}\n`.repeat(100)}B,${name}\n`;
  const { sheet, rows } = await read(iconv.encode(text, encoding));
  expect(rows.at(-1).cells).toEqual(['B', name]);
  expect(sheet.notes).toEqual([expect.stringContaining(`${encoding}, and has "${name}"`)]);
});

test.each([
  ['José Peña', 'García López', 'Muñoz Pérez'],
  ['Hélène Lefèvre', 'Société Générale', 'Müller GmbH'],
  ['£5.50', '£6.00', '£7.00'],
  ['£5'],
  ['Peña'],
  ['Guðrún Sigurðardóttir', 'Þórður Jónsson'],
  ['Beton 5 m³'],
])('a Western file with %s is not taken for a Central European one', async (...names) => {
  const text = ['Supplier', ...names.toReversed()].join('\n');
  const { sheet, rows } = await read(iconv.encode(text, 'windows-1252'));
  expect(rows.flatMap(({ cells }) => cells)).toEqual(names.toReversed());
  expect(sheet.notes.join()).toContain(names[0]);
});

test.each([
  ['windows-1250', 'Jiří Dvořák', 'Kateřina Nováková', 'Tomáš Černý'],
  ['windows-1250', 'Győri Erőmű Kft.', 'Szűcs és Társa', 'Kőbányai Sörgyár'],
  ['windows-1254', 'Ayşe Yılmaz', 'Doğan Gıda Sanayi', 'Şahin İnşaat'],
  ['utf-16be', 'Müller GmbH', 'Jiří Dvořák', 'ООО Ромашка'],
])('%s with %s is not taken for Western', async (encoding, ...names) => {
  const text = ['Invoice No,Supplier,Amount', ...names.map((name, at) => `INV-100${at},${name},12.50`)];
  const { rows } = await read(iconv.encode(text.join('\r\n'), encoding));
  expect(rows.map(({ cells }) => cells[1])).toEqual(names);
});

test('two encodings in one file are never a success', async () => {
  const file = Buffer.concat([Buffer.from('Invoice No\nMüller\n'), Buffer.from('Köln\n', 'latin1')]);
  expect((await read(file)).refusal.option).toBe('encoding');
  for (const encoding of ['utf-8', 'windows-1252'])
    expect((await read(file, { encoding })).results).toContainEqual(expect.stringContaining('is damaged'));
});

test('quoted cells and line ends survive the edges of chunks', async () => {
  const lines = Array.from({ length: 3000 }, (_, at) => `"A-${at}","${'ü""\r\n'.repeat(at % 23)}x"`);
  const { rows } = await read(['Invoice No,Supplier', ...lines].join('\r\n'));
  expect(rows.map(({ number, cells }) => [number, ...cells]).join()).toBe(
    lines.map((_, at) => [at + 2, `A-${at}`, `${'ü"\n'.repeat(at % 23)}x`]).join(),
  );
});

test('rows that would be misread are reported by number', async () => {
  const { results } = await read(
    'sep=,\nInvoice No,Amount,Supplier\n="007",5,5" pipe\nB,1,234.50,\nC,#REF!,\n1.23457E+18,1,\n' +
      'Invoice No,Amount,Supplier\nTotal,9,Oil\nTotal,15,\nEnd of report',
  );
  expect(results).toEqual([
    String.raw`{"invoiceNo":"007","supplier":"5\" pipe","amount":5}`,
    expect.stringMatching(/^3: The row has 4 cells, and the header 3/),
    '4: Column "Amount" has the error #REF!.',
    expect.stringMatching(/^5: Column "Invoice No" has 1.23457E\+18, which Excel has rounded/),
    '{"invoiceNo":"Total","supplier":"Oil","amount":9}',
    '8: The row looks like a total. Delete it.',
    expect.stringMatching(/^9: The row has no separator/),
  ]);
});

test('amounts that shift most rows are not taken for a separator at the end of each', async () => {
  const header = 'Invoice No,Amount,Supplier\n';
  expect((await read(`${header}A,1,234.50,\nB,2,500.00,\nC,5.00,`)).results).toEqual([
    expect.stringContaining('has 4 cells'),
    expect.stringContaining('has 4 cells'),
    '{"invoiceNo":"C","amount":5}',
  ]);
  expect((await read(`${header}A,1,,`)).results).toEqual(['{"invoiceNo":"A","amount":1}']);
});

test('a quoted cell may follow a space', async () => {
  expect((await read('Invoice No, Supplier, Amount\n"A", "Acme, ""B"", Inc", 5')).rows[0].cells).toEqual([
    'A',
    'Acme, "B", Inc',
    { text: '5', number: '5' },
  ]);
  expect((await read('Invoice No, Supplier\nA, "Acme\nInc"')).refusal.message).toContain('Row 2 has a cell');
});

test('a single column keeps its commas', async () => {
  expect((await read('Amount\n1,5\n2,25')).results).toEqual(['{"amount":1.5}', '{"amount":2.25}']);
});

test.each([
  ['', 'The file is empty'],
  ['Invoice No,Amount\n', 'no rows below its header'],
  ['Invoice No,Supplier\nA,"Acme\nB,"Bolt"\nC,x\n', 'Row 2 has a cell that starts with a quotation mark'],
  ['[{"invoiceNo":"A"}]', 'one JSON list'],
  ['<html><table>', 'no CSV, XLSX or JSON lines'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old XLS format, or has a password'],
])('%j is refused', async (file, message) => expect((await read(file)).refusal.message).toContain(message));

test.each([
  ['rows', 'A\n'.repeat(SHEET_LIMITS.rows + 1)],
  ['columns', `${','.repeat(SHEET_LIMITS.columns)}x\n`],
  ['longer than 1 MiB', 'x'.repeat(2 * SHEET_LIMITS.rowBytes)],
])('a file over the limit is refused: %s', async (message, rows) => {
  const { refusal } = await read(`Invoice No,Amount\n${rows}`);
  expect(refusal).toMatchObject({ tooLarge: true, message: expect.stringContaining(message) });
});
