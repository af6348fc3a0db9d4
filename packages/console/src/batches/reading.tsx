// How a file is read: what the server found, and the controls that overrule it.
import type { BatchPreview, Query } from '@karma-rpa/api';
import type { ComponentProps, ReactNode } from 'react';
import { Disclosure } from '../ui/disclosure.tsx';
import { SelectInput, TextInput } from '../ui/fields.tsx';
import { Table } from '../ui/table.tsx';

export type Layout = NonNullable<BatchPreview['layout']>;
type FileColumn = Layout['columns'][number];

export type Reading = Pick<Query<'POST /batches'>, 'skipBadRows' | 'allowSharedReferences'> & {
  [Option in 'sheet' | 'headerRow' | 'decimal' | 'dateOrder' | 'encoding' | 'separator']?: string;
} & { mapping?: Record<string, string> };

export interface ReadingProps {
  reading: Reading;
  onChange: (changes: Reading) => void;
}

export const CHOICES: Record<string, Record<string, string> | undefined> = {
  decimal: { ',': 'Decimal comma: 1.234,56', '.': 'Decimal point: 1,234.56' },
  dateOrder: { dmy: 'Day first: 31/12/2027', mdy: 'Month first: 12/31/2027', ymd: 'Year first: 27/12/31' },
  separator: { ',': 'Comma', ';': 'Semicolon', tab: 'Tab', '|': 'Vertical bar' },
};

/** A column goes by its heading, so that the choice still holds for a corrected file whose columns have moved. */
export function nameOf({ heading, letter }: FileColumn, { columns }: Layout): string {
  return heading && columns.filter((each) => each.heading === heading).length === 1 ? heading : letter;
}

/** Takes effect when it is left, since each change sends the whole file. */
export function SettledInput({
  value = '',
  onSettle,
  ...rest
}: Omit<ComponentProps<typeof TextInput>, 'value'> & {
  value?: string;
  onSettle: (value?: string) => void;
}): ReactNode {
  return (
    <TextInput
      key={value}
      defaultValue={value}
      onBlur={({ target }) => target.value.trim() !== value && onSettle(target.value.trim() || undefined)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      {...rest}
    />
  );
}

function describeType({ type, decimal, dateOrder }: FileColumn): string {
  const spelling = CHOICES.decimal![decimal ?? ''] ?? CHOICES.dateOrder![dateOrder ?? ''];
  return [type, spelling?.split(':')[0]!.toLowerCase()].filter(Boolean).join(', ');
}

export function Columns({ layout, reading, onChange }: ReadingProps & { layout: Layout }): ReactNode {
  function fieldChoice(column: FileColumn): ReactNode {
    const name = nameOf(column, layout);
    const { mapping = {} } = reading;
    // Without a schema, a column fills the field of its own name.
    const fields =
      layout.fields.length > 0 ? layout.fields : [{ name: column.field ?? name, required: false }];
    const options = fields.map((each): [string, string] => [
      each.name,
      `${each.name}${each.required ? ' (required)' : ''}`,
    ]);
    return (
      <SelectInput
        label={`Field for ${column.heading || `column ${column.letter}`}`}
        hideLabel
        options={[['', 'No field'], ...options]}
        value={Object.hasOwn(mapping, name) ? mapping[name] : (column.field ?? '')}
        onChange={({ target: { value } }) => {
          // A field has one column, so the one that had it gives it up.
          const others = Object.entries(mapping).filter(([, field]) => field === '' || field !== value);
          onChange({ mapping: { ...Object.fromEntries(others), [name]: value } });
        }}
      />
    );
  }
  return (
    <Table
      label="Columns"
      items={layout.columns}
      keyOf={({ letter }) => letter}
      columns={[
        {
          title: 'Column',
          cell: (column) => (
            <>
              <div>
                <span className="hint">{column.letter}</span> {column.heading}
              </div>
              {column.type && <div className="hint">Read as {describeType(column)}</div>}
            </>
          ),
        },
        { title: 'Goes into', style: 'half', cell: fieldChoice },
      ]}
    />
  );
}

interface FileOptionsProps extends ReadingProps {
  layout: Layout | null;
  /** The option that the file cannot be read without. */
  wanted?: string | null;
}

export function FileOptions({ layout, wanted, reading, onChange }: FileOptionsProps): ReactNode {
  const select = (option: 'decimal' | 'dateOrder' | 'separator', label: string): ReactNode => (
    <SelectInput
      label={label}
      options={{ '': 'As the file shows', ...CHOICES[option] }}
      value={reading[option] ?? ''}
      onChange={({ target }) => onChange({ [option]: target.value || undefined })}
    />
  );
  const isText = layout?.format !== 'xlsx';
  return (
    <Disclosure
      summary="How the file is read"
      open={['headerRow', 'encoding', 'separator'].includes(wanted ?? '') || undefined}
    >
      <div className="pair">
        <SettledInput
          label="Row of the headings"
          type="number"
          min={1}
          placeholder={layout?.headerRow ? String(layout.headerRow) : undefined}
          value={reading.headerRow}
          onSettle={(headerRow) => onChange({ headerRow })}
        />
        {select('decimal', 'Numbers')}
        {select('dateOrder', 'Dates')}
        {isText && select('separator', 'Separator')}
        {isText && (
          <SettledInput
            label="Encoding"
            placeholder={layout?.encoding ?? 'Such as windows-1252'}
            value={reading.encoding}
            onSettle={(encoding) => onChange({ encoding })}
          />
        )}
      </div>
    </Disclosure>
  );
}
