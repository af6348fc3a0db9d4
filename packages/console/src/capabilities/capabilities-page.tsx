import type { CapabilitySummary } from '@karma-rpa/api';
import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePages } from '../api/hooks.ts';
import { capabilityLink } from '../clients/links.ts';
import { QuietButton } from '../ui/button.tsx';
import { SelectInput } from '../ui/fields.tsx';
import { SearchInput, useFilters } from '../ui/filters.tsx';
import { plural } from '../ui/format.ts';
import { Page } from '../ui/page.tsx';
import { usePoolOptions } from '../ui/pool-options.ts';
import { Empty, Tag } from '../ui/states.tsx';
import { PagedTable, type Column } from '../ui/table.tsx';
import { TallyTags } from './tally.tsx';

const SHOW = { '': 'All', awaiting: 'Awaiting a decision', unpublished: 'Decided, not published' };

function Decisions({ approvingPools, blockingPools, unpublishedApprovals }: CapabilitySummary): ReactNode {
  const said = [
    blockingPools.length > 0 && `Blocked for ${blockingPools.join(', ')}.`,
    approvingPools.length > 0 && `Approved for ${approvingPools.join(', ')}.`,
    unpublishedApprovals > 0 && `Decided for ${plural(unpublishedApprovals, 'client')} without it.`,
  ].filter(Boolean);
  return said.length > 0 && <div className="hint clamp">{said.join(' ')}</div>;
}

const columnsFor = (label?: string): Column<CapabilitySummary>[] => [
  {
    title: 'Capability',
    style: 'lead',
    cell: ({ name, description, versionCount }) => (
      <>
        <div className="row">
          <Link to={capabilityLink(name)}>{name}</Link>
          {versionCount > 1 && <Tag tone="plain">{plural(versionCount, 'version')}</Tag>}
        </div>
        <div className="hint clamp">{description}</div>
      </>
    ),
  },
  {
    title: 'Offered by',
    style: 'quarter wide',
    cell: ({ tally, pools }) => (
      <>
        {plural(tally.clients, 'client')}
        <div className="hint clamp">{pools.join(', ')}</div>
      </>
    ),
  },
  {
    title: 'Approval',
    cell: (capability) => (
      <>
        <div className="row">
          <TallyTags tally={capability.tally} filter={{ capability: capability.name, label }} />
        </div>
        <Decisions {...capability} />
      </>
    ),
  },
  {
    title: 'Actions',
    style: 'tight right',
    cell: ({ name, tally }) =>
      tally.awaiting > 0 && (
        <Button asChild size="1" variant="soft">
          <Link to={capabilityLink(name)} aria-label={`Review ${name}`}>
            Review
          </Link>
        </Button>
      ),
  },
];

export function CapabilitiesPage(): ReactNode {
  const [{ search, pool, show }, setFilters] = useFilters();
  const only = {
    awaiting: show === 'awaiting' || undefined,
    unpublished: show === 'unpublished' || undefined,
  };
  const pages = usePages('GET /capabilities', { query: { search: search?.trim(), pool, ...only } });
  const pools = usePoolOptions(pool);
  const showAll = (
    <QuietButton onClick={() => setFilters({ search: '', pool: '', show: '' })}>
      Show all capabilities
    </QuietButton>
  );
  const empty =
    search || pool || show ? (
      <Empty
        title={only.awaiting && !search ? 'Nothing awaits a decision' : 'No capability matches'}
        action={showAll}
      >
        Try other words or filters.
      </Empty>
    ) : (
      <Empty title="No capabilities yet">A machine publishes what it can do each time it connects.</Empty>
    );
  return (
    <Page title="Capabilities" hint="What your machines offer, and where it may run.">
      <div className="row filters">
        <SearchInput
          label="Search by name"
          value={search}
          onSearch={(value) => setFilters({ search: value })}
        />
        {pools.length > 0 && (
          <SelectInput
            label="Pool"
            value={pool ?? ''}
            options={[['', 'Any'], ...pools]}
            onChange={({ target }) => setFilters({ pool: target.value })}
          />
        )}
        <SelectInput
          label="Show"
          value={show ?? ''}
          options={SHOW}
          onChange={({ target }) => setFilters({ show: target.value })}
        />
      </div>
      <PagedTable
        label="Capabilities"
        pages={pages}
        columns={columnsFor(pool)}
        keyOf={({ name }) => name}
        empty={empty}
      />
    </Page>
  );
}
