import type { EndReason, JobStatus } from '@karma-rpa/protocol';
import type { WaitingFor } from '@karma-rpa/rpc/dispatch';
import { EntitySchema, type EntitySchemaColumnOptions } from 'typeorm';

/** What callers can see of a job. Its input, route and deadlines are read only by the store's SQL. */
export interface Job {
  id: string;
  workspaceId: string;
  callerId: string;
  clientId: string | null;
  pool: string | null;
  capability: string;
  status: JobStatus;
  reason: EndReason | null;
  priority: number;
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

const columns: Record<Exclude<keyof Job, 'waitingFor'>, EntitySchemaColumnOptions> = {
  id: { type: 'uuid', name: 'id', primary: true },
  workspaceId: { type: 'uuid', name: 'workspace_id' },
  callerId: { type: 'uuid', name: 'api_key_id' },
  clientId: { type: 'uuid', name: 'client_id', nullable: true },
  pool: { type: 'text', name: 'pool', nullable: true },
  capability: { type: 'text', name: 'capability' },
  status: { type: 'text', name: 'status' },
  reason: { type: 'text', name: 'reason', nullable: true },
  priority: { type: 'smallint', name: 'priority' },
  attempt: { type: 'integer', name: 'attempt' },
  holdsSlot: { type: 'boolean', name: 'holds_slot' },
  unstarted: { type: 'boolean', name: 'unstarted' },
  needsLook: { type: 'boolean', name: 'needs_look' },
  restore: { type: 'text', name: 'restore', nullable: true },
  passedOverBy: { type: 'uuid', name: 'passed_over_by', array: true, nullable: true },
  createdAt: { type: 'timestamptz', name: 'created_at' },
  queueDeadline: { type: 'timestamptz', name: 'queue_deadline', nullable: true },
  offeredAt: { type: 'timestamptz', name: 'offered_at', nullable: true },
  acceptedAt: { type: 'timestamptz', name: 'accepted_at', nullable: true },
  cancelRequestedAt: { type: 'timestamptz', name: 'cancel_requested_at', nullable: true },
  endedAt: { type: 'timestamptz', name: 'ended_at', nullable: true },
  // A list leaves the outputs out: a page of them could be 800 MiB.
  outputJson: { type: 'text', name: 'output_json', nullable: true, select: false },
  error: { type: 'text', name: 'error', nullable: true },
  costTotal: { type: 'double precision', name: 'cost_total', nullable: true },
  costBilled: { type: 'double precision', name: 'cost_billed', nullable: true },
  lateAt: { type: 'timestamptz', name: 'late_at', nullable: true },
  lateReason: { type: 'text', name: 'late_reason', nullable: true },
  lateOutputJson: { type: 'text', name: 'late_output_json', nullable: true, select: false },
  lateError: { type: 'text', name: 'late_error', nullable: true },
  lateCostTotal: { type: 'double precision', name: 'late_cost_total', nullable: true },
  lateCostBilled: { type: 'double precision', name: 'late_cost_billed', nullable: true },
};

export const Jobs = new EntitySchema<Job>({ name: 'jobs', columns });

const WAITING_FOR = `CASE WHEN j.status = 'queued' THEN (
  SELECT waiting_for FROM dispatch.lanes WHERE id = j.lane_id) END AS "waitingFor"`;

const toSql = (chosen: [string, EntitySchemaColumnOptions][]): string =>
  chosen
    .map(([property, { name }]) => `j.${name} AS "${property}"`)
    .concat(WAITING_FOR)
    .join(', ');

/** The SQL that reads a Job from the row `j`: whole, and for a list. */
export const JOB_COLUMNS = toSql(Object.entries(columns));
export const LISTED_COLUMNS = toSql(Object.entries(columns).filter(([, { select }]) => select !== false));

/** Offered to a machine, and not yet ended. */
export const IS_UNDER_WAY = `j.status IN ('dispatched', 'running')`;
