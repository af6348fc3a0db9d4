import { mkdirSync, openSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const MAX_LOG_BYTES = 16 * 1024 * 1024;

export function logFileIn(dir: string, name: string): string {
  mkdirSync(join(dir, 'logs'), { recursive: true, mode: 0o700 });
  return join(dir, 'logs', `${name}.log`);
}

/** A descriptor that appends to the log, for a child process to write to. */
export function openLog(file: string): number {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(file, `${file}.old`);
  return openSync(file, 'a', 0o600);
}

export function endOfLog(file: string): string {
  return `The end of ${file}:\n${readFileSync(file, 'utf8').trimEnd().split('\n').slice(-20).join('\n')}`;
}
