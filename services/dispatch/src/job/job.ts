import type { EndReason, JobStatus } from '@karma-rpa/protocol';
import type { WaitingFor } from '@karma-rpa/rpc/dispatch';
import type { JobFields } from './fields.ts';

const unset = <Value>(): Value | null => null;

/** A job as features know it, before anything has happened to it. Each member is a column, in snake case. */
export const BLANK_JOB = {
  id: '',
  workspaceId: '',
  clientId: unset<string>(),
  pool: unset<string>(),
  capability: '',
  status: 'queued' as JobStatus,
  reason: unset<EndReason>(),
  attempt: 1,
  holdsSlot: false,
  unstarted: false,
  needsLook: false,
  /** Set if it was queued in a database that may have forgotten its offer. */
  restore: unset<'held' | 'released'>(),
  /** One entry for each time that a client rejected it and then accepted another job. */
  passedOverBy: unset<string[]>(),
  createdAt: new Date(0),
  queueDeadline: unset<Date>(),
  offeredAt: unset<Date>(),
  acceptedAt: unset<Date>(),
  cancelRequestedAt: unset<Date>(),
  endedAt: unset<Date>(),
  error: unset<string>(),
  costTotal: unset<number>(),
  costBilled: unset<number>(),
  lateAt: unset<Date>(),
  lateReason: unset<EndReason>(),
  lateError: unset<string>(),
  lateCostTotal: unset<number>(),
  lateCostBilled: unset<number>(),
};

type Columns = typeof BLANK_JOB;

/** Its input, route and deadlines are read only by SQL. */
export interface Job extends Columns, JobFields {
  callerId: string;
  /** Its lane's, while it is queued. */
  waitingFor: WaitingFor | null;
  outputJson?: string | null;
  lateOutputJson?: string | null;
}

export interface JobOfClient {
  jobId: string;
  clientId: string;
}

/** A result overrules a rejection: the machine ran the job after all. */
export function mayHaveRun(job: Pick<Job, 'unstarted' | 'lateAt'>): boolean {
  return !job.unstarted || job.lateAt !== null;
}
