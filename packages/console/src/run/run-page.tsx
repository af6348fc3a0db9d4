import type { Capability } from '@karma-rpa/api';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { isRefusal } from '../api/client.ts';
import { useLive } from '../api/hooks.ts';
import { Presence } from '../clients/presence.tsx';
import { Unavailability } from '../clients/status-notice.tsx';
import { CancelJob } from '../jobs/cancel.tsx';
import { JobFiles } from '../jobs/files.tsx';
import { optionsOf } from '../jobs/job-options.tsx';
import { JobProgress } from '../jobs/progress.tsx';
import { Result, useJob } from '../jobs/result.tsx';
import { useFilters } from '../ui/filters.tsx';
import { Page, Section } from '../ui/page.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';
import type { RunRequest } from './attempt.ts';
import { RunForm } from './run-form.tsx';
import { UnsettledRun } from './unsettled.tsx';
import { isAwaited, useRun } from './use-run.ts';

/** Holds the form back until it can show what the job was given. A job that is gone leaves it empty. */
function RunRequestOf({
  jobId,
  children,
}: {
  jobId: string;
  children: (request?: RunRequest) => ReactNode;
}): ReactNode {
  const job = useJob(jobId);
  const details = useLive('GET /jobs/{id}/details', { params: { id: jobId }, until: () => true });
  if (job.data && details.data) {
    return children({
      input: details.data.input?.text ?? 'null',
      options: optionsOf(job.data, details.data),
    });
  }
  if (isRefusal(job.error) || isRefusal(details.error)) return children();
  return (
    <Section title="Input">
      {job.data ? <Loaded query={details}>{() => null}</Loaded> : <Loaded query={job}>{() => null}</Loaded>}
    </Section>
  );
}

function Runner({
  clientId,
  pools,
  name,
  capability,
}: {
  clientId: string;
  pools: string[];
  name: string;
  capability?: Capability;
}): ReactNode {
  const run = useRun(clientId, name);
  const { unsettled, jobId } = run;
  const [first] = useState({ jobId, attempt: unsettled?.attempt });
  const job = useJob(jobId);
  const isOpen = jobId !== undefined && !job.data?.endedAt && !isRefusal(job.error);
  const form = (initial?: RunRequest): ReactNode => (
    <RunForm
      initial={initial}
      schema={capability?.inputSchema?.text ?? null}
      pools={pools}
      locked={isOpen || isAwaited(unsettled)}
      submitLabel={job.data || unsettled?.state === 'abandoned' ? 'Run as a new job' : 'Run'}
      onRun={run.start}
    />
  );
  return (
    <>
      {!capability && (
        <Notice tone="warn">The client does not publish this capability, so a run will be refused.</Notice>
      )}
      {capability?.approved === false && (
        <Notice tone="warn">
          This capability is {capability.changedFrom ? 'no longer approved, since it has changed' : 'blocked'}
          . An admin can approve it on the client’s page.
        </Notice>
      )}
      <div className="pair runner">
        {first.jobId ? <RunRequestOf jobId={first.jobId}>{form}</RunRequestOf> : form(first.attempt)}
        <Section
          title="Result"
          actions={
            jobId && (
              <>
                {job.data && <CancelJob job={job.data} />}
                <Link to={`/jobs/${jobId}`}>Open job</Link>
              </>
            )
          }
        >
          {!jobId && !unsettled && <Empty title="No result yet">This runs for real, on the machine.</Empty>}
          {jobId && <Loaded query={job}>{(known) => <Result job={known} />}</Loaded>}
          <UnsettledRun run={run} capability={name} />
        </Section>
      </div>
      {job.data && <JobProgress key={`progress ${jobId}`} job={job.data} />}
      {job.data && <JobFiles key={`files ${jobId}`} job={job.data} />}
    </>
  );
}

export function RunPage({ clientId }: { clientId: string }): ReactNode {
  const { canRun } = useWorkspace();
  const [{ capability: name = '' }] = useFilters();
  const query = useLive('GET /clients/{id}', { params: { id: clientId } });
  const client = query.data;
  const capability = client?.capabilities.find((each) => each.name === name);
  return (
    <Page
      title={`Run ${name}`}
      hint={capability?.description}
      back={{ to: `/clients/${encodeURIComponent(clientId)}`, label: client?.name ?? 'Client' }}
      status={client && <Presence client={client} />}
    >
      {client && <Unavailability client={client} />}
      {canRun ? (
        <Loaded query={query}>
          {({ id, labels }) => (
            <Runner key={name} clientId={id} pools={labels} name={name} capability={capability} />
          )}
        </Loaded>
      ) : (
        <Empty title="You cannot run jobs here">
          That needs write permission. Ask an admin of this workspace.
        </Empty>
      )}
    </Page>
  );
}
