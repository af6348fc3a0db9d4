import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function createFolder(): string {
  return mkdtempSync(join(tmpdir(), 'karma-test-'));
}

export function removeFolder(dir: string): void {
  if (process.env.KARMA_TEST_KEEP) console.error(`Kept ${dir}`);
  else rmSync(dir, { recursive: true, force: true });
}
