// What a file's rows turned out to be, before any of them runs.
import type { BatchPreview } from '@karma-rpa/api';
import { jsonEntries } from '@karma-rpa/protocol/json-text';
import type { ReactNode } from 'react';
import { QuietButton } from '../ui/button.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { CheckInput } from '../ui/fields.tsx';
import { formatCount, plural } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { CHOICES, type ReadingProps } from './reading.tsx';
import { rowColumns } from './rows.tsx';

type Counts = NonNullable<BatchPreview['counts']>;
type Numbered = { row: number; reference: string | null };

const byRow = ({ row }: Numbered): string => String(row);
const firstOf = (listed: unknown[], total: number): string =>
  total > listed.length ? ` These are the first ${listed.length}.` : '';

function naming(rows: Numbered[]): Column<Numbered>[] {
  const reference: Column<Numbered> = { title: 'Reference', style: 'quarter', cell: (row) => row.reference };
  const hasReferences = rows.some((row) => row.reference !== null);
  return [
    { title: 'Row', style: 'tight', cell: ({ row }) => `Row ${row}` },
    ...(hasReferences ? [reference] : []),
  ];
}

/** Why the file cannot be read as it stands, with the choices that settle it. */
export function Obstacle({
  preview: { obstacle },
  onChange,
}: ReadingProps & { preview: BatchPreview }): ReactNode {
  if (!obstacle || isAboutRows(obstacle)) return null;
  const { message, option, choices } = obstacle;
  const isOffered =
    option !== null && ['decimal', 'dateOrder', 'sheet', 'encoding', 'separator'].includes(option);
  return (
    <Notice tone="warn" title="Nothing can run yet">
      {message}
      {isOffered && (
        <div className="row">
          {choices.map((choice) => (
            <QuietButton key={choice} onClick={() => onChange({ [option]: choice })}>
              {CHOICES[option]?.[choice] ?? choice}
            </QuietButton>
          ))}
        </div>
      )}
    </Notice>
  );
}

function isAboutRows({ option }: NonNullable<BatchPreview['obstacle']>): boolean {
  return option === 'skipBadRows' || option === 'allowSharedReferences';
}

/** A column for each field. Values stay text, so that a number shows all its digits. */
function Sample({ sample }: Pick<BatchPreview, 'sample'>): ReactNode {
  const rows = sample.map((row) => ({
    ...row,
    values: new Map(jsonEntries(row.input?.text ?? '{}') ?? [['Input', row.input!.text]]),
  }));
  const fields = [...new Set(rows.flatMap(({ values }) => [...values.keys()]))].map(
    (name): Column<(typeof rows)[number]> => ({
      // The table tells its columns apart by their titles, and a field may be named Row.
      title: `${name} `,
      cell({ values }) {
        const value = values.get(name);
        return <div className="clip">{value?.startsWith('"') ? (JSON.parse(value) as string) : value}</div>;
      },
    }),
  );
  return (
    <div className="scrolled sample" tabIndex={0} role="group" aria-label="Rows as they were read">
      <Table
        label="Rows as they were read"
        items={rows}
        keyOf={byRow}
        columns={[...naming(sample), ...fields]}
      />
    </div>
  );
}

export function Rows({
  preview,
  counts,
  reading,
  onChange,
}: ReadingProps & { preview: BatchPreview; counts: Counts }): ReactNode {
  const { sample, badRows, sharedReferences, skippedRows } = preview;
  return (
    <>
      <Section
        title={`${plural(counts.total, 'row')} read`}
        hint={`Each becomes the input of a job.${firstOf(sample, counts.total)}`}
      >
        {sample.length > 0 && <Sample sample={sample} />}
      </Section>

      {sharedReferences.length > 0 && (
        <Section
          title={`${plural(counts.sharingReference, 'row')} share a reference`}
          hint="The same thing may be in the file twice."
        >
          <div className="scrolled" tabIndex={0} role="group" aria-label="Shared references">
            <Table
              label="Shared references"
              items={sharedReferences}
              keyOf={({ reference }) => reference}
              columns={[
                { title: 'Reference', style: 'third', cell: ({ reference }) => reference },
                { title: 'Rows', cell: ({ rows }) => rows.join(', ') },
              ]}
            />
          </div>
          <CheckInput
            label="They are different things: run each of them"
            checked={reading.allowSharedReferences === true}
            onChange={({ target }) => onChange({ allowSharedReferences: target.checked || undefined })}
          />
        </Section>
      )}

      {counts.invalid > 0 && (
        <Section
          title={plural(counts.invalid, 'bad row')}
          hint={`Correct the file and choose it again, or leave them out.${firstOf(badRows, counts.invalid)}`}
        >
          <div className="scrolled" tabIndex={0} role="group" aria-label="Bad rows">
            <Table
              label="Bad rows"
              items={badRows}
              keyOf={byRow}
              columns={[...naming(badRows), { title: 'Problem', style: 'lead', cell: ({ error }) => error }]}
            />
          </div>
          {counts.invalid < counts.total && (
            <CheckInput
              label="Run the good rows without them"
              hint="The export lists the bad ones, and a corrected file runs them later."
              checked={reading.skipBadRows === true}
              onChange={({ target }) => onChange({ skipBadRows: target.checked || undefined })}
            />
          )}
        </Section>
      )}

      {counts.skipped > 0 && !preview.sameAs && (
        <Section
          title={`${plural(counts.skipped, 'row was', 'rows were')} sent before`}
          hint="They do not run again. If they should, as in a new month, give this batch a period."
        >
          {counts.changed > 0 && (
            <Notice tone="warn" title={`${formatCount(counts.changed)} of them changed since`}>
              Those changes will not be entered. Make them in the target system.
            </Notice>
          )}
          {counts.skippedUndone > 0 && (
            <Notice tone="warn" title={`${formatCount(counts.skippedUndone)} of them did not succeed`}>
              A row runs again only if that is safe, or once its wrong data is corrected.
            </Notice>
          )}
          <Disclosure
            summary={`Show them.${firstOf(skippedRows, counts.skipped)}`}
            open={counts.changed + counts.skippedUndone > 0 || undefined}
          >
            <div className="scrolled" tabIndex={0} role="group" aria-label="Rows that were sent before">
              <Table
                label="Rows that were sent before"
                items={skippedRows}
                keyOf={byRow}
                columns={rowColumns(skippedRows.some((row) => row.reference !== null))}
              />
            </div>
          </Disclosure>
        </Section>
      )}
    </>
  );
}
