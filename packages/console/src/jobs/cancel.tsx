import type { Job } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { CloseButton, FormDialog, type FollowUp } from '../ui/dialog.tsx';

const CANNOT: FollowUp = {
  title: 'This client cannot cancel',
  description:
    'Its program has no way to stop a job, so the job goes on and its result will show here. To stop it, end it on the machine.',
  children: (
    <div className="row end">
      <CloseButton>Close</CloseButton>
    </div>
  ),
};

/** A job that has timed out can still be at work, and holds its slot for as long. */
export function CancelJob({ job, size }: { job: Job; size?: '1' }): ReactNode {
  const api = useApi();
  if (job.endedAt && !job.holdsSlot) return null;
  return (
    <FormDialog
      trigger={<QuietButton size={size}>Cancel job</QuietButton>}
      title="Cancel this job?"
      description={
        job.status === 'queued'
          ? 'It leaves the queue and is not started. If a machine takes it first, that machine is asked to stop.'
          : 'The machine is asked to stop. Nothing is undone, so the work may be left half done.'
      }
      submitLabel="Cancel job"
      closeLabel="Keep it"
      danger
      onSubmit={async () => {
        const { cancellation } = await api('POST /jobs/{id}/cancel', { params: { id: job.jobId } });
        return cancellation === 'unsupported' ? CANNOT : undefined;
      }}
    />
  );
}
