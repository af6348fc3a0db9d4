import type { Batch } from '@karma-rpa/api';
import { PlusIcon } from '@radix-ui/react-icons';
import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePages } from '../api/hooks.ts';
import { describeTarget } from '../jobs/wording.ts';
import { formatCount } from '../ui/format.ts';
import { Page } from '../ui/page.tsx';
import { Empty, Tag } from '../ui/states.tsx';
import { PagedTable, type Column } from '../ui/table.tsx';
import { Dated } from '../ui/time.tsx';
import { useWorkspace } from '../workspace.ts';
import { BatchProgress, BatchStatus } from './progress.tsx';
import { titleOf } from './wording.ts';

function Remarks({ batch: { counts, status, waitingFor } }: { batch: Batch }): ReactNode {
  return (
    <div className="row close">
      {status === 'running' && counts.running === 0 && waitingFor && (
        <span className="hint clamp">{waitingFor.message}</span>
      )}
      {counts.failed > 0 && <Tag tone="bad">{formatCount(counts.failed)} failed</Tag>}
      {counts.needsLook > 0 && <Tag tone="warn">{formatCount(counts.needsLook)} to look at</Tag>}
      {counts.invalid > 0 && <Tag tone="plain">{formatCount(counts.invalid)} bad</Tag>}
      {counts.skipped > 0 && <Tag tone="plain">{formatCount(counts.skipped)} sent before</Tag>}
    </div>
  );
}

const COLUMNS: Column<Batch>[] = [
  {
    title: 'Batch',
    style: 'lead',
    cell: (batch) => (
      <>
        <Link to={`/batches/${batch.id}`}>{titleOf(batch)}</Link>
        <div className="hint">
          {[batch.name && batch.capability, describeTarget(batch), batch.period].filter(Boolean).join(' · ')}
        </div>
      </>
    ),
  },
  { title: 'Progress', style: 'lead third', cell: (batch) => <BatchProgress batch={batch} /> },
  {
    title: 'Status',
    style: 'quarter',
    cell: (batch) => (
      <>
        <BatchStatus batch={batch} />
        <Remarks batch={batch} />
      </>
    ),
  },
  { title: 'Created', style: 'tight right', cell: ({ createdAt }) => <Dated at={createdAt} /> },
];

export function BatchesPage(): ReactNode {
  const { canRun } = useWorkspace();
  const pages = usePages('GET /batches', {});
  return (
    <Page
      title="Batches"
      actions={
        canRun && (
          <Button asChild>
            <Link to="/batches/new">
              <PlusIcon aria-hidden /> New batch
            </Link>
          </Button>
        )
      }
    >
      <PagedTable
        label="Batches"
        pages={pages}
        columns={COLUMNS}
        empty={
          <Empty title="No batches yet">
            A batch makes a job of each row of a spreadsheet, and gives the spreadsheet back with the results.
          </Empty>
        }
      />
    </Page>
  );
}
