import { statusName } from '@karma-rpa/rpc';
import type { Job } from '@karma-rpa/rpc/dispatch';
import type { Decoded } from '../backends.ts';

/** gRPC spells an unset text as an empty one. */
export function withoutBlanks<Message extends object>(message: Message): Message {
  const fields = Object.entries(message).map(([name, value]) => [
    name,
    value === '' ? undefined : (value as unknown),
  ]);
  return Object.fromEntries(fields) as Message;
}

export type JobView = Decoded<Omit<Job, 'status'>> & { status: string };

/** A job's fields as REST and MCP spell them. Each of the two shows those that its schema names. */
export function viewJob(job: Job): JobView {
  const lateResult = job.lateResult && withoutBlanks(job.lateResult);
  const view: object = withoutBlanks(job);
  return Object.assign(view, { status: statusName(job.status)!, lateResult }) as JobView;
}
