// `npm run test:promises` takes minutes. This notices at once when an edit has left one of its faults behind.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FAULTS, PROMISES } from '../../../../scripts/planted-faults.js';

function withSuites(testFile) {
  const source = readFileSync(testFile, 'utf8');
  const suites = source.match(/(?<=from ')\.\/.*\.suite\.ts/g) ?? [];
  return source + suites.map((suite) => readFileSync(join(dirname(testFile), suite), 'utf8')).join('');
}

test('every promise has a planted fault', () => {
  expect(new Set(FAULTS.map(({ promise }) => String(promise)))).toEqual(new Set(Object.keys(PROMISES)));
});

test.each(FAULTS)('"$fault" in scripts/planted-faults.js fits the code and names a test', (fault) => {
  const titles = withSuites(fault.testFile);
  expect({
    occurrences: readFileSync(fault.file, 'utf8').split(fault.find).length - 1,
    testExists: [`'${fault.test}'`, `"${fault.test}"`].some((title) => titles.includes(title)),
  }).toEqual({ occurrences: 1, testExists: true });
});
