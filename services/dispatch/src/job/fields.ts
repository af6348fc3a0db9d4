// What a caller says about a job and reads back unchanged. A field that is added here is checked, stored, read and shown.
import { LIMITS } from '@karma-rpa/protocol';
import { Job as WireJob, type RunJobRequest } from '@karma-rpa/rpc/dispatch';

interface Field<Value> {
  /** Of its column, which has the field's name in snake case. */
  sqlType: string;
  /** What is wrong with the value, in words for the caller. Nothing if it will do. */
  findProblem(value: Value, request: RunJobRequest): string | undefined;
}

const FIELDS = {
  priority: {
    sqlType: 'smallint',
    findProblem(priority, { queueSeconds }) {
      if (Math.abs(priority) > LIMITS.priority)
        return `priority must be from -${LIMITS.priority} to ${LIMITS.priority}.`;
      if (priority === 0 || queueSeconds > 0) return undefined;
      return 'A priority orders the queue, so the job needs a time to wait there too.';
    },
  },
} satisfies { [Name in keyof RunJobRequest & keyof WireJob]?: Field<RunJobRequest[Name]> };

export type JobFields = Pick<RunJobRequest, keyof typeof FIELDS>;

export const JOB_FIELDS = Object.entries(FIELDS) as [keyof JobFields, Field<unknown>][];
export const FIELD_NAMES = JOB_FIELDS.map(([name]) => name);

const UNSET = WireJob.create();

/** Gives `target` the fields of `source`. A job that is older than a field has it unset. */
export function withFields<Target extends object>(target: Target, source: JobFields): Target & JobFields {
  for (const name of FIELD_NAMES) (target as Record<string, unknown>)[name] = source[name] ?? UNSET[name];
  return target as Target & JobFields;
}
