// The protocol's JOB_FIELDS, as dispatch handles them. Each has a column of its name in snake case.
import { isCleanText, isWebUrl, JOB_FIELDS, type JobField } from '@karma-rpa/protocol';
import { Job as WireJob, type RunJobRequest } from '@karma-rpa/rpc/dispatch';
import { invalidRequest } from '@karma-rpa/runtime';

export type JobFields = Pick<RunJobRequest, keyof typeof JOB_FIELDS>;

export const FIELD_NAMES = Object.keys(JOB_FIELDS) as (keyof JobFields)[];

const UNSET = WireJob.create();

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function checkField(name: string, field: JobField, value: number | string): void {
  if (field.type === 'text' && !isCleanText(String(value), field.maxLength))
    throw invalidRequest(`${snakeCase(name)} must be ${field.maxLength} characters at most, without NUL.`);
  if (field.type === 'integer' && (Number(value) < field.min || Number(value) > field.max))
    throw invalidRequest(`${snakeCase(name)} must be from ${field.min} to ${field.max}.`);
}

export function checkFields(request: JobFields): void {
  for (const name of FIELD_NAMES) checkField(name, JOB_FIELDS[name], request[name]);
  if (request.callbackUrl && !isWebUrl(request.callbackUrl))
    throw invalidRequest('callback_url must be an http or https URL.');
}

/** Gives `target` the fields of `source`. A job that is older than a field has it unset. */
export function withFields<Target extends object>(target: Target, source: JobFields): Target & JobFields {
  for (const name of FIELD_NAMES) (target as Record<string, unknown>)[name] = source[name] ?? UNSET[name];
  return target as Target & JobFields;
}
