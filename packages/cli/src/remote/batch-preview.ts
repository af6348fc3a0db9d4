// What the server read in a file, for the person who is about to run it.
import type { BatchPreview } from '@karma-rpa/api';
import { isUndone } from '@karma-rpa/protocol/batches';
import { CommandError, EXIT } from '../exit.ts';
import { flagOf } from './batch-flags.ts';
import { formatCount, rowsOf, rowTable } from './batch-view.ts';
import { brief, printable, printableJson, table, type Cell } from './terminal.ts';

type Layout = NonNullable<BatchPreview['layout']>;

const SHOWN_SAMPLES = 5;
const DATE_ORDERS = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };

function describeFile({ format, sheet, encoding, separator, headerRow }: Layout): string {
  const parts = [
    format === 'jsonl' ? 'JSON lines' : format.toUpperCase(),
    sheet !== null && `sheet "${sheet}"`,
    encoding,
    separator !== null && `separated by ${separator === '\t' ? 'tabs' : `"${separator}"`}`,
    headerRow > 0 && `headings in row ${headerRow}`,
  ];
  return printable(`Read as ${parts.filter(Boolean).join(', ')}.`);
}

function describeColumns({ columns, missing }: Layout): string {
  const rows = columns.map(({ letter, heading, field, type, decimal, dateOrder }) => [
    letter,
    brief(heading, 40),
    field ?? '(in no field)',
    [type, decimal && `decimal ${decimal === ',' ? 'comma' : 'point'}`, dateOrder && DATE_ORDERS[dateOrder]]
      .filter(Boolean)
      .join(', ') || null,
  ]);
  const unfilled = missing.length > 0 ? `\nNo column fills: ${printable(missing.join(', '))}` : '';
  return table(['COLUMN', 'HEADING', 'FIELD', 'READ AS'], rows, 'No columns.') + unfilled;
}

function section(title: string, head: string[], rows: Cell[][], total = rows.length): string | false {
  const part = total > rows.length ? ` (the first ${rows.length} of ${formatCount(total)})` : '';
  return rows.length > 0 && `${title}${part}:\n${table(head, rows, '')}`;
}

function describeCounts({
  total,
  toRun,
  again,
  skipped,
  invalid,
}: NonNullable<BatchPreview['counts']>): string {
  const parts = [
    `${formatCount(toRun)} to run${again > 0 ? ` (${formatCount(again)} of them again, after a failure)` : ''}`,
    skipped > 0 && `${formatCount(skipped)} skipped as sent before`,
    invalid > 0 && `${formatCount(invalid)} bad`,
  ];
  return `${rowsOf(total)}: ${parts.filter(Boolean).join(', ')}.`;
}

export function describePreview(preview: BatchPreview): string {
  const { layout, notes, counts, sample, badRows, sharedReferences, skippedRows, sameAs } = preview;
  const name = (reference: string | null): Cell => reference && brief(reference, 40);
  const notable = skippedRows.filter(({ changed, earlierOutcome }) => changed || isUndone(earlierOutcome!));
  const columns = layout && `${describeFile(layout)}\n${describeColumns(layout)}`;
  // Every row is then bad in the same way.
  if (preview.obstacle?.option === 'mapping') return columns ?? '';
  return [
    columns,
    notes.map(printable).join('\n'),
    section(
      'Rows as they were read',
      ['ROW', 'REFERENCE', 'INPUT'],
      sample
        .slice(0, SHOWN_SAMPLES)
        .map(({ row, reference, input }) => [row, name(reference), brief(printableJson(input), 200)]),
      counts?.total,
    ),
    section(
      'Bad rows',
      ['ROW', 'REFERENCE', 'PROBLEM'],
      badRows.map(({ row, reference, error }) => [row, name(reference), error]),
      counts?.invalid,
    ),
    section(
      'References that several rows share',
      ['REFERENCE', 'ROWS'],
      sharedReferences.map(({ reference, rows }) => [name(reference), rows.join(', ')]),
    ),
    notable.length > 0 &&
      `Rows that do not run again, though they have changed or did not succeed:\n${rowTable(notable, '')}`,
    sameAs
      ? `This file was sent before, as batch ${sameAs}. Nothing new would start.`
      : counts && describeCounts(counts),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function adviceOf({ option, choices }: NonNullable<BatchPreview['obstacle']>): string {
  const flag = flagOf(option ?? '');
  if (!flag) return '';
  const quoted = (choice: string): string => (/^[\w.,-]+$/.test(choice) ? choice : JSON.stringify(choice));
  // A mapping's choices are fields, which are only half of its flag's value.
  const uses =
    option !== 'mapping' && flag.required ? choices.map((each) => `${flag.long} ${quoted(each)}`) : [];
  return ` The flag for that: ${uses.join(' or ') || flag.flags.replace(/^-\w, /, '')}`;
}

/** The refusal of a file whose preview has an obstacle. */
export function refusalOf(preview: BatchPreview): CommandError {
  const obstacle = preview.obstacle!;
  const reason = preview.counts?.invalid ? 'bad_rows' : 'unreadable_file';
  return new CommandError(reason, `${obstacle.message}${adviceOf(obstacle)}\nNo row has run.`, EXIT.failed, {
    preview,
  });
}
