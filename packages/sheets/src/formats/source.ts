import type { Layout } from '../types.ts';

/** A cell as its file has it: text, or a value whose type the file states. An empty cell is ''. */
export type Raw =
  | string
  /** `text` differs from `numeral` where a format adds decimals, or makes a code of the number as `0000` does. */
  | { kind: 'number'; text: string; numeral: string; isPercent?: boolean; isCode?: boolean }
  /** `text` is in ISO 8601. */
  | { kind: 'date' | 'time' | 'boolean'; text: string }
  | { kind: 'json'; text: string; json: string }
  /** `problem` completes a sentence that starts with the column. */
  | { kind: 'unusable'; text: string; problem: string };

export interface SourceRow {
  number: number;
  cells: Raw[];
  hidden?: boolean;
  problem?: string;
}

/** For each row in which merged cells start: their columns, and the rows that they reach down to. */
export type Merges = Map<number, [column: number, lastRow: number][]>;

/** One way to see a file as a table: a sheet of a workbook, or a CSV with one separator. */
export interface Source {
  about: Pick<Layout, 'format' | 'sheet' | 'sheets' | 'encoding' | 'separator'>;
  /** Set if the headings are in no row. */
  headings?: string[];
  /** The rows that are not empty, some at a time. */
  rows(): AsyncGenerator<SourceRow[]>;
  /** Known once all rows have been read. */
  merges?(): Merges;
  /** Frees what `rows` holds on to. It may be called again afterwards. */
  release?(): void;
}

/** The last row of a spreadsheet. Empty rows cost time too. */
export const LAST_ROW = 1_048_576;

export const rawText = (raw: Raw | undefined = ''): string => (typeof raw === 'string' ? raw : raw.text);
export const isFilled = (raw: Raw | undefined): boolean => raw !== undefined && raw !== '';
