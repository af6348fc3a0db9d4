import { chmodSync, mkdirSync, mkdtempSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** The files of a rendered Secret. */
export function filesOf({ data }) {
  return Object.fromEntries(Object.entries(data).map(([name, text]) => [name, atob(text)]));
}

/** Lays files out in `dir` as a kubelet does a Secret's. Returns a way to swap them all at once, as it does too. */
export function mountSecret(dir, files) {
  mkdirSync(dir);
  for (const name of Object.keys(files)) symlinkSync(`..data/${name}`, join(dir, name));
  function swap(next) {
    const version = mkdtempSync(join(dir, '..version'));
    chmodSync(version, 0o755);
    for (const [name, text] of Object.entries(next)) writeFileSync(join(version, name), text);
    symlinkSync(basename(version), join(dir, '..next'));
    renameSync(join(dir, '..next'), join(dir, '..data'));
  }
  swap(files);
  return swap;
}
