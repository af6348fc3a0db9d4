import type { Tally } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { withQuery, type Filters } from '../links.ts';
import { formatCount } from '../ui/format.ts';

const STATES = [
  ['awaiting', 'warn'],
  ['blocked', 'bad'],
  ['approved', 'good'],
] as const;

/** Each count leads to its clients, which `filter` narrows down. */
export function TallyTags({ tally, filter }: { tally: Tally; filter: Filters }): ReactNode {
  if (tally.clients === 0) return <span className="hint">Not published</span>;
  return STATES.filter(([state]) => tally[state] > 0).map(([state, tone]) => (
    <Link
      key={state}
      className={`tag label ${tone}`}
      to={withQuery('/clients', { ...filter, decision: state })}
    >
      {formatCount(tally[state])}&nbsp;{state}
    </Link>
  ));
}
