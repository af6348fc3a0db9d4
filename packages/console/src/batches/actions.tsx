import type { Batch } from '@karma-rpa/api';
import { DownloadIcon, PauseIcon, PlayIcon, ReloadIcon } from '@radix-ui/react-icons';
import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { Change } from '../api/change.ts';
import { download } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { ignoreSecondClick } from '../ui/change-state.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { CheckInput, SelectInput } from '../ui/fields.tsx';
import { plural } from '../ui/format.ts';
import { saveAs } from '../ui/save.ts';
import { useWorkspace } from '../workspace.ts';
import { titleOf } from './wording.ts';

export function ExportBatch({ batch }: { batch: Batch }): ReactNode {
  const workspace = useWorkspace();
  const { id, endedAt } = batch;
  const Trigger = endedAt ? Button : QuietButton;
  return (
    <FormDialog
      trigger={
        <Trigger>
          <DownloadIcon aria-hidden /> Export
        </Trigger>
      }
      title="Export the results"
      description={`The file’s own columns, with each row’s outcome, reason and output.${
        endedAt ? '' : ' The batch has not ended, so some rows have no result yet.'
      }`}
      submitLabel="Download"
      onSubmit={async (values) => {
        const query = { format: values.format as 'csv' | 'xlsx', only: values.only as 'failed' | undefined };
        const content = await download(workspace.id, 'GET /batches/{id}/export', { params: { id }, query });
        const name = titleOf(batch).replace(/\.(?:xlsx|csv|tsv|txt|jsonl|ndjson)$/i, '');
        saveAs(`${name}-${query.only ?? 'results'}.${query.format}`, content);
      }}
    >
      <SelectInput
        label="Format"
        name="format"
        hint="To correct rows in Excel, take the workbook: from a CSV file Excel drops the zeros of 0042."
        options={{ xlsx: 'Excel workbook (.xlsx)', csv: 'CSV' }}
      />
      <CheckInput
        label="Only what did not succeed"
        hint="You can correct that file and send it as it is."
        name="only"
        value="failed"
      />
    </FormDialog>
  );
}

export function PauseBatch({
  batch,
  change,
}: {
  batch: Batch;
  change: Change<'pause' | 'resume'>;
}): ReactNode {
  if (batch.status !== 'running' && batch.status !== 'paused') return null;
  const isPaused = batch.status === 'paused';
  return (
    <QuietButton
      aria-busy={change.isPending}
      onClickCapture={ignoreSecondClick}
      onClick={() => change.isPending || change.mutate(isPaused ? 'resume' : 'pause')}
    >
      {isPaused ? <PlayIcon aria-hidden /> : <PauseIcon aria-hidden />} {isPaused ? 'Resume' : 'Pause'}
    </QuietButton>
  );
}

export function CancelBatch({ batch: { id, status, counts } }: { batch: Batch }): ReactNode {
  const api = useApi();
  if (status !== 'running' && status !== 'paused') return null;
  return (
    <FormDialog
      trigger={<QuietButton>Cancel batch</QuietButton>}
      title="Cancel this batch?"
      description={`That ends ${plural(counts.queued, 'queued row')}. Rows that a machine has go on to their end, and nothing is undone. A retry can run the cancelled rows later.`}
      submitLabel="Cancel batch"
      closeLabel="Keep it"
      danger
      onSubmit={async () => void (await api('POST /batches/{id}/cancel', { params: { id } }))}
    />
  );
}

export function RetryBatch({ batch: { id, status, counts } }: { batch: Batch }): ReactNode {
  const api = useApi();
  if (counts.retryable === 0 || status === 'cancelling') return null;
  const label = `Retry ${plural(counts.retryable, 'row')}`;
  const left = counts.failed + counts.cancelled + counts.needsLook - counts.retryable;
  return (
    <FormDialog
      trigger={
        <QuietButton>
          <ReloadIcon aria-hidden /> {label}
        </QuietButton>
      }
      title={`${label}?`}
      description={`Only rows that are known to have changed nothing run again, with the same input.${
        left > 0 ? ` That leaves out ${plural(left, 'row')} with wrong data or an uncertain outcome.` : ''
      }`}
      submitLabel={label}
      onSubmit={async () => void (await api('POST /batches/{id}/retry', { params: { id } }))}
    />
  );
}
