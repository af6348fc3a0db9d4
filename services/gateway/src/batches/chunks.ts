// A file's rows, once read, wait on disk in chunks, each of which is one call to dispatch.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { NewRow } from '@karma-rpa/rpc/batches';

const CHUNK_ROWS = 500;
const CHUNK_LENGTH = 256 * 1024;

const pathOf = (folder: string, index: number): string => join(folder, `rows-${index}.json`);

export function writeChunk(folder: string, index: number, rows: NewRow[]): Promise<void> {
  return writeFile(pathOf(folder, index), JSON.stringify(rows));
}

/** Returns how many chunks the rows made. */
export async function writeChunks(folder: string, rows: AsyncIterable<NewRow>): Promise<number> {
  let [count, length] = [0, 0];
  let chunk: NewRow[] = [];
  for await (const row of rows) {
    length += row.cellsJson.length + row.inputJson.length;
    if (chunk.push(row) < CHUNK_ROWS && length < CHUNK_LENGTH) continue;
    await writeChunk(folder, count++, chunk);
    [chunk, length] = [[], 0];
  }
  if (chunk.length > 0) await writeChunk(folder, count++, chunk);
  return count;
}

export async function* readChunks(folder: string, count: number): AsyncGenerator<NewRow[]> {
  for (let index = 0; index < count; index++)
    yield JSON.parse(await readFile(pathOf(folder, index), 'utf8')) as NewRow[];
}
