import type { Batch } from '@karma-rpa/api';
import { progressOf } from '@karma-rpa/protocol/batches';
import type { ReactNode } from 'react';
import { formatCount, formatRate, plural } from '../ui/format.ts';
import { Status } from '../ui/states.tsx';
import { describeTimeLeft, OUTCOMES, statusOf } from './wording.ts';

const IN_BAR = ['succeeded', 'failed', 'needs_look', 'cancelled', 'running'] as const;

export function BatchStatus({ batch }: { batch: Batch }): ReactNode {
  const { tone, label } = statusOf(batch);
  return <Status tone={tone}>{label}</Status>;
}

export function BatchProgress({ batch }: { batch: Batch }): ReactNode {
  const { ended, total } = progressOf(batch.counts);
  if (total === 0) return <span className="hint">No row was left to run</span>;
  const words = `${formatCount(ended)} of ${plural(total, 'row')}`;
  return (
    <div className="job-progress">
      <span>{words}</span>
      <span className="hint">{describeTimeLeft(batch) ?? formatRate(ended / total)}</span>
      <span
        className="bar outcomes"
        role="progressbar"
        aria-label="Rows that have ended"
        aria-valuenow={ended}
        aria-valuemax={total}
        aria-valuetext={words}
      >
        {IN_BAR.map((outcome) => {
          const { tone, count } = OUTCOMES[outcome];
          const share = batch.counts[count] / total;
          return share > 0 && <span key={outcome} className={tone} style={{ width: `${share * 100}%` }} />;
        })}
      </span>
    </div>
  );
}
