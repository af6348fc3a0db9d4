import type { Reason, WaitingFor } from './job-fields.ts';
import type { ListQuery } from './options.ts';
import type { Job } from './outcomes.ts';

export interface Page<Item> {
  items: Item[];
  /** Pass it as `pageToken` for the next page. Null on the last one. */
  nextPageToken: string | null;
}

export interface JobQuery extends ListQuery {
  /** A part of the reference, in any letter case; or a whole idempotency key or job id. */
  search?: string;
  status?: Exclude<Job['status'], 'unknown'>;
  reason?: Reason;
  clientId?: string;
  pool?: string;
  capability?: string;
  batchId?: string;
  scheduleId?: string;
  needsLook?: true;
  /** Created at or after `since`, and before `until`. */
  since?: Date;
  until?: Date;
  endedSince?: Date;
  endedUntil?: Date;
  /** Also counts the matches: up to 10,000, or with `search` 1,000 at most. */
  withTotal?: boolean;
}

/** Its outputs are null: `get` has them. */
export type JobSummary = Job & { jobId: string; capability: string };

export interface JobPage extends Page<JobSummary> {
  /** Null without `withTotal`. */
  total: number | null;
  /** There are more than were counted. */
  totalCapped: boolean;
}

export interface ClientQuery extends ListQuery {
  /** Only the clients with this label. */
  pool?: string;
}

export interface CapabilityQuery extends ClientQuery {
  /** By default, every client's. */
  clientId?: string;
  approvedOnly?: boolean;
}

export interface PoolSummary {
  label: string;
  members: number;
  online: number;
  /** Members that are online, not paused and taking work. */
  available: number;
  /** Whether the pool itself is paused. */
  paused: boolean;
  pauseNote: string | null;
}

export interface ClientSummary {
  id: string;
  name: string;
  status: 'pending' | 'active' | 'revoked';
  online: boolean;
  capabilityCount: number;
  labels: string[];
  paused: boolean;
  /** Why it takes no work although it is online, in its own words. */
  unavailable: string | null;
}

/** The name, description and schema come from a machine. Show them as text. */
export interface CapabilitySummary {
  clientId: string;
  clientName: string;
  online: boolean;
  name: string;
  description: string;
  /** A JSON Schema as the machine wrote it, or null. */
  inputSchemaJson: string | null;
  approved: boolean;
  /** These two are its client's. */
  labels: string[];
  paused: boolean;
  /** Why the machine takes no job of this capability for now, in its own words. */
  unavailable: string | null;
}

export interface QueueQuery {
  /** Only the jobs that name this client. */
  clientId?: string;
  capability?: string;
}

export interface QueueLine {
  /** It has either this or a `pool`. */
  clientId: string | null;
  pool: string | null;
  capability: string;
  queued: number;
  /** Of its first job. */
  waitingFor: WaitingFor | null;
}

export interface Queue {
  queued: number;
  /** How many jobs the workspace's queue holds at most. */
  maxQueued: number;
  /** How many of them are held after a restore of the database. */
  held: number;
  /** The longest first, 200 at most. */
  items: QueueLine[];
}
