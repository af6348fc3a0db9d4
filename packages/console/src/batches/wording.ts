import type { Batch } from '@karma-rpa/api';
import type { RowOutcome } from '@karma-rpa/protocol/batches';
import { formatDuration } from '../ui/format.ts';
import type { Tone } from '../ui/states.tsx';

interface Worded {
  label: string;
  tone: Tone;
}

/** In the order in which they are shown, each with the name of its count. */
export const OUTCOMES: Record<RowOutcome, Worded & { count: keyof Batch['counts'] }> = {
  succeeded: { label: 'Succeeded', tone: 'good', count: 'succeeded' },
  failed: { label: 'Failed', tone: 'bad', count: 'failed' },
  needs_look: { label: 'Needs a look', tone: 'warn', count: 'needsLook' },
  cancelled: { label: 'Cancelled', tone: 'plain', count: 'cancelled' },
  running: { label: 'Running', tone: 'busy', count: 'running' },
  queued: { label: 'Queued', tone: 'plain', count: 'queued' },
  skipped: { label: 'Sent before', tone: 'plain', count: 'skipped' },
  invalid: { label: 'Bad row', tone: 'bad', count: 'invalid' },
};

export function statusOf({ status, counts, waitingFor }: Batch): Worded {
  switch (status) {
    case 'running':
      return { label: counts.running === 0 && waitingFor ? 'Waiting' : 'Running', tone: 'busy' };
    case 'paused':
      return { label: 'Paused', tone: 'warn' };
    case 'cancelling':
      return { label: 'Cancelling', tone: 'warn' };
    case 'cancelled':
      return { label: 'Cancelled', tone: 'plain' };
    case 'finished':
      return counts.failed + counts.needsLook > 0
        ? { label: 'Finished with failures', tone: 'bad' }
        : { label: 'Finished', tone: 'good' };
  }
}

/** An estimate, so no finer than a minute. */
export function describeTimeLeft({ secondsLeft }: Batch): string | undefined {
  if (secondsLeft === null) return undefined;
  if (secondsLeft < 60) return 'Under a minute left';
  return `About ${formatDuration(Math.round(secondsLeft / 60) * 60_000)} left`;
}

export const titleOf = ({ name, capability }: Batch): string => name ?? capability;
