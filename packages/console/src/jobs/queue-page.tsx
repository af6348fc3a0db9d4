import type { Queue } from '@karma-rpa/api';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi, useLive } from '../api/hooks.ts';
import { withQuery, type Filters } from '../links.ts';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { formatCount, plural } from '../ui/format.ts';
import { Page } from '../ui/page.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { useWorkspace } from '../workspace.ts';
import { HeldJobs } from './held.tsx';
import { Rests, useRests } from './rests.tsx';
import { describeTarget } from './wording.ts';

type QueueLine = Queue['items'][number];

function jobsOf({ clientId, pool, capability }: QueueLine): Filters {
  return { clientId: clientId ?? undefined, pool: pool ?? undefined, capability };
}

const COLUMNS: Column<QueueLine>[] = [
  {
    title: 'Job',
    style: 'lead quarter',
    cell: (line) => (
      <>
        <Link to={withQuery('/jobs', { ...jobsOf(line), status: 'queued' })}>{line.capability}</Link>
        <div className="hint">{describeTarget(line)}</div>
      </>
    ),
  },
  {
    title: 'Why it waits',
    style: 'lead',
    cell: ({ waitingFor, queued }) => (
      <span className="hint">
        {waitingFor && queued > 1 && 'The first job: '}
        {waitingFor?.message}
      </span>
    ),
  },
  { title: 'Queued', style: 'tight right', cell: ({ queued }) => plural(queued, 'job') },
];

function CancelAll({ line, onDone }: { line: QueueLine; onDone: (count: number) => void }): ReactNode {
  const api = useApi();
  return (
    <FormDialog
      trigger={<QuietButton size="1">Cancel all</QuietButton>}
      title={`Cancel ${plural(line.queued, 'queued job')}?`}
      description={`Every queued ${line.capability} for ${describeTarget(line)} ends and is not started, whoever sent it. Jobs that a machine already has go on.`}
      submitLabel="Cancel all"
      closeLabel="Keep them"
      danger
      onSubmit={async () => onDone((await api('POST /queue/cancel', { body: jobsOf(line) })).cancelled)}
    />
  );
}

export function QueuePage(): ReactNode {
  const { canRun } = useWorkspace();
  const query = useLive('GET /queue', {});
  const rests = useRests();
  const [cancelled, setCancelled] = useState<number>();
  const actions: Column<QueueLine> = {
    title: 'Actions',
    style: 'tight right',
    cell: (line) => <CancelAll line={line} onDone={setCancelled} />,
  };
  return (
    <Page
      title="Queue"
      hint="Jobs that wait for a machine. They start by priority, and then in the order in which they came."
    >
      {cancelled !== undefined && <Notice tone="good">Cancelled {plural(cancelled, 'queued job')}.</Notice>}
      <HeldJobs />
      <Rests query={rests} />
      <Loaded query={query}>
        {({ queued, maxQueued, items }) =>
          queued === 0 ? (
            <Empty title="No job is queued">
              A job that is sent with a queue time waits here while its machines are busy, offline, paused,
              resting or outside their opening hours.
            </Empty>
          ) : (
            <>
              <Table
                label="Queue"
                columns={[...COLUMNS, ...(canRun ? [actions] : [])]}
                keyOf={(line) => JSON.stringify(jobsOf(line))}
                items={items}
              />
              <p className="hint">
                {plural(queued, 'job')} in all. The queue holds {formatCount(maxQueued)}, beside the rows of
                batches.
                {items.reduce((sum, line) => sum + line.queued, 0) < queued &&
                  ' Only the longest lines are listed.'}
              </p>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
