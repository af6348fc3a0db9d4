import { MESSAGE_FIELDS } from './message-fields.ts';

const convert = (field: string, value: unknown, msg = {}): unknown =>
  MESSAGE_FIELDS.find(({ name }) => name === field)!.convert(value, msg);
const content = Buffer.from('%PDF');

test.each([
  ['the "read file" node', content, { filename: 'C:\\Scans\\a.pdf' }],
  ['the "http in" node', [{ fieldname: 'f', originalname: 'a.pdf', buffer: content }], {}],
  ['a function, without the path that it names', { name: 'a.pdf', content, path: 'b.pdf' }, {}],
])('a file is taken from %s', (_, value, msg) => {
  expect(convert('files', value, msg)).toEqual([{ name: 'a.pdf', content }]);
});

test('a start time is a timestamp, or text with its offset', () => {
  expect(convert('notBefore', 1_800_000_000_000)).toEqual(new Date(1_800_000_000_000));
  expect(convert('notBefore', '2027-03-31T18:00:00+02:00')).toEqual(new Date('2027-03-31T16:00:00Z'));
  expect(() => convert('notBefore', '03/04/2027')).toThrow('Not before');
  expect(() => convert('notBefore', 1_800_000_000)).toThrow('milliseconds');
});
