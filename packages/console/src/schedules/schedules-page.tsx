import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useLive } from '../api/hooks.ts';
import { Page } from '../ui/page.tsx';
import { Empty, Loaded, Tag } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { useWorkspace } from '../workspace.ts';
import { ZonedTime } from './next-runs.tsx';
import { TickState } from './ticks.tsx';
import { describePlace, type Schedule } from './wording.ts';

const COLUMNS: Column<Schedule>[] = [
  {
    title: 'Schedule',
    style: 'lead',
    cell: (schedule) => (
      <>
        <div className="row">
          <Link to={`/schedules/${schedule.id}`}>{schedule.name}</Link>
          {schedule.problem && <Tag tone="bad">Cannot run</Tag>}
        </div>
        <div className="hint">
          {schedule.capability} on {describePlace(schedule)}
        </div>
      </>
    ),
  },
  {
    title: 'When',
    style: 'wide',
    cell: ({ description, timeZone }) => (
      <>
        {description}
        <div className="hint">{timeZone}</div>
      </>
    ),
  },
  {
    title: 'Next run',
    style: 'tight',
    cell: ({ nextRuns: [next], timeZone }) =>
      next ? <ZonedTime at={next} timeZone={timeZone} /> : <Tag tone="plain">Paused</Tag>,
  },
  { title: 'Last tick', style: 'tight', cell: ({ lastTick }) => lastTick && <TickState tick={lastTick} /> },
];

export function SchedulesPage(): ReactNode {
  const { canRun } = useWorkspace();
  const query = useLive('GET /schedules', {});
  const create = canRun && (
    <Button asChild>
      <Link to="/schedules/new">New schedule</Link>
    </Button>
  );
  return (
    <Page title="Schedules" hint="Jobs that start at set times." actions={create}>
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? (
            <Table label="Schedules" columns={COLUMNS} items={items} />
          ) : (
            <Empty title="No schedules">
              A schedule runs a capability every hour, day, week or month, or by cron.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
