import type { Query } from '@karma-rpa/api';
import { DownloadIcon } from '@radix-ui/react-icons';
import type { ReactNode } from 'react';
import { download } from '../api/client.ts';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { SelectInput } from '../ui/fields.tsx';
import { saveAs } from '../ui/save.ts';
import { useWorkspace } from '../workspace.ts';

export function ExportJobs({ filters }: { filters: Query<'GET /job-export'> }): ReactNode {
  const workspaceId = useWorkspace().id;
  return (
    <FormDialog
      trigger={
        <QuietButton>
          <DownloadIcon aria-hidden /> Export
        </QuietButton>
      }
      title="Export these jobs"
      description="The file has the jobs on all pages of this list, with their outcomes and times. It has no inputs or outputs."
      submitLabel="Download"
      onSubmit={async (values) => {
        const choice = values.format as 'xlsx' | ',' | ';';
        const file = choice === 'xlsx' ? { format: choice } : ({ format: 'csv', separator: choice } as const);
        const content = await download(workspaceId, 'GET /job-export', { query: { ...filters, ...file } });
        saveAs(`jobs-${new Date().toISOString().slice(0, 10)}.${file.format}`, content);
      }}
    >
      <SelectInput
        label="Format"
        name="format"
        options={{ xlsx: 'Excel workbook', ',': 'CSV with commas', ';': 'CSV with semicolons' }}
      />
    </FormDialog>
  );
}
