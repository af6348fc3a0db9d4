import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { types } from 'node:util';
import { findNamesFlaw, LIMITS } from '@karma-rpa/protocol';
import { DispatchServiceService as service } from '@karma-rpa/rpc/dispatch';
import type { Channel } from './channel.ts';
import { KarmaError } from './errors.ts';
import type { FileToUpload, InputFile } from './options.ts';
import { requireText } from './requests.ts';

const PIECE_BYTES = 256 * 1024;
/** Pieces take turns with other files on a few of the server's connections. */
const PIECE_TIMEOUT_MS = 60_000;

const invalid = (message: string, cause?: unknown): KarmaError =>
  new KarmaError('invalid_request', message, { cause });

function nameOf(file: FileToUpload): string {
  if (file?.path === undefined) return requireText("A file's name", file?.name);
  return requireText("A file's name", file.name ?? basename(requireText("A file's path", file.path)));
}

function checkNames(files: FileToUpload[]): void {
  const flaw = findNamesFlaw(files.map(nameOf));
  if (flaw) throw invalid(flaw);
}

function checkSize(name: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw invalid(`The file "${name}" is ${bytes} bytes, over the limit of ${LIMITS.fileBytes}.`);
}

async function contentOf({ path, content }: FileToUpload, name: string): Promise<Buffer> {
  if (path !== undefined) {
    const unreadable = (cause: Error): never => {
      throw invalid(`The file "${name}" cannot be read: ${cause.message}.`, cause);
    };
    checkSize(name, (await stat(path).catch(unreadable)).size);
    return readFile(path).catch(unreadable);
  }
  if (types.isUint8Array(content)) return Buffer.from(content.buffer, content.byteOffset, content.length);
  if (typeof content === 'string' && content.isWellFormed()) return Buffer.from(content);
  throw invalid(`The file "${name}" needs a path, or a content of bytes or well-formed text.`);
}

export async function uploadFile(
  channel: Channel,
  file: FileToUpload,
  signal: AbortSignal | undefined,
): Promise<InputFile> {
  checkNames([file]);
  const name = nameOf(file);
  const content = await contentOf(file, name);
  checkSize(name, content.length);
  const sha256 = createHash('sha256').update(content).digest('hex');
  for (let offset = 0, uploadId = ''; ; offset += PIECE_BYTES) {
    const data = content.subarray(offset, offset + PIECE_BYTES);
    const piece = { name, bytes: content.length, sha256, uploadId, offset, data };
    const answer = await channel.call(service.uploadFile, () => piece, {
      timeoutMs: PIECE_TIMEOUT_MS,
      signal,
    });
    if (answer.file) return answer.file;
    uploadId = answer.uploadId;
  }
}

/** Resolves with the files' ids. It uploads nothing if a name is bad. */
export async function uploadFiles(
  channel: Channel,
  files: (FileToUpload | Pick<InputFile, 'fileId'>)[],
  signal: AbortSignal | undefined,
): Promise<string[]> {
  if (!Array.isArray(files)) throw invalid('files must be an array.');
  const isUploaded = (file: object): file is Pick<InputFile, 'fileId'> => 'fileId' in Object(file);
  checkNames(files.filter((file): file is FileToUpload => !isUploaded(file)));
  const ids: string[] = [];
  for (const file of files)
    ids.push(
      requireText('fileId', (isUploaded(file) ? file : await uploadFile(channel, file, signal)).fileId),
    );
  return ids;
}
