import type { Data, OpeningHours } from '@karma-rpa/api';
import { describePeriod } from '@karma-rpa/protocol/opening-hours';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import { plural } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Remove } from '../ui/remove.tsx';
import { Empty, Loaded, Status, Tag } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { Moment } from '../ui/time.tsx';
import { useWorkspace } from '../workspace.ts';
import { HoursDialog, type HoursOwner } from './hours-dialog.tsx';

const useHours = (): UseQueryResult<Data<'GET /hours'>> => useLive('GET /hours', { everyMs: SLOW_POLL_MS });

const belongTo =
  (owner: HoursOwner) =>
  ({ pool, resourceId }: OpeningHours): boolean =>
    pool === owner.pool && resourceId === owner.resourceId;

/** It waits for the present hours, which a form that started blank would replace. */
export function HoursButton(owner: HoursOwner): ReactNode {
  const items = useHours().data?.items;
  return items && <HoursDialog owner={owner} hours={items.find(belongTo(owner))} />;
}

export function ClosedTag(owner: HoursOwner): ReactNode {
  return useHours().data?.items.find(belongTo(owner))?.closedUntil && <Tag tone="warn">Closed</Tag>;
}

const COLUMNS: Column<OpeningHours>[] = [
  {
    title: 'For',
    style: 'lead quarter',
    cell: ({ pool, name }) => (
      <>
        {name}
        <div className="hint">{pool === null ? 'Shared resource' : 'Pool'}</div>
      </>
    ),
  },
  {
    title: 'Open',
    style: 'lead',
    cell: ({ periods, timeZone, holidays }) => (
      <>
        {periods.map(describePeriod).join('; ')}
        <div className="hint" title={holidays.join(', ')}>
          {timeZone}
          {holidays.length > 0 && `, ${plural(holidays.length, 'holiday')}`}
        </div>
      </>
    ),
  },
  {
    title: 'Now',
    style: 'tight',
    cell: ({ closedUntil }) =>
      closedUntil ? (
        <>
          <Status tone="warn">Closed</Status>
          <div className="hint">
            until <Moment at={closedUntil} />
          </div>
        </>
      ) : (
        <Status tone="good">Open</Status>
      ),
  },
];

const ACTIONS: Column<OpeningHours> = {
  title: 'Actions',
  style: 'tight',
  cell: (hours) => (
    <div className="row unwrapped">
      <HoursDialog owner={hours} hours={hours} verb="Edit" />
      <Remove
        verb="Remove"
        name={`the hours of ${hours.name}`}
        remove={(api) =>
          hours.pool === null
            ? api('DELETE /resources/{id}/hours', { params: { id: hours.resourceId! } })
            : api('DELETE /pools/{label}/hours', { params: { label: hours.pool } })
        }
        consequence="It is then open at all times, so its queued jobs may start at once."
      />
    </div>
  ),
};

export function Hours(): ReactNode {
  const { isAdmin } = useWorkspace();
  return (
    <Section title="Opening hours" hint="Outside them, queued jobs wait.">
      <Loaded query={useHours()}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="Everything is open at all times">
              {isAdmin ? 'Choose “Hours” beside' : 'An admin can give hours to'} a pool or a shared resource.
            </Empty>
          ) : (
            <Table
              label="Opening hours"
              columns={isAdmin ? [...COLUMNS, ACTIONS] : COLUMNS}
              keyOf={({ pool, resourceId }) => resourceId ?? `pool ${pool}`}
              items={items}
            />
          )
        }
      </Loaded>
    </Section>
  );
}
