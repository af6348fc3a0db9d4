// Rows among the data that are none, such as sums and remarks. Each would run as one more job.
import { isFilled, rawText, type Raw, type SourceRow } from '../formats/source.ts';
import { currencyIn, numberReadings } from '../values/numbers.ts';

const SUM = String.raw`(?:(?:grand|sub|sous)[ -]?)?total(?:s|e|es)?|(?:sub)?totaal|sum|summa|somme|(?:gesamt|zwischen|end)?(?:summe|ergebnis)|(?:ins)?gesamt(?:betrag)?|übertrag`;
const SUM_ALONE = new RegExp(
  String.raw`^(?:${SUM})(?: (?:général|general|amount|due|net|gross|netto|brutto|HT|TTC|\(.*\)))?\s?:?$`,
  'i',
);
/** As in "Summe März" and "Acme Total", but also in the name "Total Energies". */
const SUM_WITHIN = new RegExp(String.raw`^(?:${SUM})[ :]| (?:${SUM}):?$`, 'i');
const RULE = /^[-=_*]{3,}$/;

const isAmount = (raw: Raw): boolean => Object.keys(numberReadings(rawText(raw))).length > 0;
const isCurrency = (raw: Raw): boolean => currencyIn(rawText(raw)) === rawText(raw);
const hasSpace = (raw: Raw | undefined): boolean => rawText(raw).includes(' ');

/** Learns what the rows usually look like in one pass, and tells the others in the next. */
export class Strays {
  /** Of the rows with several values: how many fill each column, and whether any has a space there. */
  private readonly filled: number[] = [];
  private readonly spaced: boolean[] = [];
  private full = 0;
  private lastFull = 0;
  private rows = 0;
  private last = 0;
  /** The first row after an empty one, below all rows with several values. */
  private footer = Infinity;

  /** `end` is where an export's own columns start. */
  constructor(private readonly end: number | undefined) {}

  see({ number, cells }: SourceRow): void {
    const own = cells.slice(0, this.end);
    if (own.findIndex(isFilled) < own.findLastIndex(isFilled)) {
      for (const [at, raw] of own.entries()) {
        if (isFilled(raw)) this.filled[at] = (this.filled[at] ?? 0) + 1;
        this.spaced[at] ||= hasSpace(raw);
      }
      this.full++;
      this.lastFull = number;
      this.footer = Infinity;
    } else if (number > this.last + 1) this.footer = Math.min(this.footer, number);
    this.rows++;
    this.last = number;
  }

  /** What the row looks like, if not like data. */
  kindOf({ number, cells }: SourceRow): string | undefined {
    const own = cells.slice(0, this.end);
    const values = own.filter(isFilled);
    if (values.length > 0 && values.every((raw) => RULE.test(rawText(raw)))) return 'a ruled line';
    if (this.isTotal(number, own, values)) return 'a total';
    // Words where the other rows have codes, or set apart below them.
    const isRemark =
      values.length === 1 &&
      hasSpace(values[0]) &&
      this.full * 2 >= this.rows &&
      (number >= this.footer || !this.spaced[own.findIndex(isFilled)]);
    return isRemark ? 'a remark' : undefined;
  }

  private isTotal(number: number, cells: Raw[], values: Raw[]): boolean {
    const [label = '', ...rest] = values;
    const isLast = number >= this.lastFull;
    const areAmounts = (some: Raw[]): boolean =>
      some.every((raw) => isAmount(raw) || isCurrency(raw)) && some.some(isAmount);
    const lacks = (rows: number): boolean =>
      this.filled.some((count, at) => count >= rows && !isFilled(cells[at]));

    if (typeof label === 'string' && SUM_ALONE.test(label)) return areAmounts(rest) && (isLast || lacks(1));
    if (typeof label === 'string' && SUM_WITHIN.test(label)) return areAmounts(rest) && lacks(this.full / 2);
    // With no label, it leaves out a first column that each other row fills.
    const others = this.full - Number(values.length > 1);
    return isLast && !isFilled(cells[0]) && others > 1 && this.filled[0] === others && areAmounts(values);
  }
}
