import { read } from '../reading.fixture.ts';

const ORDER = {
  allOf: [{ $ref: '#/$defs/Order' }],
  $defs: {
    Order: {
      required: ['sku', 'shipTo', 'buyer'],
      properties: {
        sku: { type: 'string', title: 'Article' },
        shipTo: { $ref: '#/$defs/Address' },
        billTo: { anyOf: [{ $ref: '#/$defs/Address' }, { type: 'null' }] },
        buyer: { type: ['string', 'null'] },
        price: { anyOf: [{ type: 'number' }, { type: 'string' }] },
        currency: { enum: ['EUR', 'USD'] },
        sizes: { type: 'array', items: { type: 'integer' } },
        replaces: { $ref: '#/$defs/Order' },
      },
    },
    Address: {
      required: ['zip'],
      properties: { zip: { type: 'string' }, floor: { type: 'integer', nullable: true } },
    },
  },
};

test('types come through $ref, unions and nested objects, in the order of the schema', async () => {
  const { results, sheet } = await read(
    'Price|Ship-to ZIP|billTo.floor|Article|Currency|Sizes|Remark\n1.250,5|01067||007|eur|1; 2|x\n|1|3|B||[4]|\n|1|1,5|C||x|',
    {},
    ORDER,
  );
  expect(results).toEqual([
    '{"sku":"007","shipTo":{"zip":"01067"},"buyer":null,"price":1250.5,"currency":"EUR","sizes":[1,2]}',
    '{"sku":"B","shipTo":{"zip":"1"},"billTo":{"floor":3},"buyer":null,"sizes":[4]}',
    '4: Column "billTo.floor" has "1,5", which is not a whole number. Column "Sizes" has "x", which is not a number.',
  ]);
  expect(sheet).toMatchObject({ missing: [], notes: ['These columns fill no field: "Remark".'] });
  expect((await read('sku\nA', {}, ORDER)).sheet.missing).toEqual(['shipTo.zip']);
});

test('columns are mapped by heading or letter, and a mapped one takes the field from its namesake', async () => {
  const mapping = { 'beleg nr': 'invoiceNo', C: 'Amount', Supplier: '' };
  const { results } = await read('March\nBeleg-Nr.;Amount;Brutto;Supplier\n1;100;119;x', { mapping });
  expect(results).toEqual(['{"invoiceNo":"1","amount":119}']);
});

test.each([
  ['Invoice No,Amount,Amount\nA,1,2', {}, 'mapping', 'Columns B ("Amount") and C ("Amount") both fill'],
  ['Nr,Betrag\nA,1', {}, 'mapping', 'None of the columns "Nr", "Betrag"'],
  ['Invoice No\nA', { mapping: { Sum: 'amount' } }, 'mapping', 'no column "Sum"'],
  ['Invoice No,Sum\nA,1', { mapping: { Sum: 'total' } }, 'mapping', 'no field "total"'],
  ['Invoice No\nA', { reference: 'PO' }, 'reference', 'no column "PO"'],
])('%j with %j is refused, with the columns to choose from', async (file, options, option, message) => {
  const { refusal } = await read(file, options);
  expect(refusal).toMatchObject({ option, message: expect.stringContaining(message) });
  expect(refusal.layout.columns[0].heading).toBe(/^[\w ]+/.exec(file)[0]);
});

test('a heading that fits two nested fields is not guessed', async () => {
  expect((await read('sku,zip\nA,1', {}, ORDER)).refusal.message).toContain('"shipTo.zip", "billTo.zip"');
});

test('without a schema each column is text under its heading, and a list of fields gives types', async () => {
  const file = 'Report for March\n\nsku;Qty;__proto__\n007;1,5;x\n008;2;y\n';
  expect((await read(file, {}, {})).results[0]).toBe('{"Qty":"1,5","__proto__":"x","sku":"007"}');
  expect((await read(file, {}, { sku: 'string', qty: 'number' })).results[0]).toBe('{"sku":"007","qty":1.5}');
});

test('a row needs its reference, which need not be a field', async () => {
  const { rows } = await read('PO,Amount\n0042,1\n,2', { reference: 'po' });
  expect(rows).toMatchObject([
    { reference: '0042', input: '{"amount":1}', problems: [] },
    { reference: null, problems: ['Column "PO" is empty, and each row needs its reference.'] },
  ]);
});

test('a schema that refers to itself without end is read', async () => {
  const loop = { anyOf: Array(50).fill({ $ref: '#/$defs/loop' }), allOf: [{ $ref: '#/$defs/loop' }] };
  const schema = { properties: { a: { $ref: '#/$defs/loop' }, b: { $ref: '#' } }, $defs: { loop } };
  expect((await read('a\n1', {}, schema)).results).toEqual(['{"a":"1"}']);
});

test('without a schema, labelled lines above an empty row are no header', async () => {
  const file = 'Report;March;\nPrinted;4.3.2027;\n\nNo;Name;Sum\nA;Acme;1\nB;Bolt;2';
  expect((await read(file, {}, {})).results).toEqual([
    '{"Name":"Acme","No":"A","Sum":"1"}',
    '{"Name":"Bolt","No":"B","Sum":"2"}',
  ]);
});

test('the refusal of two columns for one field shows the others as matched', async () => {
  expect((await read('Invoice No,Amount,Amount\nA,1,2')).refusal.layout).toMatchObject({
    columns: [{ field: 'invoiceNo' }, { field: 'amount' }, { field: 'amount' }],
    missing: [],
  });
});
