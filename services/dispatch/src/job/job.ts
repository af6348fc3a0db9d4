import type { EndReason, JobStatus } from '@karma-rpa/protocol';
import type { WaitingFor } from '@karma-rpa/rpc/dispatch';
import type { JobFields } from './fields.ts';

/** A job as features know it. Its input, route and deadlines are read only by the store's SQL. */
export interface Job extends JobFields {
  id: string;
  workspaceId: string;
  callerId: string;
  clientId: string | null;
  pool: string | null;
  capability: string;
  status: JobStatus;
  reason: EndReason | null;
  attempt: number;
  holdsSlot: boolean;
  unstarted: boolean;
  needsLook: boolean;
  /** Set if it was queued in a database that may have forgotten its offer. */
  restore: 'held' | 'released' | null;
  /** One entry for each time that a client rejected it and then accepted another job. */
  passedOverBy: string[] | null;
  /** Its lane's, while it is queued. */
  waitingFor: WaitingFor | null;
  createdAt: Date;
  queueDeadline: Date | null;
  offeredAt: Date | null;
  acceptedAt: Date | null;
  cancelRequestedAt: Date | null;
  endedAt: Date | null;
  outputJson?: string | null;
  error: string | null;
  costTotal: number | null;
  costBilled: number | null;
  lateAt: Date | null;
  lateReason: EndReason | null;
  lateOutputJson?: string | null;
  lateError: string | null;
  lateCostTotal: number | null;
  lateCostBilled: number | null;
}

export interface JobOfClient {
  jobId: string;
  clientId: string;
}

/** A result overrules a rejection: the machine ran the job after all. */
export function mayHaveRun(job: Pick<Job, 'unstarted' | 'lateAt'>): boolean {
  return !job.unstarted || job.lateAt !== null;
}
