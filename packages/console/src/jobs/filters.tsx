import type { Query } from '@karma-rpa/api';
import { Cross2Icon } from '@radix-ui/react-icons';
import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import type { Filters } from '../links.ts';
import { SelectInput } from '../ui/fields.tsx';
import { SearchInput, useFilters } from '../ui/filters.tsx';
import { usePoolOptions } from '../ui/pool-options.ts';
import { TimeFilter } from '../ui/time-filter.tsx';
import { readInstant } from '../ui/time-range.ts';
import { REASONS, STATUSES } from './wording.ts';

const labels = (table: Record<string, { label: string }>): Record<string, string> =>
  Object.fromEntries(Object.entries(table).map(([value, { label }]) => [value, label]));

/** The server checks what an address says. */
export function toApiFilters(filters: Filters): Query<'GET /jobs'> {
  const { clientId, pool, reason, status } = filters;
  const capability = filters.capability?.trim() || undefined;
  const [since, until] = [filters.since, filters.until].map(readInstant);
  const state = status === 'holdsSlot' ? { holdsSlot: true } : { status };
  return { ...state, clientId, pool, reason, capability, since, until } as Query<'GET /jobs'>;
}

export function JobFilters(): ReactNode {
  const [filters, setFilters] = useFilters();
  const { clientId, pool = '', capability, status = '', reason = '' } = filters;
  const client = useLive('GET /clients/{id}', {
    params: { id: clientId! },
    enabled: clientId !== undefined,
    everyMs: SLOW_POLL_MS,
    until: () => true,
  });
  const pools = usePoolOptions(pool);
  return (
    <div className="row filters" role="search">
      <SearchInput
        label="Capability"
        value={capability}
        onSearch={(value) => setFilters({ capability: value })}
      />
      <SelectInput
        label="Status"
        hideLabel
        options={{ '': 'Any status', ...labels(STATUSES), holdsSlot: 'Holds a slot' }}
        value={status}
        onChange={(event) => setFilters({ status: event.target.value })}
      />
      <SelectInput
        label="Reason"
        hideLabel
        options={{ '': 'Any reason', ...labels(REASONS) }}
        value={reason}
        onChange={(event) => setFilters({ reason: event.target.value })}
      />
      {pools.length > 0 && (
        <SelectInput
          label="Pool"
          hideLabel
          options={[['', 'Any pool'], ...pools]}
          value={pool}
          onChange={(event) => setFilters({ pool: event.target.value })}
        />
      )}
      <TimeFilter
        label="From"
        edge="start"
        value={readInstant(filters.since)}
        onSet={(since) => setFilters({ since })}
      />
      <TimeFilter
        label="To"
        edge="end"
        value={readInstant(filters.until)}
        onSet={(until) => setFilters({ until })}
      />
      {clientId && (
        <Button
          variant="soft"
          title="Show the jobs of all clients"
          onClick={() => setFilters({ clientId: '' })}
        >
          <span className="clip">Client: {client.data?.name ?? clientId}</span> <Cross2Icon aria-hidden />
        </Button>
      )}
      {Object.keys(filters).length > 0 && <Link to="/jobs">Clear filters</Link>}
    </div>
  );
}
