// The files that a job brings: their names are checked again here, and their bytes against the offer's hash.
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findNamesFlaw, LIMITS, parseJson } from '@karma-rpa/protocol';
import { messageOf } from '../errors.ts';
import { remove } from './attachments.ts';
import type { InputFile } from './capability.ts';

export interface OfferedFile {
  fileId: string;
  name: string;
  bytes: number;
  sha256: string;
}

/** A file's bytes from the server. It rides out what may pass, and ends early rather than yield a byte twice. */
export type FetchFile = (jobId: string, file: OfferedFile, signal: AbortSignal) => AsyncIterable<Uint8Array>;

function isOfferedFile(value: unknown): value is OfferedFile {
  const { fileId, name, bytes, sha256 } = Object(value) as OfferedFile;
  const hasSize = Number.isInteger(bytes) && bytes >= 0 && bytes <= LIMITS.fileBytes;
  return hasSize && [fileId, name, sha256].every((text) => typeof text === 'string');
}

/** An offer's `files`, or why it must be rejected. */
export function readOfferedFiles(text: string): OfferedFile[] | string {
  const files = parseJson(text);
  if (!Array.isArray(files) || !files.every(isOfferedFile)) return "The offer's files are malformed.";
  return findNamesFlaw(files.map(({ name }) => name)) ?? files;
}

/** The folder of one attempt's files. */
export class InputFolder {
  readonly path: string;
  readonly files: InputFile[] = [];

  constructor(scratchDir = tmpdir()) {
    mkdirSync(scratchDir, { recursive: true, mode: 0o700 });
    this.path = mkdtempSync(join(scratchDir, 'karma-input-'));
  }

  /** Rejects unless the file is there whole. */
  async add(
    { name, bytes, sha256 }: Omit<OfferedFile, 'fileId'>,
    content: AsyncIterable<Uint8Array> | Uint8Array[],
  ): Promise<void> {
    const path = join(this.path, name);
    const hash = createHash('sha256');
    let written = 0;
    try {
      // A file system may take two names for one, as Windows does a long name and its short form.
      const handle = await open(path, 'wx', 0o600);
      try {
        for await (const piece of content) {
          if ((written += piece.length) > bytes) break;
          hash.update(piece);
          await handle.appendFile(piece);
        }
      } finally {
        await handle.close();
      }
      if (written !== bytes || hash.digest('hex') !== sha256)
        throw new Error('The bytes that arrived are not those that were uploaded.');
    } catch (cause) {
      throw new Error(`Its file ${JSON.stringify(name)} could not be fetched. ${messageOf(cause)}`, {
        cause,
      });
    }
    this.files.push({ name, path, bytes });
  }

  discard(): void {
    remove(this.path);
  }
}
