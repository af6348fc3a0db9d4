import type { Body, OpeningHours } from '@karma-rpa/api';
import { HOURS_LIMITS, WEEKDAYS } from '@karma-rpa/protocol/opening-hours';
import { useState, type ReactNode } from 'react';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { CheckInput, CodeInput, TextInput } from '../ui/fields.tsx';
import type { Values } from '../ui/form.tsx';
import { toLabel } from '../ui/format.ts';
import { readList } from '../ui/list-text.ts';
import { TimeZoneField } from '../ui/time-zone-field.tsx';

type Period = OpeningHours['periods'][number];
export type HoursOwner = Pick<OpeningHours, 'pool' | 'resourceId' | 'name'>;

const OFFICE_HOURS: Period = { days: WEEKDAYS.slice(0, 5), from: '08:00', to: '18:00' };

function readHours(values: Values): Body<'PUT /pools/{label}/hours'> {
  const keys = Object.keys(values).flatMap((name) => /^from(\d+)$/.exec(name)?.[1] ?? []);
  const periods = keys.map((key) => ({
    days: WEEKDAYS.filter((day) => values[day + key]),
    from: values[`from${key}`]!,
    to: values[`to${key}`]!,
  }));
  if (periods.some(({ days }) => days.length === 0))
    throw new Error('Choose a day at least for each period.');
  return { periods, timeZone: values.timeZone!, holidays: readList(values.holidays) };
}

function Periods({ initial }: { initial: Period[] }): ReactNode {
  const [rows, setRows] = useState(initial.map((period, key) => ({ key, ...period })));
  const add = (): void => setRows([...rows, { ...OFFICE_HOURS, days: [], key: rows.at(-1)!.key + 1 }]);
  return (
    <>
      {rows.map(({ key, days, from, to }, index) => (
        <fieldset key={key} className="stack close" aria-label={`Period ${index + 1}`}>
          <div className="row">
            {WEEKDAYS.map((day) => (
              <CheckInput
                key={day}
                label={toLabel(day)}
                name={day + key}
                defaultChecked={days.includes(day)}
              />
            ))}
          </div>
          <div className="pair">
            <TextInput label="From" name={`from${key}`} type="time" required defaultValue={from} />
            <TextInput
              label="To"
              name={`to${key}`}
              type="time"
              required
              defaultValue={to.replace('24:', '00:')}
            />
          </div>
          {rows.length > 1 && (
            <div>
              <QuietButton size="1" onClick={() => setRows(rows.filter((row) => row.key !== key))}>
                Remove period {index + 1}
              </QuietButton>
            </div>
          )}
        </fieldset>
      ))}
      <div className="row">
        <QuietButton size="1" disabled={rows.length === HOURS_LIMITS.periods} onClick={add}>
          Add a period
        </QuietButton>
        <span className="hint">A period such as 22:00 to 06:00 ends on the next day.</span>
      </div>
    </>
  );
}

interface HoursDialogProps {
  owner: HoursOwner;
  hours?: OpeningHours;
  /** In place of “Hours” on its button. */
  verb?: string;
}

export function HoursDialog({ owner, hours, verb }: HoursDialogProps): ReactNode {
  const api = useApi();
  const { pool, resourceId, name } = owner;
  return (
    <FormDialog
      trigger={
        <QuietButton size="1" aria-label={`${verb ? `${verb} the hours` : 'Hours'} of ${name}`}>
          {verb ?? 'Hours'}
        </QuietButton>
      }
      title={`Opening hours of ${name}`}
      description={`Outside them, jobs that ${pool === null ? 'use this resource' : 'are sent to this pool'} wait in the queue, or are refused if they have no queue time. A job that has started goes on.`}
      submitLabel="Save hours"
      onSubmit={async (values) => {
        const body = readHours(values);
        if (pool === null) await api('PUT /resources/{id}/hours', { params: { id: resourceId! }, body });
        else await api('PUT /pools/{label}/hours', { params: { label: pool }, body });
      }}
    >
      <Periods initial={hours?.periods ?? [OFFICE_HOURS]} />
      <TimeZoneField defaultValue={hours?.timeZone} />
      <CodeInput
        label="Holidays"
        name="holidays"
        rows={2}
        placeholder="YYYY-MM-DD, YYYY-MM-DD"
        hint="Dates on which it is closed all day, separated by commas or new lines."
        defaultValue={hours?.holidays.join(', ')}
      />
    </FormDialog>
  );
}
