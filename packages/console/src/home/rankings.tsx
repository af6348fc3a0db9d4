// The home page's tables: errors, machines, capabilities and pools.
import type { EndReason } from '@karma-rpa/protocol/lifecycle';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { REASONS } from '../jobs/wording.ts';
import { withQuery, type Filters } from '../links.ts';
import { QuietButton } from '../ui/button.tsx';
import { useFilters } from '../ui/filters.tsx';
import { formatCount, formatDuration, formatRate, plural } from '../ui/format.ts';
import { Bar } from '../ui/gauge.tsx';
import { Section } from '../ui/page.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { formatCost, hasCost, jobsLink, type Figures, type Sums, type View } from './figures.ts';

const FIRST_ROWS = 5;

interface RankingProps<Item> {
  title: string;
  hint?: string;
  items: Item[];
  columns: Column<Item>[];
  keyOf: (item: Item) => string;
  empty?: string;
}

function Ranking<Item>({ title, hint, items, empty, ...table }: RankingProps<Item>): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const toggle = items.length > FIRST_ROWS && (
    <QuietButton size="1" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? 'Show fewer' : `Show ${items.length - FIRST_ROWS} more`}
    </QuietButton>
  );
  return (
    <Section title={title} hint={hint} actions={toggle}>
      {items.length > 0 ? (
        <Table label={title} items={showsAll ? items : items.slice(0, FIRST_ROWS)} {...table} />
      ) : (
        <p className="hint">{empty}</p>
      )}
    </Section>
  );
}

function Count({ count, to }: { count: number; to?: string }): ReactNode {
  if (count === 0) return <span className="hint">0</span>;
  return to ? <Link to={to}>{formatCount(count)}</Link> : formatCount(count);
}

type CommonError = Figures['errors'][number];

export function TopErrors({ view }: { view: View }): ReactNode {
  const { errors } = view.figures;
  if (errors.length === 0) return null;
  const linkOf = ({ capability, reason, pattern }: CommonError): string =>
    jobsLink(view, { capability, reason, errorPattern: pattern ?? undefined });
  return (
    <Ranking
      title="Top errors"
      hint="# stands for any id or number."
      items={errors}
      keyOf={({ capability, reason, pattern }) => JSON.stringify([capability, reason, pattern])}
      columns={[
        {
          title: 'Error',
          cell: (error) => (
            <>
              <Link to={linkOf(error)} title={error.example}>
                {error.summary}
              </Link>
              <div className="hint">
                <span>{error.capability}</span> · {REASONS[error.reason as EndReason].label}
              </div>
            </>
          ),
        },
        {
          title: 'Jobs',
          style: 'tight right',
          cell: ({ jobs }) => (
            <span className="rate">
              {formatCount(jobs)} <Bar share={jobs / errors[0]!.jobs} tone="bad" />
            </span>
          ),
        },
      ]}
    />
  );
}

type RankedClient = Figures['busiest'][number];

function FailedJobs({ view, client }: { view: View; client: RankedClient }): ReactNode {
  const { clientId, failed, timedOut } = client;
  return (
    <div className="row hint">
      {failed > 0 && (
        <Link to={jobsLink(view, { clientId, status: 'failed' })}>{plural(failed, 'job')} failed</Link>
      )}
      {timedOut > 0 && (
        <Link to={jobsLink(view, { clientId, status: 'timed_out' })}>
          {plural(timedOut, 'job')} timed out
        </Link>
      )}
      {failed + timedOut === 0 && 'Each went back to the queue'}
    </div>
  );
}

export function Machines({ view }: { view: View }): ReactNode {
  const { busiest, failing } = view.figures;
  if (busiest.length === 0) return null;
  const keyOf = ({ clientId }: RankedClient): string => clientId;
  const name: Column<RankedClient> = {
    title: 'Client',
    cell: ({ clientId, clientName }) => <Link to={`/clients/${clientId}`}>{clientName ?? clientId}</Link>,
  };
  const runs: Column<RankedClient> = {
    title: 'Runs',
    style: 'tight right',
    cell: ({ clientId, runs }) => <Count count={runs} to={jobsLink(view, { clientId })} />,
  };
  return (
    <div className="pair">
      <Ranking
        title="Busiest machines"
        hint="Each attempt of a job is a run."
        items={busiest}
        keyOf={keyOf}
        columns={[
          name,
          runs,
          { title: 'Busy for', style: 'tight right', cell: ({ busyMs }) => formatDuration(busyMs) },
        ]}
      />
      <Ranking
        title="Failing machines"
        hint="A business failure is not a failed run."
        items={failing}
        keyOf={keyOf}
        empty="No run failed."
        columns={[
          {
            title: 'Client',
            cell: (client) => (
              <>
                {name.cell(client)}
                <FailedJobs view={view} client={client} />
              </>
            ),
          },
          { title: 'Failed runs', style: 'tight right', cell: ({ failedRuns }) => formatCount(failedRuns) },
          {
            title: 'Share',
            style: 'tight right',
            cell: ({ failedRuns, runs }) =>
              failedRuns < runs / 100 ? '< 1%' : formatRate(failedRuns / runs),
          },
        ]}
      />
    </div>
  );
}

interface Group extends Sums {
  /** Null for the jobs of no pool, which no filter selects. */
  name: string | null;
}

function Breakdown({
  view,
  by,
  title,
  groups,
}: {
  view: View;
  by: 'capability' | 'pool';
  title: string;
  groups: Group[];
}): ReactNode {
  const [address] = useFilters();
  const count = (heading: string, field: 'jobs' | 'failed' | 'timedOut', more?: Filters): Column<Group> => ({
    title: heading,
    style: field === 'timedOut' ? 'tight right wide' : 'tight right',
    cell: (group) => (
      <Count
        count={group[field]}
        to={group.name === null ? undefined : jobsLink(view, { [by]: group.name, ...more })}
      />
    ),
  });
  const columns: Column<Group>[] = [
    {
      title,
      cell: ({ name }) =>
        name === null ? (
          <span className="hint">Sent to a client</span>
        ) : (
          <Link to={withQuery('/', { ...address, [by]: name })} title="Show only its figures">
            {name}
          </Link>
        ),
    },
    count('Jobs', 'jobs'),
    {
      title: 'Succeeded',
      style: 'tight right wide',
      cell: ({ jobs, succeeded }) =>
        jobs > 0 && (
          <span className="rate">
            <Bar share={succeeded / jobs} tone="good" />
            <span>{formatRate(succeeded / jobs)}</span>
          </span>
        ),
    },
    count('Failed', 'failed', { status: 'failed' }),
    count('Timed out', 'timedOut', { status: 'timed_out' }),
    {
      title: 'Average run',
      style: 'tight right wide',
      cell: ({ runs, busyMs }) => runs > 0 && formatDuration(busyMs / runs),
    },
  ];
  if (groups.some(hasCost))
    columns.push({ title: 'Cost', style: 'tight right', cell: ({ cost }) => formatCost(cost.total) });
  return <Ranking title={`By ${by}`} items={groups} keyOf={({ name }) => name ?? ''} columns={columns} />;
}

export function Breakdowns({ view }: { view: View }): ReactNode {
  const capabilities = view.figures.capabilities.map((each) => ({ ...each, name: each.capability }));
  const pools = view.figures.pools.map((each) => ({ ...each, name: each.pool }));
  return (
    <>
      {capabilities.length > 0 && (
        <Breakdown view={view} by="capability" title="Capability" groups={capabilities} />
      )}
      {pools.some(({ name }) => name !== null) && (
        <Breakdown view={view} by="pool" title="Pool" groups={pools} />
      )}
    </>
  );
}
