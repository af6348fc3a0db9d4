import { plainText, type JsonText } from '@karma-rpa/protocol/json-text';

/**
 * A cell of a table: text, or text that stands for a number, a date or a boolean. It is plain JSON, so it can be stored.
 * A CSV gets the text. A workbook gets the value, where Excel can hold it exactly.
 */
export type Cell =
  | string
  | {
      text: string;
      /** As JSON writes it. */
      number?: string;
      /** `2027-03-04` or `2027-03-04T09:30:00`. */
      date?: string;
      boolean?: boolean;
      /** The text is a person's own spelling, and is never adapted to a CSV's separator. */
      verbatim?: true;
    };

export const cellText = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text);

/** A string without its quotes, a number with all its digits, nothing for null, and anything else as JSON. */
export function jsonCell(json: JsonText | null | undefined): Cell {
  if (!json || json === 'null') return '';
  return /^-?\d/.test(json) ? { text: json, number: json } : plainText(json);
}

/** In UTC, since a workbook's dates have no zone. */
export function timeCell(time: Date | null | undefined): Cell {
  return time ? { text: time.toISOString(), date: time.toISOString().slice(0, 19) } : '';
}

/** A for 0, and AA for 26. */
export function columnLetter(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetter(Math.floor(index / 26) - 1) + last;
}
