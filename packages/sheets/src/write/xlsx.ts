import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { cellText, columnLetter, type Cell } from '../cell.ts';
import { CUT, escapeXlsx } from '../escapes.ts';
import { inChunks } from './chunks.ts';
import { DECLARATION, NAMESPACE, partsBeside, sheetPath, STYLE } from './xlsx-parts.ts';

const EXCEL = { rows: 1_048_576, cellLength: 32_767, digits: 15 };
/** Columns are made wide enough for this many rows. */
const MEASURED_ROWS = 200;
const DAY_MS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);

/** Excel keeps 15 digits, and would show zeros for the rest. */
const fitsExcel = (number: string): boolean =>
  /^-?[\d.]+$/.test(number) && number.replace(/^[-0.]+|\./g, '').length <= EXCEL.digits;

function textXml(place: string, text: string, style: number): string {
  const kept = text.length > EXCEL.cellLength ? text.slice(0, EXCEL.cellLength - CUT.length) + CUT : text;
  return `<c r="${place}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeXlsx(kept)}</t></is></c>`;
}

function cellXml(place: string, cell: Cell): string {
  if (typeof cell === 'string') return cell && textXml(place, cell, STYLE.text);
  const { number, date, boolean } = cell;
  if (boolean !== undefined) return `<c r="${place}" t="b"><v>${Number(boolean)}</v></c>`;
  const value = (style: number, stored: string | number): string =>
    `<c r="${place}" s="${style}"><v>${stored}</v></c>`;
  // The general format shows 12 digits and more as 1.23457E+11.
  if (number && fitsExcel(number))
    return value(/^-?\d{12,}$/.test(number) ? STYLE.whole : STYLE.number, number);
  // Programs disagree on the days before March 1900.
  if (date && date >= '1900-03') {
    const hasTime = date.includes('T');
    return value(
      hasTime ? STYLE.time : STYLE.date,
      (Date.parse(hasTime ? `${date}Z` : date) - DAY_ZERO) / DAY_MS,
    );
  }
  return textXml(place, cell.text, STYLE.text);
}

function sheetStart(headings: string[], first: Cell[][]): string {
  const columns = headings.map((heading, at) => {
    const longest = Math.max(heading.length, ...first.map((row) => cellText(row[at] ?? '').length));
    return `<col min="${at + 1}" max="${at + 1}" width="${Math.min(Math.max(longest + 3, 12), 60)}" customWidth="1"/>`;
  });
  const header = headings.map((heading, at) => textXml(`${columnLetter(at)}1`, heading, STYLE.heading));
  return (
    `${DECLARATION}<worksheet xmlns="${NAMESPACE}"><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols>${columns.join('')}</cols><sheetData><row r="1">${header.join('')}</row>`
  );
}

async function* sheetXml(
  headings: string[],
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>,
): AsyncGenerator<string> {
  let number = 1;
  function rowXml(row: Cell[]): string {
    number++;
    return `<row r="${number}">${row.map((cell, at) => cellXml(columnLetter(at) + number, cell)).join('')}</row>`;
  }
  let first: Cell[][] | undefined = [];
  for await (const row of rows) {
    if (!first) yield rowXml(row);
    else if (first.push(row) === MEASURED_ROWS) {
      yield* [sheetStart(headings, first), ...first.map(rowXml)];
      first = undefined;
    }
  }
  if (first) yield* [sheetStart(headings, first), ...first.map(rowXml)];
  yield '</sheetData></worksheet>';
}

/** Rows that a sheet has no room for go on in the next, under the same headings. */
export function writeXlsx(
  headings: string[],
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>,
  rowsPerSheet = EXCEL.rows - 1,
): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const stop = new AbortController();
  const source = (async function* () {
    yield* rows;
  })();

  async function write(): Promise<void> {
    let next = await source.next();
    async function* rowsOfSheet(): AsyncGenerator<Cell[]> {
      for (let count = 0; !next.done && count < rowsPerSheet; count++, next = await source.next())
        yield next.value;
    }
    let sheets = 0;
    do {
      const xml = inChunks(sheetXml(headings, rowsOfSheet()));
      const sheet = Readable.from(xml, { objectMode: false, signal: stop.signal });
      zip.addReadStream(sheet, sheetPath(++sheets), { compressionLevel: 3 });
      await finished(sheet);
    } while (!next.done);
    for (const [path, xml] of Object.entries(partsBeside(sheets)))
      zip.addBuffer(Buffer.from(DECLARATION + xml), path);
    zip.end();
  }

  const fail = (error: Error): unknown => output.destroy(error);
  zip.on('error', fail);
  output.on('close', () => stop.abort());
  write()
    .finally(() => source.return())
    .catch(fail);
  return output;
}
