import {
  LAST_NUMBERED_DAY,
  SCHEDULE_LIMITS,
  toCron,
  toRepeat,
  WEEKDAYS,
  type Repeat,
} from '@karma-rpa/protocol/schedules';
import type { ReactNode } from 'react';
import { isRefusal } from '../api/client.ts';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import { SelectInput, TextInput } from '../ui/fields.tsx';
import { toLabel } from '../ui/format.ts';
import { Loaded, Notice } from '../ui/states.tsx';
import { TimeZoneField } from '../ui/time-zone-field.tsx';
import { NextRuns } from './next-runs.tsx';

/** What the fields hold. Each keeps its value while another choice hides it. */
export interface Timing {
  every: Repeat['every'] | 'cron';
  at: string;
  minute: string;
  weekday: string;
  monthDay: string;
  cron: string;
  timeZone: string;
}

interface Bound {
  required: true;
  value: string;
  onChange: (event: { target: { value: string } }) => void;
}

const PERIODS: Record<Timing['every'], string> = {
  hour: 'Every hour',
  day: 'Every day',
  weekday: 'Monday to Friday',
  week: 'Every week',
  month: 'Every month',
  cron: 'By a cron expression',
};

const DAYS = [...WEEKDAYS.slice(1), WEEKDAYS[0]].map((day): [string, string] => [day, toLabel(day)]);
const MONTH_DAYS: [string, string][] = [
  ['last', 'The last day'],
  ['last-weekday', 'The last weekday'],
  ...Array.from({ length: LAST_NUMBERED_DAY }, (_, at): [string, string] => [`${at + 1}`, `Day ${at + 1}`]),
];

export function timingOf(cron: string, timeZone: string): Timing {
  const { every = 'cron', at = '08:00', on = '' } = toRepeat(cron) ?? {};
  const [weekday, monthDay] = [every === 'week' ? on : 'monday', every === 'month' ? on : 'last'];
  return { every, at, minute: String(Number(at.slice(3))), weekday, monthDay, cron, timeZone };
}

/** Empty while a field that it needs is. */
export function cronOf({ every, at, minute, weekday, monthDay, cron }: Timing): string {
  if (every === 'cron') return cron.trim();
  if (every === 'hour') return minute && toCron({ every, at: `00:${minute}` });
  return at && toCron({ every, at, on: every === 'week' ? weekday : monthDay });
}

function Preview({ cron, timeZone }: { cron: string; timeZone: string }): ReactNode {
  const query = useLive('GET /schedule-preview', { query: { cron, timeZone }, everyMs: SLOW_POLL_MS });
  // Half of an expression is no error worth announcing.
  if (isRefusal(query.error)) return <Notice tone="warn">{query.error.message}</Notice>;
  return (
    <Loaded query={query}>
      {({ description, nextRuns }) => (
        <Notice tone="plain" title={description}>
          <NextRuns runs={nextRuns} timeZone={timeZone} />
        </Notice>
      )}
    </Loaded>
  );
}

export function TimingFields({
  timing,
  onChange,
}: {
  timing: Timing;
  onChange: (to: Timing) => void;
}): ReactNode {
  const { every, timeZone } = timing;
  const cron = cronOf(timing);
  const bind = (name: keyof Timing): Bound => ({
    required: true,
    value: timing[name],
    onChange: ({ target }) =>
      onChange({ ...timing, ...(name === 'every' && { cron }), [name]: target.value }),
  });
  return (
    <>
      <SelectInput label="Repeat" options={PERIODS} {...bind('every')} />
      {every === 'week' && <SelectInput label="On" options={DAYS} {...bind('weekday')} />}
      {every === 'month' && <SelectInput label="On" options={MONTH_DAYS} {...bind('monthDay')} />}
      {every === 'hour' && <TextInput label="At minute" type="number" min={0} max={59} {...bind('minute')} />}
      {every !== 'hour' && every !== 'cron' && <TextInput label="At" type="time" {...bind('at')} />}
      {every === 'cron' && (
        <TextInput
          label="Cron"
          hint="Minute, hour, day of the month, month and day of the week, such as */30 8-17 * * 1-5."
          spellCheck={false}
          maxLength={SCHEDULE_LIMITS.cronLength}
          {...bind('cron')}
        />
      )}
      <TimeZoneField {...bind('timeZone')} />
      {cron && <Preview cron={cron} timeZone={timeZone} />}
    </>
  );
}
