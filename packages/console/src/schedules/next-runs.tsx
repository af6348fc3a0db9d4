import { formatInZone } from '@karma-rpa/protocol/schedules';
import type { ReactNode } from 'react';
import { formatMoment } from '../ui/format.ts';

/** On the schedule's clocks, which need not be the reader's. */
export function ZonedTime({ at, timeZone }: { at: string; timeZone: string }): ReactNode {
  return (
    <time dateTime={at} title={`${formatMoment(at)} where you are`}>
      {formatInZone(at, timeZone)}
    </time>
  );
}

export function NextRuns({ runs, timeZone }: { runs: string[]; timeZone: string }): ReactNode {
  return (
    <div role="list" aria-label="Next runs">
      {runs.map((at) => (
        <div role="listitem" key={at}>
          <ZonedTime at={at} timeZone={timeZone} />
        </div>
      ))}
    </div>
  );
}
