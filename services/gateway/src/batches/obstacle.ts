// Why a file that could be read must not run. No I/O.
import type { Refusal } from '@karma-rpa/sheets/types';
import type { CheckedFile } from './check-file.ts';

export interface Obstacle extends Pick<Refusal, 'message' | 'choices' | 'column'> {
  option?: string;
}

const rowsAre = (count: number): string => (count === 1 ? '1 row is' : `${count} rows are`);

export function findObstacle(file: CheckedFile, skipBadRows: boolean): Obstacle | undefined {
  const { rows, invalid, onlyShared, layout } = file;
  if (rows === 0) return { message: 'The file has no rows below its header.' };
  if (invalid === 0 || (skipBadRows && invalid < rows)) return undefined;
  if (onlyShared === invalid) {
    const message = `${invalid} rows share their reference with another. Correct them, or allow shared references.`;
    return { message, option: 'allowSharedReferences' };
  }
  if (invalid < rows) {
    const message = `${rowsAre(invalid)} bad, of ${rows}. Correct the file, or skip its bad rows.`;
    return { message, option: 'skipBadRows' };
  }
  if (layout.missing.length === 0) return { message: 'Every row is bad. Correct the file.' };
  const fields = layout.missing.map((name) => `"${name}"`).join(', ');
  const message = `No column fills what the capability requires: ${fields}. Say which column goes into which field.`;
  return { message, option: 'mapping' };
}
