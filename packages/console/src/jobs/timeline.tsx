import type { Job, JobDetails } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { formatDuration } from '../ui/format.ts';
import type { Tone } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';
import { describeCaller, STATUSES } from './wording.ts';

function describe(
  { event, by }: JobDetails['timeline'][number],
  job: Job,
  { cancelledBy }: JobDetails,
): { label: string; tone: Tone } {
  const byCanceller = cancelledBy ? ` by ${describeCaller(cancelledBy)}` : '';
  switch (event) {
    case 'created':
      return { label: 'Created', tone: 'plain' };
    case 'offered':
      return { label: 'Offered to the machine', tone: 'plain' };
    case 'cancel_requested':
      return { label: `Cancel requested${byCanceller}`, tone: 'warn' };
    case 'accepted':
      return { label: 'Accepted by the machine', tone: 'plain' };
    case 'ended':
      return job.status === 'cancelled'
        ? { label: `Cancelled${byCanceller}`, tone: 'warn' }
        : STATUSES[job.status];
    case 'late_result':
      return { label: 'A late result came', tone: job.lateResult?.success ? 'good' : 'bad' };
    case 'slot_released':
      return { label: `Slot released by ${by}`, tone: 'busy' };
    case 'checked':
      return { label: `Checked by ${by}`, tone: 'busy' };
  }
}

export function Timeline({ job, details }: { job: Job; details: JobDetails }): ReactNode {
  return (
    <ol className="timeline">
      {details.timeline.map((event, index) => {
        const { label, tone } = describe(event, job, details);
        return (
          <li key={index} className={tone}>
            <b>{label}</b>
            {event.note && <p>{event.note}</p>}
            <p className="hint">
              <Moment at={event.at} />
              {index > 0 && ` · +${formatDuration(Date.parse(event.at) - Date.parse(job.createdAt))}`}
            </p>
          </li>
        );
      })}
    </ol>
  );
}
