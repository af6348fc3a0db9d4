import { localTimeZone } from '@karma-rpa/protocol/time-zones';
import type { ComponentProps, ReactNode } from 'react';
import { SelectInput } from './fields.tsx';

/** It starts on the browser's zone, unless it is given a value. */
export function TimeZoneField(
  props: Partial<Omit<ComponentProps<typeof SelectInput>, 'options'>>,
): ReactNode {
  const chosen = String(props.value ?? props.defaultValue ?? localTimeZone());
  // Browsers list neither UTC nor every spelling of a zone.
  const zones = [...new Set([chosen, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <SelectInput
      label="Time zone"
      name="timeZone"
      options={zones.map((zone): [string, string] => [zone, zone.replaceAll('_', ' ')])}
      {...props}
      {...(props.value === undefined && { defaultValue: chosen })}
    />
  );
}
