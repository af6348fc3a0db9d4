import type { Readable } from 'node:stream';
import type { Cell } from '../cell.ts';
import { writeCsv } from './csv.ts';
import { writeXlsx } from './xlsx.ts';

export type { Cell };

export const CONTENT_TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
} as const;

export type TableFormat = keyof typeof CONTENT_TYPES;

export interface Table {
  headings: string[];
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>;
  /** Of a CSV: a comma by default. With a semicolon, numbers get a decimal comma, as Excel then expects. */
  separator?: string;
}

/** The file's bytes. Rows are taken as fast as the bytes are, and an error of theirs destroys the stream. */
export function writeTable(format: TableFormat, { headings, rows, separator = ',' }: Table): Readable {
  return format === 'csv' ? writeCsv(headings, rows, separator) : writeXlsx(headings, rows);
}
