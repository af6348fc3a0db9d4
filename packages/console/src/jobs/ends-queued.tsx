import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import { withQuery, type Query } from '../links.ts';
import type { Queue } from '../api/types.ts';
import { plural } from '../ui/format.ts';
import { hasFailed, Notice } from '../ui/states.tsx';

/** Tells, before an act, how many queued jobs it ends. `of` takes the filters of GET /queue. */
export function EndsQueued({ of }: { of: Query }): ReactNode {
  const query = useLive<Queue>(withQuery('/queue', of));
  if (hasFailed(query)) {
    return (
      <Notice tone="warn" title="The queued jobs could not be counted">
        If there are any, this ends them.
      </Notice>
    );
  }
  // A count from an earlier opening may be far off.
  if (!query.data || !query.isFetchedAfterMount)
    return <Notice tone="busy" title="Counting the queued jobs" />;
  const { queued } = query.data;
  if (queued === 0) return <Notice tone="plain" title="This ends no queued job" />;
  return <Notice tone="warn" title={`This ends ${plural(queued, 'queued job')}`} />;
}
