import type { Query } from '@karma-rpa/api';
import { LIMITS } from '@karma-rpa/protocol/limits';
import { DEFAULT_PERIOD, PERIODS, type Period } from '@karma-rpa/protocol/periods';
import { localTimeZone } from '@karma-rpa/protocol/time-zones';
import type { ReactNode } from 'react';
import { serverNow } from '../api/client.ts';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import type { Filters } from '../links.ts';
import { SelectInput } from '../ui/fields.tsx';
import { useFilters } from '../ui/filters.tsx';
import { usePoolOptions } from '../ui/pool-options.ts';
import { TimeFilter } from '../ui/time-filter.tsx';
import { readInstant } from '../ui/time-range.ts';
import type { Figures } from './figures.ts';

const PERIOD_LABELS: Record<Period, string> = {
  last_night: 'Last night',
  today: 'Today',
  '24h': '24 hours',
  '7d': '7 days',
  '30d': '30 days',
};

/** An address that names no period that we know shows the usual one. */
export function toFigureQuery({ period, since, until, capability, pool }: Filters): Query<'GET /figures'> {
  const time = readInstant(since)
    ? { since: readInstant(since), until: readInstant(until) }
    : { period: PERIODS.find((each) => each === period) ?? DEFAULT_PERIOD };
  return { ...time, timeZone: localTimeZone(), capability, pool };
}

export function FigureFilters({ figures }: { figures: Figures | undefined }): ReactNode {
  const [filters, setFilters] = useFilters();
  const { period, since, until, capability = '', pool = '' } = toFigureQuery(filters);
  const published = useLive('GET /capability-names', {
    query: { limit: LIMITS.pageSize },
    everyMs: SLOW_POLL_MS,
  });
  // One that ran in the period may no longer be published.
  const capabilities = new Set([
    ...(published.data?.items.map(({ name }) => name) ?? []),
    ...(figures?.capabilities.map((each) => each.capability) ?? []),
    ...(capability ? [capability] : []),
  ]);
  const pools = usePoolOptions(pool);
  const chooseDates = (): void =>
    setFilters({
      period: '',
      since: figures?.since ?? new Date(serverNow() - 86_400_000).toISOString(),
      until: figures?.until,
    });
  return (
    <div className="row filters" role="search">
      <div className="segments periods" role="group" aria-label="Period">
        {PERIODS.map((each) => (
          <button
            key={each}
            aria-pressed={each === period}
            onClick={() => setFilters({ period: each, since: '', until: '' })}
          >
            {PERIOD_LABELS[each]}
          </button>
        ))}
        <button aria-pressed={!period} onClick={() => period && chooseDates()}>
          Other
        </button>
      </div>
      <SelectInput
        label="Capability"
        hideLabel
        options={[['', 'Any capability'], ...[...capabilities].map((name): [string, string] => [name, name])]}
        value={capability}
        onChange={({ target }) => setFilters({ capability: target.value })}
      />
      {pools.length > 0 && (
        <SelectInput
          label="Pool"
          hideLabel
          options={[['', 'Any pool'], ...pools]}
          value={pool}
          onChange={({ target }) => setFilters({ pool: target.value })}
        />
      )}
      {!period && (
        <>
          <TimeFilter
            label="From"
            edge="start"
            value={since}
            onSet={(at) => at && setFilters({ since: at })}
          />
          <TimeFilter label="To" edge="end" value={until} onSet={(at) => setFilters({ until: at })} />
        </>
      )}
    </div>
  );
}
