// The answers of the REST API, as far as the console reads them. Times are ISO 8601 text.
import type { Cost, Health } from '@karma-rpa/protocol/events';
import type { EndReason, JobStatus } from '@karma-rpa/protocol/lifecycle';
import type { JsonText } from '@karma-rpa/protocol/json-text';

export interface PageOf<Item> {
  items: Item[];
  nextCursor: string | null;
}

export type Permission = 'read' | 'write' | 'admin';

export interface Membership {
  id: string;
  name: string;
  permission: Permission;
}

export interface Session {
  user: { id: string; email: string; name: string; hasPassword: boolean };
  workspaces: Membership[];
}

export interface Limits {
  maxConcurrentJobs: number;
  maxJobsPerHour: number;
}

export interface WorkspaceSettings extends Limits {
  id: string;
  name: string;
  defaultApproval: 'approved' | 'blocked';
}

export interface Pause {
  /** Null if the client itself is paused. */
  pool: string | null;
  pausedAt: string;
  pauseNote: string | null;
}

export interface Client {
  id: string;
  name: string;
  status: 'pending' | 'active' | 'revoked';
  online: boolean;
  lastSeenAt: string | null;
  createdAt: string;
  labels: string[];
  paused: boolean;
  pauses: Pause[];
  /** Why it takes no work, in its own words. */
  unavailable: string | null;
  capabilityCount: number;
  changedCapabilityCount: number;
  maxConcurrentJobs: number | null;
  maxJobsPerHour: number | null;
  effectiveLimits: Limits;
  slotsInUse: number | null;
  recentJobs: number | null;
  successRate: number | null;
  averageDurationMs: number | null;
}

export interface Definition {
  description: string;
  inputSchema: JsonText | null;
  revision: string | null;
}

export interface Capability extends Definition {
  name: string;
  schemaProblem: string | null;
  inputCheck: boolean;
  approval: 'approved' | 'blocked' | 'default';
  approved: boolean;
  anyVersion: boolean;
  definitionHash: string;
  /** What was approved, if the machine now publishes something else. */
  changedFrom: Definition | null;
}

export interface Revocation {
  revokedAt: string;
  reason: 'admin' | 'duplicate_connection';
  connections?: { role: string; address: string; openedAt: string; machineFingerprint: JsonText | null }[];
}

export interface ClientDetail extends Client {
  address: string | null;
  health: Health | null;
  machineFingerprint: JsonText | null;
  revocation: Revocation | null;
  capabilities: Capability[];
}

export interface Pool {
  label: string;
  members: number;
  online: number;
  pausedMembers: number;
  available: number;
  paused: boolean;
  pausedAt: string | null;
  pauseNote: string | null;
}

export interface Registration {
  id: string;
  name: string;
  registrationToken: string;
  registrationTokenExpiresAt: string;
}

export interface Activity {
  jobsLastHour: number;
  recentJobs: {
    jobId: string;
    capability: string;
    status: JobStatus;
    createdAt: string;
    durationMs: number;
  }[];
}

export interface Outcome {
  success: boolean;
  output: JsonText | null;
  error: string | null;
  reason: EndReason | null;
  cost: Cost | null;
}

export interface WaitingFor {
  reason: string;
  message: string;
}

export interface Job extends Outcome {
  jobId: string;
  /** Null while a pool's job waits for a machine. */
  clientId: string | null;
  pool: string | null;
  priority: number;
  capability: string;
  status: JobStatus;
  mayHaveRun: boolean;
  lateResult: (Outcome & { receivedAt: string }) | null;
  holdsSlot: boolean;
  needsLook: boolean;
  waitingFor: WaitingFor | null;
  createdAt: string;
  queueDeadline: string | null;
  offeredAt: string | null;
  acceptedAt: string | null;
  cancelRequestedAt: string | null;
  endedAt: string | null;
}

export interface ListedJob extends Job {
  clientName: string | null;
}

export interface QueueLine {
  clientId: string | null;
  clientName: string | null;
  pool: string | null;
  capability: string;
  queued: number;
  waitingFor: WaitingFor | null;
}

export interface Queue {
  held: number;
  queued: number;
  maxQueued: number;
  items: QueueLine[];
}

export interface TimelineEvent {
  event:
    | 'created'
    | 'offered'
    | 'accepted'
    | 'cancel_requested'
    | 'ended'
    | 'late_result'
    | 'slot_released'
    | 'checked';
  at: string;
  by?: string;
  note?: string;
}

export interface Caller {
  id: string;
  type: string | null;
  name: string | null;
}

export interface JobDetails {
  input: JsonText | null;
  idempotencyKey: string | null;
  maxWaitSeconds: number | null;
  clientName: string | null;
  caller: Caller;
  cancelledBy: Caller | null;
  timeline: TimelineEvent[];
}
