import { readFileSync } from 'node:fs';
import { projectFiles } from '../deploy/programs.ts';

test('the words that the troubleshooting page quotes are still those of the product', async () => {
  const isSource = (file) => /^(packages|services|scripts)\/.*(?<!\.test)\.(tsx?|js)$/.test(file);
  const source = (await projectFiles())
    .filter(isSource)
    .map((file) => readFileSync(file, 'utf8'))
    .join('');
  const quoted = [...readFileSync('docs/troubleshooting.md', 'utf8').matchAll(/^\| `(.+?)`/gm)].flatMap(
    ([, words]) => words.split(' … '),
  );

  expect(quoted.length).toBeGreaterThan(30);
  expect(quoted.filter((words) => !source.includes(words))).toEqual([]);
});
