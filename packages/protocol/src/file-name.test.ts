import { findNameFlaw, findNamesFlaw } from './file-name.ts';

test.each(['PO-4711.pdf', 'Büro 日本 🔩.pdf', '.env', '-rf', 'console.log', 'com10', "it's $HOME; a&b"])(
  '%j can lie in a folder of any machine',
  (name) => expect(findNameFlaw(name)).toBeUndefined(),
);

test.each([
  ...['', '.', '..', ' ', '../a', 'a\\b', 'C:a', 'a.pdf:stream', 'what?', 'a\0b', 'a\nb', 'a\ud800'],
  ...['fdp.\u202eexe', 'a.', 'a ', 'NUL', 'con.pdf', 'Aux .tar.gz', 'COM¹', 'lpt1.txt', 'CONOUT$'],
  ...['a'.repeat(201), '日'.repeat(86)],
])('%j cannot', (name) => expect(findNameFlaw(name)).toEqual(expect.any(String)));

test('names that some machine takes for one cannot go together', () => {
  expect(findNamesFlaw(['a.pdf', 'b.pdf'])).toBeUndefined();
  expect(findNamesFlaw(['a.pdf', 'A.PDF'])).toMatch('Two files');
  expect(findNamesFlaw(['\u00fc', 'u\u0308'])).toMatch('Two files');
  expect(findNamesFlaw(Array.from({ length: 21 }, (_, at) => `${at}`))).toMatch('20 files at most');
});
