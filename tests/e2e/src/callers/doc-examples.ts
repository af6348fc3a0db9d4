import { readFileSync } from 'node:fs';

/** A page's marked code blocks, by name. */
export function examplesIn(page) {
  const blocks = readFileSync(page, 'utf8').matchAll(/<!-- example: (\S+) -->\s+```\w+\n([^]*?)```/g);
  return Object.fromEntries([...blocks].map(([, name, code]) => [name, code]));
}
