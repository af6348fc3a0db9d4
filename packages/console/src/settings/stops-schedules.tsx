import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import { plural } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';

/** Tells, before a key or a member goes, which schedules run as them. */
export function StopsSchedules({ ownerId }: { ownerId: string }): ReactNode {
  const all = useLive('GET /schedules', {}).data?.items ?? [];
  const names = all.filter(({ owner, paused }) => owner.id === ownerId && !paused).map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Notice tone="warn" title={`This stops ${plural(names.length, 'schedule')}`}>
      {names.join(', ')}. To take one over, pause and resume it.
    </Notice>
  );
}
