import { Readable } from 'node:stream';
import Papa from 'papaparse';
import type { Cell } from '../cell.ts';
import { guardFormula } from '../escapes.ts';
import { inChunks } from './chunks.ts';

/** Without it, Excel reads the file in the machine's legacy code page. */
const BYTE_ORDER_MARK = '\ufeff';
const ROWS_AT_ONCE = 100;

/** Any program's, and not only this file's. */
const hasSeparator = (text: string): boolean => /[\t;,]/.test(text);

export function writeCsv(
  headings: string[],
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>,
  separator: string,
): Readable {
  function written(cell: Cell): string {
    if (typeof cell === 'string') return guardFormula(cell);
    const takesComma = separator === ';' && cell.text === cell.number && !cell.verbatim;
    return guardFormula(takesComma ? cell.text.replace('.', ',') : cell.text);
  }
  const lines = (records: string[][]): string =>
    records.length === 0
      ? ''
      : `${Papa.unparse(records, { delimiter: separator, quotes: hasSeparator })}\r\n`;

  async function* text(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK;
    const records = [headings.map(written)];
    for await (const row of rows) {
      if (records.push(row.map(written)) === ROWS_AT_ONCE) yield lines(records.splice(0));
    }
    yield lines(records);
  }
  return Readable.from(inChunks(text()), { objectMode: false });
}
