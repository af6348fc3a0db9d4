import { createHash } from 'node:crypto';
import { LIMITS } from '@karma-rpa/protocol';
import type { CallOptions } from '@karma-rpa/rpc';
import type { JobFile } from '@karma-rpa/rpc/dispatch';
import type { BeginUploadRequest } from '@karma-rpa/rpc/intake';
import { Fault, retryFor } from '@karma-rpa/runtime';
import type { Backends } from '../backends.ts';
import { contentTypeOf, OPAQUE } from './content-type.ts';

const CHUNK_BYTES = 256 * 1024;
/** Enough to reach another replica of dispatch. */
export const PATIENCE_MS = 6000;

/** Regroups what arrives, copying it so that a sender of single bytes costs no more memory than any other. */
async function* chunksOf(content: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for await (const piece of content) {
    for (let taken = 0; taken < piece.length;) {
      const copied = piece.copy(chunk, filled, taken);
      taken += copied;
      if ((filled += copied) < CHUNK_BYTES) continue;
      yield chunk;
      [chunk, filled] = [Buffer.allocUnsafe(CHUNK_BYTES), 0];
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}

/** Stores a file as it arrives, a chunk at a time. One over the limit gives undefined. */
export async function storeFile(
  intake: Backends['intake'],
  target: BeginUploadRequest,
  content: AsyncIterable<Buffer>,
  caller: CallOptions,
): Promise<JobFile | undefined> {
  const request = { ...target, declaredBytes: target.declaredBytes || undefined };
  const { uploadId, existing } = await retryFor(PATIENCE_MS, () => intake.beginUpload(request, caller));
  const hash = createHash('sha256');
  let bytes = 0;
  let contentType = OPAQUE;
  let file: JobFile | undefined;
  try {
    for await (const data of chunksOf(content)) {
      const offset = bytes;
      if ((bytes += data.length) > LIMITS.fileBytes) return undefined;
      if (offset === 0) contentType = contentTypeOf(data);
      hash.update(data);
      if (uploadId) await retryFor(PATIENCE_MS, () => intake.putChunk({ uploadId, offset, data }, caller));
    }
    const sha256 = hash.digest('hex');
    if (uploadId) {
      ({ file } = await retryFor(PATIENCE_MS, () =>
        intake.finishUpload({ uploadId, bytes, sha256, contentType }, caller),
      ));
      return file;
    }
    if (existing!.sha256 === sha256) return existing;
    throw new Fault('conflict', 'file_exists', 'The job has another file of this name.');
  } finally {
    // If this fails too, dispatch clears it away later.
    if (uploadId && !file) await intake.abandonUpload({ uploadId }, caller).catch(() => undefined);
  }
}
