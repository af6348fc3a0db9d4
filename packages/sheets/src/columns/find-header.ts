// Which sheet, which separator and which row? Those in which the most fields are named.
import { isFilled, rawText, type Raw, type Source, type SourceRow } from '../formats/source.ts';
import { SHEET_LIMITS } from '../limits.ts';
import { quoteAll, Refused } from '../refusal.ts';
import type { ReadOptions } from '../types.ts';
import type { Target } from '../values/fields.ts';
import { fieldFinder, plainName } from './names.ts';

export interface Header {
  source: Source;
  row: number;
  headings: string[];
  /** How many rows above it are not empty. */
  skipped: number;
}

interface Candidate extends Header {
  named: number;
  hasAllRequired: boolean;
  /** How many rows, from it on, have as many cells as it has, less those that have more. */
  agreement: number;
  hasRows: boolean;
}

const filled = ({ cells }: SourceRow): number => cells.filter(isFilled).length;
const isWord = (raw: Raw): boolean => typeof raw === 'string' && !/^[\d\s.,/-]+$/.test(raw);

/** A refusal may only show that the separator is wrong, so it is kept for when no other one serves. */
async function firstRows(source: Source, from: number): Promise<{ rows: SourceRow[]; refused?: Refused }> {
  const rows: SourceRow[] = [];
  try {
    for await (const some of source.rows()) {
      for (const row of some) if (row.number >= from) rows.push(row);
      if (rows.length >= SHEET_LIMITS.headerSearchRows) break;
    }
  } catch (error) {
    if (!(error instanceof Refused) || source.about.format !== 'csv') throw error;
    return { rows, refused: error };
  }
  return { rows: rows.slice(0, SHEET_LIMITS.headerSearchRows) };
}

/** Where no name helps: the first row that is about as full as most rows are. A title is shorter. */
function firstFullRow(rows: SourceRow[]): SourceRow {
  const usual = rows.map(filled).sort((a, b) => a - b)[rows.length >> 1]!;
  const isFull = (row: SourceRow): boolean => filled(row) >= Math.min(usual, Math.max(2, usual - 1));
  // Lines such as "Printed; 4 March" are nearly as full, but an empty row sets them apart.
  const at = rows.findIndex((row) => filled(row) >= usual);
  const isSetApart = at > 0 && at < rows.length - 1 && rows[at]!.number > rows[at - 1]!.number + 1;
  if (isSetApart && rows[at]!.cells.filter(isFilled).every(isWord)) return rows[at]!;
  return rows.find((row) => isFull(row) && row.cells.some(isWord)) ?? rows[0]!;
}

export async function findHeader(
  sources: Source[],
  targets: Target[],
  options: ReadOptions,
): Promise<Header> {
  const [first] = sources;
  if (first?.headings) return { source: first, row: 0, headings: first.headings, skipped: 0 };
  const fieldsNamed = fieldFinder(targets);
  const given = new Set([...Object.keys(options.mapping ?? {}), options.reference ?? ''].map(plainName));
  const required = targets.filter((target) => target.required && !target.hasMembers);
  const namesIn = ({ cells }: SourceRow): Set<Target | string> =>
    new Set(
      cells.filter(isFilled).flatMap((cell): (Target | string)[] => {
        const heading = rawText(cell).slice(0, 500);
        const field = fieldsNamed(heading)?.targets[0];
        return field ? [field] : given.has(plainName(heading)) ? [plainName(heading)] : [];
      }),
    );

  const candidates: Candidate[] = [];
  let refusal: Refused | undefined;
  for (const source of sources) {
    const { rows, refused } = await firstRows(source, options.headerRow ?? 1);
    refusal ??= refused;
    const allowed = options.headerRow ? rows.filter(({ number }) => number === options.headerRow) : rows;
    if (allowed.length === 0) continue;
    const counts = allowed.map((row) => namesIn(row).size);
    const named = Math.max(...counts);
    const best = allowed.filter((_, at) => counts[at] === named);
    const header = named > 0 ? best.reduce((a, b) => (filled(b) > filled(a) ? b : a)) : firstFullRow(allowed);
    const below = rows.slice(rows.indexOf(header));
    const width = header.cells.length;
    const names = namesIn(header);
    candidates.push({
      source,
      row: header.number,
      headings: Array.from(header.cells, (cell) => rawText(cell).replace(/\s+/g, ' ')),
      skipped: rows.indexOf(header),
      named,
      hasAllRequired: required.length > 0 && required.every((target) => names.has(target)),
      agreement: below.reduce(
        (sum, { cells }) => sum + (cells.length === width ? 1 : cells.length > width ? -1 : 0),
        0,
      ),
      hasRows: below.length > 1,
    });
  }
  if (candidates.length === 0) {
    if (!options.headerRow) throw refusal ?? new Refused('The file is empty.');
    throw (
      refusal ??
      new Refused(`Row ${options.headerRow} is empty. Name the row that has the headings.`, {
        option: 'headerRow',
      })
    );
  }
  return first!.about.format === 'xlsx' ? chooseSheet(candidates) : chooseSeparator(candidates);
}

function chooseSeparator(candidates: Candidate[]): Header {
  const splits = ({ headings }: Candidate): number => Number(headings.length > 1);
  const isClean = ({ headings }: Candidate): number =>
    Number(headings.length > 1 || !/[,;\t|]/.test(headings[0]!));
  return candidates.toSorted(
    (a, b) =>
      b.named - a.named ||
      isClean(b) - isClean(a) ||
      (a.named > 0 ? 0 : splits(b) - splits(a)) ||
      b.agreement - a.agreement ||
      b.headings.length - a.headings.length,
  )[0]!;
}

function chooseSheet(candidates: Candidate[]): Header {
  const withRows = candidates.filter(({ hasRows }) => hasRows);
  const most = Math.max(...withRows.map(({ named }) => named));
  const fitting = withRows.filter(({ named, hasAllRequired }) => named === most || hasAllRequired);
  if (fitting.length <= 1) return fitting[0] ?? candidates[0]!;
  const choices = fitting.map(({ source }) => source.about.sheet!);
  throw new Refused(`The rows could be in any of the sheets ${quoteAll(choices)}. Say which sheet to read.`, {
    option: 'sheet',
    choices,
  });
}
