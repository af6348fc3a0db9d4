import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../links.ts';
import { formatCount, formatDuration, formatRate } from '../ui/format.ts';
import { Status, type Tone } from '../ui/states.tsx';
import { formatCost, hasCost, jobsLink, type Figures, type View } from './figures.ts';

interface TileProps {
  label: string;
  tone?: Tone;
  to: string;
  value: string;
  children: ReactNode;
}

function Tile({ label, tone, to, value, children }: TileProps): ReactNode {
  return (
    <li>
      <Link to={to}>
        {tone ? <Status tone={tone}>{label}</Status> : <span>{label}</span>} <b>{value}</b>{' '}
        <span>{children}</span>
      </Link>
    </li>
  );
}

function describeQueue({ queued, planned, longestWaitSeconds }: Figures['queue']): string {
  if (queued === 0) return 'Nothing waits';
  if (planned === queued) return 'All wait as planned';
  const oldest = `Oldest: ${formatDuration(Math.max(1, longestWaitSeconds) * 1000)}`;
  return planned > 0 ? `${oldest}. ${formatCount(planned)} as planned` : oldest;
}

export function Totals({ view }: { view: View }): ReactNode {
  const { totals, queue } = view.figures;
  const { jobs, succeeded, failed, timedOut, runs, busyMs, cost } = totals;
  const shareOf = (count: number): string =>
    count > 0 && count < jobs / 100 ? 'Under 1%' : formatRate(count / jobs);
  const outcome = (status: string, count: number): Omit<TileProps, 'label'> => ({
    to: jobsLink(view, { status }),
    value: formatCount(count),
    children: jobs > 0 && shareOf(count),
  });
  return (
    <ul className="tiles" aria-label="Totals">
      <Tile label="Jobs ended" to={jobsLink(view)} value={formatCount(jobs)}>
        {runs > 0 && `${formatDuration(busyMs / runs)} a run`}
      </Tile>
      <Tile label="Succeeded" tone="good" {...outcome('succeeded', succeeded)} />
      <Tile label="Failed" tone="bad" {...outcome('failed', failed)} />
      <Tile label="Timed out" tone="warn" {...outcome('timed_out', timedOut)} />
      <Tile label="Cost" to={jobsLink(view)} value={hasCost(totals) ? formatCost(cost.total) : '–'}>
        {hasCost(totals) ? `${formatCost(cost.billed)} billed` : 'None reported'}
      </Tile>
      <Tile
        label="Queued now"
        tone="busy"
        to={withQuery('/jobs', { ...view.filters, status: 'queued' })}
        value={formatCount(queue.queued)}
      >
        {describeQueue(queue)}
      </Tile>
    </ul>
  );
}
