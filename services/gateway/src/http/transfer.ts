// Bodies that are streamed, where all others are JSON.
import { pipeline } from 'node:stream/promises';
import { invalidRequest } from '@karma-rpa/runtime';
import type { Request, Response } from 'express';
import type { Download } from '../files/download.ts';

export interface Upload {
  /** 0 if the sender does not say. */
  declaredBytes: number;
  content: AsyncIterable<Buffer>;
}

/** A transfer that stands still would hold its buffers, and hold up a drain. */
const STALL_MS = 60_000;

function limitStalls(response: Response): void {
  response.setTimeout(STALL_MS, () => response.destroy());
}

export function openUpload(request: Request, response: Response): Upload {
  if ((request.get('content-encoding') ?? 'identity') !== 'identity')
    throw invalidRequest('Send the file as it is, with no Content-Encoding.');
  // After a refusal the rest is read and dropped, since many senders read no answer until they are through.
  response.once('finish', () => request.resume());

  async function* content(): AsyncGenerator<Buffer> {
    // Before and after the reading, the silence is ours.
    limitStalls(response);
    try {
      yield* request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
      response.setTimeout(0);
    } catch {
      throw invalidRequest('The upload broke off.');
    }
  }
  return {
    declaredBytes: Number(request.get('content-length') ?? 0),
    content: content(),
  };
}

/** A failure on the way cuts the connection, which the reader notices by the length or by the missing last chunk. */
export async function sendDownload(response: Response, { headers, content }: Download): Promise<void> {
  limitStalls(response);
  response.set({ ...headers, 'cache-control': 'no-store' });
  await pipeline(content, response).catch(() => response.destroy());
}
