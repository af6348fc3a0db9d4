import { unguardFormula } from '../escapes.ts';
import { rawText, type Source, type SourceRow } from '../formats/source.ts';
import type { Header } from './find-header.ts';
import { plainName } from './names.ts';

/** The rows below a header, without what an export added to them. */
export class Table {
  readonly source: Source;
  readonly headings: string[];
  /** Where an export's own columns start, if the file is one. */
  readonly exportFrom: number | undefined;

  constructor(
    readonly header: Header,
    exportHeadings: readonly string[] = [],
  ) {
    const names = header.headings.map(plainName);
    const from = names.findIndex((_, at) =>
      exportHeadings.every((added, next) => names[at + next] === plainName(added)),
    );
    this.source = header.source;
    this.exportFrom = from > 0 ? from : undefined;
    this.headings = header.headings.slice(0, this.exportFrom);
  }

  /** As at the top of each page of a report, or where two files were joined. */
  repeatsHeader({ cells }: SourceRow): boolean {
    const { headings, header } = this;
    return (
      header.row > 0 && headings.every((heading, at) => heading === rawText(cells[at]).replace(/\s+/g, ' '))
    );
  }

  async *rows(): AsyncGenerator<SourceRow[]> {
    // A CSV that was exported, opened and saved as a workbook still has its apostrophes.
    const isGuarded = this.exportFrom !== undefined && this.source.about.format === 'xlsx';
    for await (const some of this.source.rows()) {
      const below = some.filter(({ number }) => number > this.header.row);
      if (isGuarded)
        for (const row of below)
          row.cells = row.cells.map((raw) => (typeof raw === 'string' ? unguardFormula(raw) : raw));
      yield below;
    }
  }
}
