// `npm run test:promises` takes minutes. This notices at once when an edit has left one of its faults behind.
import { readFileSync } from 'node:fs';
import { FAULTS, PROMISES } from '../../../../scripts/planted-faults.js';

test('every promise has a planted fault', () => {
  expect(new Set(FAULTS.map(({ promise }) => String(promise)))).toEqual(new Set(Object.keys(PROMISES)));
});

test.each(FAULTS)('"$fault" in scripts/planted-faults.js fits the code and names a test', (fault) => {
  const titles = readFileSync(fault.testFile, 'utf8');
  expect({
    occurrences: readFileSync(fault.file, 'utf8').split(fault.find).length - 1,
    testExists: [`'${fault.test}'`, `"${fault.test}"`].some((title) => titles.includes(title)),
  }).toEqual({ occurrences: 1, testExists: true });
});
