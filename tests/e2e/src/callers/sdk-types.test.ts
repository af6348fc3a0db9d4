import { run } from '../deploy/programs.ts';

test("the SDK's types make a caller test mayHaveRun", async () => {
  const options = '--ignoreConfig --noEmit --strict --skipLibCheck --allowImportingTsExtensions --types node';
  const target = '--module preserve --target es2024 tests/e2e/src/callers/type-promises.ts';
  const tsc = ['node_modules/typescript/bin/tsc', ...`${options} ${target}`.split(' ')];

  expect(await run(process.execPath, tsc)).toBe('');
});
