import type { Job } from '@karma-rpa/api';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import { Facts } from '../ui/facts.tsx';
import { JsonView } from '../ui/json-view.tsx';
import { Notice } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';
import { describeEnd, isHeld, isInDoubt, REASONS, wasAnswered } from './wording.ts';

/** Follows a job until it has a result, so that an output of 4 MiB is not fetched again and again. */
export function useJob(id: string | undefined): UseQueryResult<Job> {
  return useLive('GET /jobs/{id}', {
    params: { id: id! },
    enabled: id !== undefined,
    until: (job) => wasAnswered(job) || job.lateResult !== null,
  });
}

function Output({
  label,
  outcome: { output, cost },
}: {
  label: string;
  outcome: Pick<Job, 'output' | 'cost'>;
}): ReactNode {
  return (
    <>
      {output !== null && <JsonView label={label} json={output.text} />}
      {cost && <Facts facts={[['Cost', `${cost.total} in total, ${cost.billed} billed`]]} />}
    </>
  );
}

function OutcomeNotice({ job }: { job: Job }): ReactNode {
  const { status, success, reason, error, mayHaveRun, lateResult } = job;
  if (success)
    return (
      <Notice tone="good" title="The job succeeded">
        {job.output === null && 'It returned no output.'}
      </Notice>
    );
  if (isHeld(job)) {
    return (
      <Notice tone="warn" title="The job is held after a restore of the database">
        It was queued when the backup was taken, and may have run since. Look in the target system. If it ran,
        cancel it. If not, an admin can release it.
      </Notice>
    );
  }
  if (status === 'queued') {
    return (
      <Notice tone="busy" title="The job is in the queue">
        {job.waitingFor && <p>{job.waitingFor.message}</p>}
        It starts once a machine can take it, or gives up at <Moment at={job.queueDeadline!} />.
      </Notice>
    );
  }
  if (!reason) {
    const title =
      status === 'running' ? 'The machine is running the job' : 'Waiting for the machine to accept the job';
    return (
      <Notice tone="busy" title={title}>
        {job.cancelRequestedAt &&
          'A cancel was requested. The job goes on until the machine stops it or finishes it.'}
      </Notice>
    );
  }
  let advice = 'It ran, at least in part. Check the target system before you run it again.';
  if (isInDoubt(job)) advice = 'It may have run. Check the target system before you run it again.';
  if (lateResult) advice = 'It did run: its result came later.';
  if (!mayHaveRun) advice = 'It did not run, so it is safe to run again.';
  if (reason === 'cancelled' && !lateResult) {
    const stopped = job.offeredAt
      ? 'The machine may have done part of the work. Check the target system.'
      : 'It may have run before the database was restored. Check the target system.';
    return (
      <Notice tone={mayHaveRun ? 'warn' : 'plain'} title={REASONS.cancelled.label}>
        {mayHaveRun ? stopped : 'It did not run.'}
      </Notice>
    );
  }
  // Where the machine gave no words, the API's error only says what the title and the advice do.
  const machineSpoke = wasAnswered(job) || reason === 'rejected';
  return (
    <>
      <Notice tone={machineSpoke || !mayHaveRun ? 'bad' : 'warn'} title={describeEnd(job)}>
        {advice}
      </Notice>
      <Facts
        facts={[
          ['Error', (machineSpoke || reason === 'invalid_input' || reason === 'queue_timeout') && error],
          ['Reason', <code>{reason}</code>],
        ]}
      />
    </>
  );
}

export function Result({ job }: { job: Job }): ReactNode {
  const late = job.lateResult;
  return (
    <>
      <OutcomeNotice job={job} />
      <Output label="Output" outcome={job} />
      {late && (
        <>
          <Notice
            tone={late.success ? 'good' : 'bad'}
            title={`Late result: it ${late.success ? 'succeeded' : 'failed'}`}
          >
            This came after the job had ended, so its caller may not know.
          </Notice>
          {late.error && <Facts facts={[['Error', late.error]]} />}
          <Output label="Late output" outcome={late} />
        </>
      )}
    </>
  );
}
