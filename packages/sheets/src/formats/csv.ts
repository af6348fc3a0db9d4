import { CsvError, parse } from 'csv-parse';
import { unguardFormula } from '../escapes.ts';
import { SHEET_LIMITS } from '../limits.ts';
import { quote, Refused } from '../refusal.ts';
import { rowTooLong, tooManyColumns, tooManyRows } from './limits-met.ts';
import { isFilled, LAST_ROW, type Source, type SourceRow } from './source.ts';
import { textOf } from './text.ts';

export const SEPARATORS = [',', ';', '\t', '|'];
/** Excel's own first line, which it does not show as a row. */
const SEPARATOR_LINE = /^"?sep=(.)"?(?=[\r\n])/i;
/** How some programs keep Excel from dropping leading zeros. */
const QUOTED_AS_FORMULA = /^="([^"]*)"$/;

const openQuote = (row: number): Refused =>
  new Refused(`Row ${row} opens a quotation mark that is not closed. Close it, or remove it.`);

function cellOf(written: string): string {
  const text = written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written;
  return unguardFormula(text.startsWith('="') ? text.replace(QUOTED_AS_FORMULA, '$1') : text).trim();
}

async function* rowsOf(
  text: AsyncIterable<string>,
  separator: string,
  first: number,
): AsyncGenerator<SourceRow[]> {
  let number = first - 1;
  let unfinished = 0;
  const parser = parse({
    delimiter: separator,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    // As in `5" pipe`.
    relax_quotes: true,
    ltrim: separator !== '\t' && separator !== ' ',
  });
  const records: string[][] = [];
  parser.on('data', (record: string[]) => records.push(record));
  const ended = new Promise<unknown>((resolve) => parser.on('end', resolve).on('error', resolve));

  function take(): SourceRow[] {
    return records.splice(0).flatMap((record) => {
      if (++number > LAST_ROW) throw tooManyRows();
      if (number === 0) return [];
      // The parser gives a quoted cell its first mark back when text follows its last. Over several lines, that
      // last mark is another row's.
      if (record.some((cell) => cell.startsWith('"') && cell.includes('\n') && cell.includes(separator)))
        throw openQuote(number);
      const cells = record.map(cellOf);
      const width = cells.findLastIndex(isFilled) + 1;
      if (width > SHEET_LIMITS.columns) throw tooManyColumns(number);
      return width > 0 ? { number, cells } : [];
    });
  }

  try {
    for await (const chunk of text) {
      await new Promise((resolve) => parser.write(chunk, resolve));
      unfinished = records.length > 0 ? 0 : unfinished + chunk.length;
      yield take();
      if (parser.errored) break;
      if (unfinished > SHEET_LIMITS.rowBytes) throw rowTooLong(number + 1);
    }
    parser.end();
    const error = await ended;
    yield take();
    if (error instanceof CsvError) throw openQuote(number + 1);
    if (error instanceof Error) throw error;
  } finally {
    parser.destroy();
  }
}

/** One source for each separator that the file may have. `start` is the beginning of its text. */
export function csvSources(
  path: string,
  encoding: string,
  start: string,
  given: string | undefined,
): Source[] {
  const stated = SEPARATOR_LINE.exec(start)?.[1];
  const chosen = given?.replace(/^(tab|\\t)$/i, '\t') ?? stated;
  if (chosen !== undefined && !/^[^"\r\n]$/u.test(chosen))
    throw new Refused(`${quote(chosen)} cannot separate cells. Name one character, or tab.`, {
      option: 'separator',
    });
  return (chosen ? [chosen] : SEPARATORS).map((separator) => ({
    about: { format: 'csv', encoding, separator },
    rows: () => rowsOf(textOf(path, encoding), separator, stated ? 0 : 1),
  }));
}
