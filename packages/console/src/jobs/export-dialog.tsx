import type { Query } from '@karma-rpa/api';
import { DownloadIcon } from '@radix-ui/react-icons';
import { Button } from '@radix-ui/themes';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { download } from '../api/client.ts';
import { QuietButton } from '../ui/button.tsx';
import { CloseButton, useOpenDialog } from '../ui/dialog.tsx';
import { SelectInput } from '../ui/fields.tsx';
import { saveAs } from '../ui/save.ts';
import { Notice } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';

type Filters = Query<'GET /job-export'>;

const CHOICES = { xlsx: 'Excel workbook', ',': 'CSV with commas', ';': 'CSV with semicolons' };

function ExportForm({ filters }: { filters: Filters }): ReactNode {
  const workspaceId = useWorkspace().id;
  const [choice, setChoice] = useState<keyof typeof CHOICES>('xlsx');
  const transfer = useRef<AbortController>(undefined);
  useEffect(() => () => transfer.current?.abort(), []);
  const saving = useMutation({
    async mutationFn() {
      const file = choice === 'xlsx' ? { format: choice } : ({ format: 'csv', separator: choice } as const);
      const { signal } = (transfer.current = new AbortController());
      const name = `jobs-${new Date().toISOString().slice(0, 10)}.${file.format}`;
      saveAs(
        name,
        await download(workspaceId, 'GET /job-export', { query: { ...filters, ...file }, signal }),
      );
      return name;
    },
  });
  return (
    <>
      <SelectInput
        label="Format"
        options={CHOICES}
        value={choice}
        onChange={(event) => setChoice(event.target.value as typeof choice)}
      />
      {saving.isPending && <p className="hint">A long list takes a while. Closing this stops it.</p>}
      {saving.data && <Notice tone="good">{saving.data} is in your downloads.</Notice>}
      {saving.error && (
        <Notice tone="bad" title="Nothing was saved">
          {saving.error.message}
        </Notice>
      )}
      <div className="row end">
        <CloseButton>Close</CloseButton>
        <Button loading={saving.isPending} onClick={() => saving.mutate()}>
          Download
        </Button>
      </div>
    </>
  );
}

export function ExportJobs({ filters }: { filters: Filters }): ReactNode {
  const openDialog = useOpenDialog();
  const dialog = {
    title: 'Export these jobs',
    description:
      'The file has the jobs on all pages of this list, with their outcomes and times. It has no inputs or outputs.',
    children: <ExportForm filters={filters} />,
  };
  return (
    <QuietButton aria-haspopup="dialog" onClick={() => openDialog(dialog)}>
      <DownloadIcon aria-hidden /> Export
    </QuietButton>
  );
}
