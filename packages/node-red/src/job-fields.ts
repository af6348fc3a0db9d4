// The optional fields of a job that a node can set. A row here gives the field its place in the dialog, its check,
// its property in a saved flow, and its way into the request.
import { DEFAULT_QUEUED_ATTEMPTS, LIMITS } from '@karma-rpa/protocol/limits';
import type { JobRequest } from '@karma-rpa/sdk';

interface JobField {
  name: keyof JobRequest;
  label: string;
  /** The attributes of its input element. A number is whole. */
  input: { placeholder: string } & ({ type: 'number'; min: number; max: number } | { type: 'text' });
  hint: string;
  /** It is hidden and ignored unless this other field is above 0. */
  needs?: keyof JobRequest;
}

export const JOB_FIELDS: JobField[] = [
  {
    name: 'queueSeconds',
    label: 'Queue time',
    input: { type: 'number', min: 0, max: LIMITS.queueSeconds, placeholder: 'None' },
    hint: 'seconds to wait for a free machine',
  },
  {
    name: 'priority',
    label: 'Priority',
    input: { type: 'number', min: -LIMITS.priority, max: LIMITS.priority, placeholder: '0' },
    hint: '-100 to 100, higher goes first',
    needs: 'queueSeconds',
  },
  {
    name: 'maxAttempts',
    label: 'Attempts',
    input: { type: 'number', min: 1, max: LIMITS.attempts, placeholder: 'Auto' },
    hint: `while it fails transiently; ${DEFAULT_QUEUED_ATTEMPTS} with a queue time, else 1`,
  },
  {
    name: 'callbackUrl',
    label: 'Callback',
    input: { type: 'text', placeholder: 'None' },
    hint: 'a URL that is sent the outcome',
  },
];

export function applies({ needs }: JobField, valueOf: (name: string) => unknown): boolean {
  return !needs || Number(valueOf(needs)) > 0;
}

/** The fields that a node's saved properties set. The SDK checks them. */
export function readJobFields(saved: object): object {
  const valueOf = (name: string): unknown => (saved as Record<string, unknown>)[name] ?? '';
  const given = JOB_FIELDS.filter((field) => valueOf(field.name) !== '' && applies(field, valueOf));
  return Object.fromEntries(
    given.map(({ name, input }) => [name, input.type === 'number' ? Number(valueOf(name)) : valueOf(name)]),
  );
}
