import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useApi, useLive } from '../api/hooks.ts';
import { describeCaller } from '../jobs/wording.ts';
import { poolMembersLink, withQuery } from '../links.ts';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Facts } from '../ui/facts.tsx';
import { formatDuration } from '../ui/format.ts';
import { JsonView } from '../ui/json-view.tsx';
import { Page, Section } from '../ui/page.tsx';
import { Loaded, Notice, Tag } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';
import { NextRuns } from './next-runs.tsx';
import { Ticks } from './ticks.tsx';
import { describePlace, OVERLAPS, type Schedule } from './wording.ts';

function Actions({ schedule }: { schedule: Schedule }): ReactNode {
  const { id, name, paused, capability } = schedule;
  const [api, params] = [useApi(), { id }];
  const [, navigate] = useLocation();
  const verb = paused ? 'Resume' : 'Pause';
  return (
    <>
      <FormDialog
        trigger={<QuietButton>Run now</QuietButton>}
        title={`Run ${name} now?`}
        description={`This queues one job of ${capability} on ${describePlace(schedule)}, also if an earlier one is open. The next runs stay as they are.`}
        submitLabel="Run now"
        onSubmit={async (_values, idempotencyKey) =>
          void (await api('POST /schedules/{id}/run', { params, body: { idempotencyKey } }))
        }
      />
      <FormDialog
        trigger={<QuietButton>{verb}</QuietButton>}
        title={`${verb} ${name}?`}
        description={
          paused
            ? 'It goes on from now, and does not make up for the pause. Its jobs will run as yours.'
            : 'It makes no job until it is resumed. Its open jobs go on.'
        }
        submitLabel={verb}
        onSubmit={async () =>
          void (await api('PATCH /schedules/{id}', { params, body: { paused: !paused } }))
        }
      />
      <FormDialog
        trigger={<QuietButton>Delete</QuietButton>}
        title={`Delete ${name}?`}
        description="It makes no more jobs, and its ticks are forgotten. Its jobs stay, and those that are open go on."
        submitLabel="Delete"
        danger
        onSubmit={async () => {
          await api('DELETE /schedules/{id}', { params });
          navigate('/schedules');
        }}
      />
      <Button asChild>
        <Link to={`/schedules/${id}/edit`}>Edit</Link>
      </Button>
    </>
  );
}

function ScheduleBody({ schedule }: { schedule: Schedule }): ReactNode {
  const { id, problem, paused, timeZone, clientId, pool, callbackUrl, maxWaitSeconds } = schedule;
  return (
    <>
      {problem && (
        <Notice tone="warn" title="Its jobs cannot run as things stand">
          {problem}
        </Notice>
      )}
      <div className="columns">
        <div className="stack">
          <Section title="Next runs" hint={paused && 'None while it is paused.'}>
            {!paused && <NextRuns runs={schedule.nextRuns} timeZone={timeZone} />}
          </Section>
          <Section
            title="Ticks"
            actions={<Link to={withQuery('/jobs', { scheduleId: id })}>All its jobs</Link>}
          >
            <Ticks schedule={schedule} />
          </Section>
        </div>
        <div className="stack">
          <Section title="Details">
            <Facts
              facts={[
                ['Capability', schedule.capability],
                ['Client', clientId && <Link to={`/clients/${clientId}`}>{describePlace(schedule)}</Link>],
                ['Pool', pool && <Link to={poolMembersLink(pool)}>{pool}</Link>],
                ['Runs as', describeCaller(schedule.owner)],
                ['Cron', <code>{schedule.cron}</code>],
                ['Queue time', formatDuration(schedule.queueSeconds * 1000)],
                ['On overlap', OVERLAPS[schedule.overlap]],
                ['Reference', schedule.reference],
                ['Priority', schedule.priority || null],
                ['Max attempts', schedule.maxAttempts],
                ['Max Wait', maxWaitSeconds && `${maxWaitSeconds} s`],
                ['Callback URL', callbackUrl && <code className="id">{callbackUrl}</code>],
                ['Schedule id', <code className="id">{id}</code>],
              ]}
            />
          </Section>
          <Section title="Input">
            <JsonView label="Input" json={schedule.input?.text ?? 'null'} />
          </Section>
        </div>
      </div>
    </>
  );
}

export function SchedulePage({ id }: { id: string }): ReactNode {
  const { canRun } = useWorkspace();
  const query = useLive('GET /schedules/{id}', { params: { id } });
  const known = query.data;
  return (
    <Page
      title={known?.name ?? 'Schedule'}
      hint={known && `${known.description}, ${known.timeZone}`}
      back={{ to: '/schedules', label: 'Schedules' }}
      status={known?.paused && <Tag tone="plain">Paused</Tag>}
      actions={known && canRun && <Actions schedule={known} />}
    >
      <Loaded query={query}>{(schedule) => <ScheduleBody schedule={schedule} />}</Loaded>
    </Page>
  );
}
