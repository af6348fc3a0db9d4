// The way from a list to a job, and back to that list as it was left.
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useHistoryState, useSearch } from 'wouter/use-browser-location';

interface WayBack {
  to: string;
  label: string;
  /** It holds the list's page. */
  state?: unknown;
}

/** `from` names the page that the link is on. */
export function JobLink({
  id,
  from,
  children,
}: {
  id: string;
  from: string;
  children: ReactNode;
}): ReactNode {
  const back: WayBack = { to: useLocation()[0] + useSearch(), label: from, state: useHistoryState() };
  return (
    <Link to={`/jobs/${id}`} state={{ back }}>
      {children}
    </Link>
  );
}

/** It rests in the history entry, so it survives a reload. */
export function useWayBack(): WayBack {
  return useHistoryState<{ back?: WayBack } | null>()?.back ?? { to: '/jobs', label: 'Jobs' };
}
