import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { lstat, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { CommandError } from '../exit.ts';

export const DOWNLOAD_TIMEOUT_MS = 600_000;

/** Only the user names the place on disk, and only a whole file arrives there. Answers with its size. */
export async function saveDownload(
  output: string,
  open: () => Promise<AsyncIterable<Uint8Array>>,
): Promise<number> {
  // The rename below would put a file in the place of /dev/stdout or /dev/null.
  if ((await lstat(output).catch(() => undefined))?.isFile() === false)
    throw new CommandError('invalid_request', `${output} is a folder, a link or a device. Name a file.`);
  const content = await open();
  const partial = `${output}.${randomUUID().slice(0, 8)}.partial`;
  const file = createWriteStream(partial, { flags: 'wx' });
  try {
    await pipeline(content, file);
    await rename(partial, output);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw new CommandError('download_failed', `${output} was not saved: ${(error as Error).message}.`);
  }
  return file.bytesWritten;
}
