import { RawJson } from '@karma-rpa/protocol/exact-json';
import { LIMITS } from '@karma-rpa/protocol/limits';
import { localTimeZone } from '@karma-rpa/protocol/time-zones';
import { useRef, useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useIsShown } from '../api/change.ts';
import { newIdempotencyKey } from '../api/client.ts';
import { changedFields, saveEdits } from '../api/edits.ts';
import { useApi, useLive } from '../api/hooks.ts';
import { TargetFields, type Target } from '../batches/target.tsx';
import { TextInput } from '../ui/fields.tsx';
import { Form, type Values } from '../ui/form.tsx';
import { Page, Section } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';
import { InputSection, type ReadInput } from './input-section.tsx';
import { OptionFields, readOptions } from './option-fields.tsx';
import { cronOf, TimingFields, timingOf } from './timing-fields.tsx';
import type { Schedule } from './wording.ts';

function ScheduleForm({ schedule }: { schedule?: Schedule }): ReactNode {
  const [api, isShown, { canRun }] = [useApi(), useIsShown(), useWorkspace()];
  const [, navigate] = useLocation();
  // What the form first showed, which an edit is held against.
  const [saved] = useState(schedule);
  const [idempotencyKey] = useState(newIdempotencyKey);
  const [timing, setTiming] = useState(() =>
    timingOf(saved?.cron ?? '0 8 * * *', saved?.timeZone ?? localTimeZone()),
  );
  const [target, setTarget] = useState<Target>({
    clientId: saved?.clientId ?? undefined,
    pool: saved?.pool ?? undefined,
    capability: saved?.capability,
  });
  const readInput = useRef<ReadInput>(null);
  const { clientId, pool, capability } = target;
  const hasTarget = capability && (clientId ?? pool);

  async function save(values: Values): Promise<string> {
    if (!hasTarget || !readInput.current) throw new Error('Choose what it runs, and where.');
    const text = readInput.current();
    const input = text === undefined ? undefined : new RawJson(text);
    const settings = {
      ...readOptions(values),
      name: values.name!.trim(),
      cron: cronOf(timing),
      timeZone: timing.timeZone,
      clientId,
      pool,
      capability,
    };
    if (!saved) return (await api('POST /schedules', { body: { ...settings, input, idempotencyKey } })).id;
    const body = { ...changedFields(saved, settings), input };
    await saveEdits(api, 'PATCH /schedules/{id}', { params: { id: saved.id }, body });
    return saved.id;
  }

  if (!canRun)
    return (
      <Empty title="You cannot change schedules here">
        That needs write permission. Ask an admin of this workspace.
      </Empty>
    );
  return (
    <Form
      submitLabel={saved ? 'Save' : 'Create schedule'}
      cancel={<Link to={saved ? `/schedules/${saved.id}` : '/schedules'}>Cancel</Link>}
      onSubmit={async (values) => {
        const id = await save(values);
        if (isShown.current) navigate(`/schedules/${id}`, { replace: true });
      }}
    >
      <div className="pair">
        <div className="stack">
          <Section title="What">
            <TextInput
              label="Name"
              name="name"
              required
              maxLength={LIMITS.nameLength}
              defaultValue={saved?.name}
            />
            <TargetFields target={target} onChange={(to) => setTarget({ ...target, ...to })} />
          </Section>
          {hasTarget && (
            <InputSection
              key={capability}
              target={target}
              saved={capability === saved?.capability ? (saved.input?.text ?? 'null') : undefined}
              ref={readInput}
            />
          )}
        </div>
        <Section title="When">
          <TimingFields timing={timing} onChange={setTiming} />
        </Section>
      </div>
      <Section title="Its jobs">
        <OptionFields saved={saved} />
      </Section>
    </Form>
  );
}

export function NewSchedulePage(): ReactNode {
  return (
    <Page
      title="New schedule"
      hint="Its jobs run as yours, for as long as you may run jobs."
      back={{ to: '/schedules', label: 'Schedules' }}
    >
      <ScheduleForm />
    </Page>
  );
}

export function EditSchedulePage({ id }: { id: string }): ReactNode {
  const query = useLive('GET /schedules/{id}', { params: { id } });
  return (
    <Page
      title="Edit schedule"
      hint="After any change but of its name, its jobs run as yours. Those that it has made stay as they are."
      back={{ to: `/schedules/${encodeURIComponent(id)}`, label: query.data?.name ?? 'Schedule' }}
    >
      <Loaded query={query}>{(schedule) => <ScheduleForm schedule={schedule} />}</Loaded>
    </Page>
  );
}
