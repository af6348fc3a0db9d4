import type { BatchPreview, Query } from '@karma-rpa/api';
import { BATCH_LIMITS } from '@karma-rpa/protocol/batches';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { newIdempotencyKey } from '../api/client.ts';
import { useApi, useLive } from '../api/hooks.ts';
import type { Filters } from '../links.ts';
import { QuietButton } from '../ui/button.tsx';
import { SelectInput } from '../ui/fields.tsx';
import { useFilters } from '../ui/filters.tsx';
import { Page, Section } from '../ui/page.tsx';
import { Empty, Notice } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';
import { FileChoice } from './file-choice.tsx';
import { Obstacle, Rows } from './preview.tsx';
import {
  Columns,
  FileOptions,
  nameOf,
  SettledInput,
  type Layout,
  type Reading,
  type ReadingProps,
} from './reading.tsx';
import { Start } from './start.tsx';
import { TargetFields } from './target.tsx';

/** In the address, a reference column that was taken away, as against one that was not chosen yet. */
const NO_REFERENCE = ' ';

interface IdentityProps {
  layout: Layout | null;
  query: Query<'POST /batches'>;
  onChange: (changes: Filters) => void;
}

/** What tells a row from those that have run. */
function Identity({ layout, query: { reference, period }, onChange }: IdentityProps): ReactNode {
  const names = new Set([
    ...(layout?.columns.map((column) => nameOf(column, layout)) ?? []),
    ...(reference ? [reference] : []),
  ]);
  return (
    <div className="pair">
      <SelectInput
        label="Reference column"
        hint="Such as the invoice’s number. The search finds a row by it, and a corrected row is known by it."
        options={[[NO_REFERENCE, 'None'], ...[...names].map((name): [string, string] => [name, name])]}
        value={reference ?? NO_REFERENCE}
        onChange={({ target }) => onChange({ reference: target.value })}
      />
      <SettledInput
        label="Period"
        hint="Only for rows that recur, such as rent: under a new label like 2027-03 they run again."
        maxLength={BATCH_LIMITS.periodLength}
        value={period}
        onSettle={(value) => onChange({ period: value })}
      />
    </div>
  );
}

function Sheets({ layout, reading, onChange }: ReadingProps & { layout: Layout }): ReactNode {
  if (layout.sheets.length < 2) return null;
  return (
    <SelectInput
      label="Sheet"
      options={layout.sheets.map((name): [string, string] => [name, name])}
      value={reading.sheet ?? layout.sheet ?? ''}
      onChange={({ target }) => onChange({ sheet: target.value, mapping: undefined, headerRow: undefined })}
    />
  );
}

interface Chosen {
  file: File;
  /** Tells a corrected file from its earlier self. */
  key: string;
}

function Check({ chosen: { file, key }, capability }: { chosen: Chosen; capability: string }): ReactNode {
  const api = useApi();
  const [{ pool, clientId, period, reference: given }, setFilters] = useFilters();
  const [reading, setReading] = useState<Reading>({});
  // Rows are known by their reference, so a batch starts out with the column that the last one had.
  const last = useLive('GET /batches', { query: { capability, limit: 1 }, until: () => true });
  const reference = (given ?? last.data?.items[0]?.referenceColumn)?.trim() || undefined;

  const { mapping, ...options } = reading;
  const query = {
    ...{ pool, clientId, capability, period, reference, ...options },
    mapping: mapping && JSON.stringify(mapping),
  } as Query<'POST /batches'>;
  const checked = useQuery<BatchPreview>({
    queryKey: ['batch preview', key, query],
    queryFn: ({ signal }) => api('POST /batches/preview', { file, query, signal }),
    enabled: last.isFetched,
    // Each asking sends the whole file.
    staleTime: 'static',
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
  const { data: preview, error } = checked;
  const isCurrent = checked.isSuccess && !checked.isPlaceholderData;
  const controls = { reading, onChange: (changes: Reading) => setReading({ ...reading, ...changes }) };
  const layout = preview?.layout ?? null;

  // A corrected file keeps its columns. What was said of the last one's values may not hold for it.
  const [readKey, setReadKey] = useState(key);
  if (readKey !== key) {
    setReadKey(key);
    setReading({ mapping, sheet: reading.sheet });
  }

  return (
    <>
      <Section
        title="Columns"
        hint="Each goes into the field of its name, unless you choose another."
        actions={
          Object.values(reading).some(Boolean) && (
            <QuietButton onClick={() => setReading({})}>Undo my choices</QuietButton>
          )
        }
      >
        {!preview && !error && <Notice tone="busy" title="Checking every row" />}
        {error && (
          <Notice tone="bad" title="The file could not be checked">
            <p>{error.message}</p>
            <QuietButton onClick={() => void checked.refetch()}>Try again</QuietButton>
          </Notice>
        )}
        <div className="stack checked" aria-busy={checked.isFetching}>
          {preview && <Obstacle preview={preview} {...controls} />}
          {layout && <Sheets layout={layout} {...controls} />}
          {layout && <Columns layout={layout} {...controls} />}
          {Boolean(preview?.notes.length) && <p className="hint">{preview!.notes.join(' ')}</p>}
          {(preview ?? error) && <Identity layout={layout} query={query} onChange={setFilters} />}
          {(preview ?? error) && (
            <FileOptions layout={layout} wanted={preview?.obstacle?.option} {...controls} />
          )}
        </div>
      </Section>
      {preview?.counts && preview.obstacle?.option !== 'mapping' && (
        <div className="stack checked" aria-busy={checked.isFetching}>
          <Rows preview={preview} counts={preview.counts} {...controls} />
        </div>
      )}
      <Start file={file} query={query} preview={isCurrent ? preview : undefined} />
    </>
  );
}

export function NewBatchPage(): ReactNode {
  const { canRun } = useWorkspace();
  const [filters, setFilters] = useFilters();
  const { pool, clientId, capability } = filters;
  const [chosen, setChosen] = useState<Chosen>();
  return (
    <Page
      title="New batch"
      hint="Each row becomes a job. You see what was read before anything runs."
      back={{ to: '/batches', label: 'Batches' }}
    >
      {canRun ? (
        <div className="stack new-batch">
          <Section title="File">
            <TargetFields target={filters} onChange={(to) => setFilters({ ...to })} />
            <FileChoice
              file={chosen?.file}
              onChoose={(file) => setChosen(file && { file, key: newIdempotencyKey() })}
            />
          </Section>
          {chosen && capability && (pool ?? clientId) ? (
            <Check key={capability} chosen={chosen} capability={capability} />
          ) : (
            chosen && (
              <Notice tone="plain">Choose where it runs and a capability, and the file is checked.</Notice>
            )
          )}
        </div>
      ) : (
        <Empty title="You cannot run batches here">
          That needs write permission. Ask an admin of this workspace.
        </Empty>
      )}
    </Page>
  );
}
