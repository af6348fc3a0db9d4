import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** The path of an outside program. A missing one fails the test that needs it, and never skips it. */
export function tool(name: string): string {
  const folders = [resolve('.tools/bin'), ...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const found = folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
  if (!found) throw new Error(`${name} is not installed. Run scripts/install-test-tools.sh.`);
  return found;
}

/** Debian's Python, which is the one that has python3-socketio. */
export const SYSTEM_PYTHON = '/usr/bin/python3';
