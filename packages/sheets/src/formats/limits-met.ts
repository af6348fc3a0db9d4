import { SHEET_LIMITS } from '../limits.ts';
import { count, mebibytes, tooLarge, type Refused } from '../refusal.ts';

export const tooManyRows = (): Refused =>
  tooLarge(`The file has more than ${count(SHEET_LIMITS.rows)} rows. Split it into several files.`);

export const tooManyColumns = (row: number): Refused =>
  tooLarge(`Row ${row} goes beyond ${SHEET_LIMITS.columns} columns. Delete the columns that are not needed.`);

export const rowTooLong = (row: number, otherCause?: string): Refused =>
  tooLarge(
    `Row ${row} is longer than ${mebibytes(SHEET_LIMITS.rowBytes)}${otherCause ? `, ${otherCause}` : ''}.`,
  );
