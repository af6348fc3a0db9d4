// How text is kept text in a file, and read back as it was.

/** Excel may split a line at another separator than ours, so a formula could also start inside a cell. */
const FORMULA_START = String.raw`(?:^|(?<=[;,\t\r\n])(?='*(?:=|[+@-][\w.]+[(|])))`;
const FORMULA_SIGN = String.raw`(?='* *[\t\r\n=+@\-＝＋＠－])`;
const UNGUARDED = new RegExp(`${FORMULA_START}${FORMULA_SIGN}`, 'g');
const GUARDED = new RegExp(`${FORMULA_START}'${FORMULA_SIGN}`, 'g');
const NEGATIVE_NUMBER = /^-\d[\d.,]*(?:[eE][+-]?\d+)?$/;

/** Ends a text that is too long for a workbook's cell. */
export const CUT = '… (cut here: the CSV has all of it)';

/** Ends a row that was no proper one. In an export's even columns it would pass for one, and run when it is sent back. */
export const UNREAD = '(not read: correct the row, and delete this remark)';

/** Puts an apostrophe before what a spreadsheet program would run. */
export function guardFormula(text: string): string {
  return NEGATIVE_NUMBER.test(text) ? text : text.replace(UNGUARDED, "'");
}

export function unguardFormula(text: string): string {
  return text.includes("'") ? text.replace(GUARDED, '') : text;
}

// eslint-disable-next-line no-control-regex
const NOT_FOR_XML = /[&<>"\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-fA-F]{4})|\p{Surrogate}/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** A workbook writes a character that XML cannot hold as `_x001B_`. */
export function escapeXlsx(text: string): string {
  const code = (char: string): string => char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return text.replace(NOT_FOR_XML, (char) => ENTITIES[char] ?? `_x${code(char)}_`);
}

/** For text whose entities the XML parser has read. */
export function unescapeXlsx(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}
