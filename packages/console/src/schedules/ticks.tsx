import { TICK_WORDS } from '@karma-rpa/protocol/schedules';
import type { ReactNode } from 'react';
import { usePages } from '../api/hooks.ts';
import { JobLink } from '../jobs/job-link.tsx';
import { STATUSES } from '../jobs/wording.ts';
import { Empty, Status } from '../ui/states.tsx';
import { PagedTable, type Column } from '../ui/table.tsx';
import { ZonedTime } from './next-runs.tsx';
import type { Schedule, Tick } from './wording.ts';

const madeJob = ({ outcome }: Tick): boolean => outcome === 'started' || outcome === 'manual';

/** How its job stands, or why it made none. */
export function TickState({ tick }: { tick: Tick }): ReactNode {
  const [word] = TICK_WORDS[tick.outcome].split(':');
  const { tone, label } =
    madeJob(tick) && tick.jobStatus
      ? STATUSES[tick.jobStatus]
      : ({ tone: madeJob(tick) ? 'plain' : 'warn', label: word } as const);
  return <Status tone={tone}>{label}</Status>;
}

export function Ticks({ schedule: { id, timeZone } }: { schedule: Schedule }): ReactNode {
  const pages = usePages('GET /schedules/{id}/ticks', { params: { id } });
  const columns: Column<Tick>[] = [
    {
      title: 'Tick',
      style: 'lead',
      cell: ({ dueAt, lastDueAt, outcome }) => (
        <>
          {lastDueAt && 'All from '}
          <ZonedTime at={dueAt} timeZone={timeZone} />
          {lastDueAt && (
            <>
              {' to '}
              <ZonedTime at={lastDueAt} timeZone={timeZone} />
            </>
          )}
          {outcome !== 'started' && (
            <div className="hint">
              {TICK_WORDS[outcome]}.
              {outcome === 'restored' && ' A job may have run, so check before you run it.'}
            </div>
          )}
        </>
      ),
    },
    { title: 'Outcome', style: 'tight', cell: (tick) => <TickState tick={tick} /> },
    {
      title: 'Job',
      style: 'tight',
      cell: (tick) =>
        tick.jobStatus && (
          <JobLink id={tick.jobId!} from="Schedule">
            {madeJob(tick) ? 'Open job' : 'Earlier job'}
          </JobLink>
        ),
    },
  ];
  return (
    <PagedTable
      label="Ticks"
      pages={pages}
      columns={columns}
      empty={
        <Empty title="It has not ticked yet">Each tick shows here, with its job or why it made none.</Empty>
      }
    />
  );
}
