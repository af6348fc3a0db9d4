import type { Body } from '@karma-rpa/api';
import { DEFAULT_QUEUED_ATTEMPTS, LIMITS } from '@karma-rpa/protocol/limits';
import { DEFAULT_SCHEDULE_QUEUE_SECONDS } from '@karma-rpa/protocol/schedules';
import type { ReactNode } from 'react';
import { SelectInput, TextInput } from '../ui/fields.tsx';
import type { Values } from '../ui/form.tsx';
import { formatDuration } from '../ui/format.ts';
import { OVERLAPS, type Schedule } from './wording.ts';

const QUEUE_TIMES = [
  300,
  3600,
  4 * 3600,
  DEFAULT_SCHEDULE_QUEUE_SECONDS,
  86_400,
  3 * 86_400,
  LIMITS.queueSeconds,
];

export function readOptions(values: Values): Body<'PATCH /schedules/{id}'> {
  return {
    queueSeconds: Number(values.queueSeconds),
    overlap: values.overlap as Schedule['overlap'],
    reference: values.reference?.trim() || null,
    callbackUrl: values.callbackUrl?.trim() || null,
    priority: Number(values.priority),
    maxAttempts: Number(values.maxAttempts) || null,
    maxWaitSeconds: Number(values.maxWaitSeconds) || null,
  };
}

export function OptionFields({ saved }: { saved?: Schedule }): ReactNode {
  const queueSeconds = saved?.queueSeconds ?? DEFAULT_SCHEDULE_QUEUE_SECONDS;
  const queueTimes = [...new Set([...QUEUE_TIMES, queueSeconds])].sort((a, b) => a - b);
  return (
    <div className="pair">
      <SelectInput
        label="Queue time"
        hint="How long after its tick a job may still start, whether it waits for a machine, for opening hours or for this service."
        name="queueSeconds"
        options={queueTimes.map((seconds): [string, string] => [
          String(seconds),
          formatDuration(seconds * 1000),
        ])}
        defaultValue={queueSeconds}
      />
      <SelectInput
        label="While an earlier job is open"
        hint="The schedule’s page lists each tick that was skipped."
        name="overlap"
        options={OVERLAPS}
        defaultValue={saved?.overlap}
      />
      <TextInput
        label="Reference"
        name="reference"
        placeholder="The schedule’s name"
        maxLength={LIMITS.referenceLength}
        defaultValue={saved?.reference ?? ''}
      />
      <TextInput
        label="Callback URL"
        name="callbackUrl"
        type="url"
        placeholder="None"
        maxLength={LIMITS.urlLength}
        defaultValue={saved?.callbackUrl ?? ''}
      />
      <TextInput
        label="Priority"
        name="priority"
        type="number"
        required
        min={-LIMITS.priority}
        max={LIMITS.priority}
        defaultValue={saved?.priority ?? 0}
      />
      <TextInput
        label="Max attempts"
        name="maxAttempts"
        type="number"
        placeholder={String(DEFAULT_QUEUED_ATTEMPTS)}
        min={1}
        max={LIMITS.attempts}
        defaultValue={saved?.maxAttempts ?? ''}
      />
      <TextInput
        label="Max Wait (seconds)"
        name="maxWaitSeconds"
        type="number"
        placeholder="No limit"
        min={1}
        max={LIMITS.maxWaitSeconds}
        defaultValue={saved?.maxWaitSeconds ?? ''}
      />
    </div>
  );
}
