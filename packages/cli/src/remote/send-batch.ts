// The server reads the file, so all that happens here is to get it there, and to say what came of it.
import { createReadStream, openAsBlob } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import type { BatchPreview, Data } from '@karma-rpa/api';
import { ApiError, NoAnswer } from '@karma-rpa/api/client';
import { retry } from '@karma-rpa/protocol';
import { SHEET_LIMITS } from '@karma-rpa/sheets/limits';
import { CommandError, EXIT } from '../exit.ts';
import { flagOf, type BatchQuery } from './batch-flags.ts';
import { failureOf, isUnanswered, toCommandError } from './failures.ts';
import { whileShowing } from './status-line.ts';
import type { Api } from './workspace-api.ts';

/** For the largest file on a slow line. */
const UPLOAD_TIMEOUT_MS = 900_000;
const OUTAGE_MS = 60_000;

export interface Upload {
  file: Blob;
  query: BatchQuery;
}

async function readPipe(pipe: AsyncIterable<Buffer<ArrayBuffer>>): Promise<Blob> {
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of pipe) {
    chunks.push(chunk);
    if ((size += chunk.length) > SHEET_LIMITS.fileBytes) break;
  }
  return new Blob(chunks);
}

/** A file is read as it is sent, and no more once it has changed. A pipe can be read only once, so it is kept. */
async function openContent(path: string): Promise<Blob> {
  if (path === '-') return readPipe(process.stdin);
  if (!(await stat(path)).isFile()) return readPipe(createReadStream(path));
  // openAsBlob would not tell of a file that may not be read.
  await (await open(path)).close();
  return openAsBlob(path);
}

export async function openFile(path: string): Promise<Blob> {
  const file = await openContent(path).catch((error: Error) => {
    throw new CommandError('unreadable_file', `The file cannot be read: ${error.message}`);
  });
  if (file.size <= SHEET_LIMITS.fileBytes) return file;
  const limit = `${SHEET_LIMITS.fileBytes / 1024 ** 2} MiB`;
  throw new CommandError('too_large', `The file is over the limit of ${limit}. Split it into several.`);
}

/** Words a failure by what the user typed: the file, and flags in place of parameters. */
function throwForUser(error: unknown): never {
  if (error instanceof NoAnswer && ((error.cause as Error)?.cause as Error)?.name === 'NotReadableError')
    throw new CommandError('unreadable_file', 'The file was changed meanwhile. Run the command again.');
  if (!(error instanceof ApiError && error.failure.reason === 'invalid_request')) throw error;
  const { problems } = error.failure;
  if (!problems?.every(({ field }) => flagOf(field))) throw error;
  const sentences = problems.map(({ field, message }) => `${flagOf(field)!.long} ${message}.`);
  throw new CommandError('invalid_request', sentences.join(' '), EXIT.failed, error.failure);
}

export function previewBatch(api: Api, upload: Upload, asJson: boolean): Promise<BatchPreview> {
  const stopped = new CommandError('aborted', 'Stopped. No row has run.');
  return whileShowing('Checking every row', stopped, asJson, () =>
    api
      .call('POST /batches/preview', { ...upload, signal: AbortSignal.timeout(UPLOAD_TIMEOUT_MS) })
      .catch(throwForUser),
  );
}

function inDoubt({ reason, message, details }: CommandError): CommandError {
  const advice = 'The batch may have been accepted. Repeat the command to find out: no row runs twice.';
  const { requestId } = details;
  return new CommandError(reason, `${message}\n${advice}`, EXIT.mayHaveRun, { mayHaveRun: true, requestId });
}

/** A repeat is answered with the same batch, so a lost connection is ridden out. */
export function sendBatch(api: Api, upload: Upload, asJson: boolean): Promise<Data<'POST /batches'>> {
  const stopped = inDoubt(new CommandError('aborted', 'Stopped waiting for the answer.'));
  return whileShowing('Sending the file', stopped, asJson, async () => {
    let lostAt: number | undefined;
    const send = (): Promise<Data<'POST /batches'>> =>
      api
        .call('POST /batches', { ...upload, signal: AbortSignal.timeout(UPLOAD_TIMEOUT_MS) })
        .catch(throwForUser);
    try {
      return await retry(send, (error) => {
        if (error instanceof CommandError) return false;
        if (['lost', 'fault'].includes(failureOf(error))) lostAt ??= performance.now();
        // A server that was never reached is more likely mistyped than away.
        return isUnanswered(error) && lostAt !== undefined && performance.now() < lostAt + OUTAGE_MS;
      });
    } catch (error) {
      throw lostAt === undefined ? error : inDoubt(toCommandError(error, api.target.url));
    }
  });
}
