import { unescapeXlsx } from '../escapes.ts';
import { SHEET_LIMITS } from '../limits.ts';
import { rowTooLong, tooManyColumns, tooManyRows } from './limits-met.ts';
import type { SharedStrings } from './shared-strings.ts';
import { LAST_ROW, rawText, type Merges, type Raw, type SourceRow } from './source.ts';
import { numberCell, PLAIN } from './xlsx-numbers.ts';
import { isTrue, type Workbook } from './xlsx-workbook.ts';
import { damaged, type XmlVisitor } from './zipped-xml.ts';

const NOT_COMPUTED: Raw = {
  kind: 'unusable',
  text: '#N/A',
  problem: 'has a formula that was never computed. Open the workbook in Excel, and save it again',
};

function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) >= 65; at++) column = column * 26 + (place.charCodeAt(at) & 31);
  return column - 1;
}

/** Gathers a worksheet's rows as its XML passes by. */
export class SheetVisitor implements XmlVisitor {
  readonly rows: SourceRow[] = [];
  /** They are listed after the rows, so they serve the next pass. */
  readonly merges: Merges = new Map();
  private mergeCount = 0;
  private row: SourceRow = { number: 0, cells: [] };
  private rowLength = 0;
  private column = -1;
  private cell: Record<string, string> = {};
  private value: string | undefined;
  private hasFormula = false;
  private inValue = false;
  private inPhonetics = false;

  constructor(
    private readonly workbook: Workbook,
    private readonly strings: SharedStrings | undefined,
  ) {}

  open(name: string, attributes: Record<string, string>): void {
    if (name === 'c') {
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      this.cell = attributes;
      this.value = undefined;
      this.hasFormula = false;
    } else if (name === 'v' || name === 't') {
      this.inValue = !this.inPhonetics;
      this.value ??= '';
    } else if (name === 'row') this.startRow(attributes);
    else if (name === 'f') this.hasFormula = true;
    else if (name === 'rPh') this.inPhonetics = true;
    else if (name === 'mergeCell') this.noteMerge(attributes.ref ?? '');
  }

  text(text: string): void {
    if (this.inValue) this.value += text;
  }

  close(name: string): void {
    this.inValue = false;
    if (name === 'c') this.keep(this.readCell());
    else if (name === 'row' && this.row.cells.length > 0) this.rows.push(this.row);
    else if (name === 'rPh') this.inPhonetics = false;
  }

  private startRow({ r, hidden }: Record<string, string>): void {
    const number = r ? Number(r) : this.row.number + 1;
    if (!Number.isInteger(number) || number <= this.row.number) throw damaged('its rows are out of order');
    if (number > LAST_ROW) throw tooManyRows();
    this.row = { number, cells: [], hidden: isTrue(hidden) };
    this.rowLength = 0;
    this.column = -1;
  }

  private noteMerge(range: string): void {
    const [, first, last] = /^[A-Z]+(\d+):[A-Z]+(\d+)$/.exec(range)?.map(Number) ?? [];
    if (!first || !last || last <= first || columnOf(range) >= SHEET_LIMITS.columns) return;
    if (++this.mergeCount > SHEET_LIMITS.rows) throw damaged('it has too many merged cells');
    if (!this.merges.has(first)) this.merges.set(first, []);
    this.merges.get(first)!.push([columnOf(range), last]);
  }

  private readCell(): Raw {
    const { t: type = 'n', s: style = '0' } = this.cell;
    const { value = '', workbook } = this;
    if (this.hasFormula) {
      const hasNone = type === 'str' ? this.value === undefined : value === '';
      if (hasNone || (value === '0' && type === 'n' && workbook.awaitsCalculation)) return NOT_COMPUTED;
    }
    if (value === '') return '';
    switch (type) {
      case 's':
        if (!this.strings) throw damaged('its texts are missing');
        return this.strings.get(Number(value)).trim();
      case 'n':
        return numberCell(value, workbook.styles[Number(style)] ?? PLAIN, workbook.from1904);
      case 'b':
        return { kind: 'boolean', text: isTrue(value) ? 'TRUE' : 'FALSE' };
      case 'e':
        return { kind: 'unusable', text: value, problem: `has the error ${value.slice(0, 20)}` };
      case 'd':
        return /^\d{4}-/.test(value)
          ? { kind: 'date', text: value.slice(0, 19).replace('T00:00:00', '') }
          : value;
      default:
        return unescapeXlsx(value).trim();
    }
  }

  private keep(raw: Raw): void {
    if (raw === '') return;
    const { cells, number } = this.row;
    if (this.column >= SHEET_LIMITS.columns) throw tooManyColumns(number);
    if (this.column < 0 || cells[this.column]) throw damaged(`row ${number} has a cell twice`);
    if ((this.rowLength += rawText(raw).length) > SHEET_LIMITS.rowBytes) throw rowTooLong(number);
    while (cells.length < this.column) cells.push('');
    cells[this.column] = raw;
  }
}

/** Gives the value of merged cells to each of their rows, as a reader of the sheet would. */
export function mergeFiller(merges: Merges): (row: SourceRow) => void {
  const open = new Map<number, [value: Raw, lastRow: number]>();
  return ({ number, cells }) => {
    for (const [column, [value, lastRow]] of open) {
      if (number > lastRow) open.delete(column);
      else cells[column] ||= value;
    }
    for (const [column, lastRow] of merges.get(number) ?? [])
      open.set(column, [cells[column] ?? '', lastRow]);
  };
}
