import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import { Fault } from '@karma-rpa/runtime';
import express, { type Request, type Response } from 'express';

/** The requests in whose text a U+FFFD is the sender's own. */
const validUtf8 = new WeakSet<object>();

function noteValidUtf8(request: object, _response: unknown, body: Buffer, charset: string): void {
  if (/^utf-?8$/.test(charset) && isUtf8(body)) validUtf8.add(request);
}

/** Decoding puts U+FFFD in the place of a byte that its charset lacks, and a machine would type that into an ERP. */
function requireDecoded(request: Request): string {
  const text = (request.body as string | undefined) ?? '';
  if (validUtf8.has(request) || !text.includes('\uFFFD')) return text;
  const message =
    'The request body is not valid UTF-8, or not in the charset that Content-Type names. Send it as UTF-8.';
  throw new Fault('invalid', 'invalid_json', message);
}

/**
 * Reads a body as text, whatever its content type says, so that numbers in an input keep their digits.
 * One over the limit gives undefined.
 */
export function bodyReader(
  limit: number,
): (request: Request, response: Response) => Promise<string | undefined> {
  const read = promisify(express.text({ type: () => true, limit, verify: noteValidUtf8 }));
  return async (request, response) => {
    try {
      await read(request, response);
      return requireDecoded(request);
    } catch (error) {
      if ((error as { status?: number }).status !== 413) throw error;
      return undefined;
    }
  };
}

/** Aborts when the caller hangs up. */
export function hangUpSignal(response: Response): AbortSignal {
  const hangUp = new AbortController();
  response.once('close', () => response.writableFinished || hangUp.abort());
  return hangUp.signal;
}
