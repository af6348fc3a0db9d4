import { read } from '../reading.fixture.ts';

test('lines keep their values and digits, and a bad one spoils no other', async () => {
  const lines = [
    String.raw`{"invoiceNo":" M\u00fcller ","account":1234567890123456789,"amount":1.10,"more":[{"a":null}]}`,
    '',
    '{"invoiceNo":42,"amount":"5.127,14","supplier":""}',
    '{"invoiceNo":"A","invoiceNo":"B"}',
    '{"invoiceNo":',
    '[1]',
  ];
  const { results, rows } = await read(lines.join('\r\n'), { reference: 'invoiceNo' });
  expect(results).toEqual([
    '{"invoiceNo":" Müller ","account":1234567890123456789,"amount":1.10,"more":[{"a":null}]}',
    '{"invoiceNo":"42","supplier":"","amount":5127.14}',
    '4: The line has one member twice.',
    expect.stringMatching(/^5: The line is not valid JSON/),
    '6: The line is not a JSON object.',
  ]);
  expect(rows.slice(0, 2).map(({ reference }) => reference)).toEqual(['Müller', '42']);
});
