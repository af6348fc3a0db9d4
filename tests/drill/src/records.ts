// What machines and callers write down. They share one process, so all times are on one monotonic clock.
import type { Cancellation, JobStatus } from '@karma-rpa/protocol';

export type Scenario = 'faults' | 'rolling';

/** Milliseconds since 1970, so that evidence lines up with the services' logs. */
export const now = (): number => performance.timeOrigin + performance.now();

export interface MachineRecord {
  clientId: string;
  /** Our client, or the stock Socket.IO client that mints in its `auth` callback or reconnects by hand. */
  kind: 'ours' | 'spec-callback' | 'spec-by-hand';
  maxConcurrentJobs: number;
  maxJobsPerHour: number;
  /** A machine that is to be cloned is in none. */
  pool?: string;
  /** The programs that hold its credential. A second one is a planned duplicate. */
  copies: CopyRecord[];
}

export interface CopyRecord {
  startedAt: number;
  online: boolean;
  revokedAt?: number;
  /** When it lost its connection, and what its library gave as the reason. */
  drops?: { at: number; why: string }[];
}

/** A machine did the work of an order. */
export interface Run {
  clientId: string;
  jobId: string;
  capability: string;
  /** The order's idempotency key, as the job's input carried it. */
  key: string;
  /** Unique to this run. It travels back in the output, or in the error. */
  receipt: string;
  startedAt: number;
  endedAt?: number;
  /** It was cut short, because the server asked. */
  stopped?: true;
  /** The gateways that carried a spec-only machine's socket at the start and at the end. */
  gateways: string[];
}

/** A job as a caller is shown it, or with no `jobId`, a refusal. */
export interface Answer {
  jobId: string;
  status: JobStatus;
  reason: string;
  mayHaveRun: boolean;
  holdsSlot: boolean;
  /** Whether it has the machine's result, in time or late. */
  hasResult: boolean;
  /** Missing from a listing, which leaves outputs out. */
  receipt?: string;
  /** In the answer to a cancel. */
  cancellation?: Cancellation;
}

export interface Call {
  via: string;
  /** It asks to cancel the order's job, and so can start none. */
  isCancel?: true;
  sentAt: number;
  endedAt: number;
  answer?: Answer;
  error?: string;
}

/** Where an order goes, and how long it may wait for that. */
export interface Target {
  clientId?: string;
  pool?: string;
  queueSeconds?: number;
}

export interface Order extends Target {
  key: string;
  /** Placed in the calm, to show that the machine can still be given work. */
  closing: boolean;
  calls: Call[];
}

/** A target system that all machines share. */
export interface Resource {
  capability: string;
  seats?: number;
  maxJobsPerHour?: number;
}

/** From when the admin was told that it holds, until the admin first asked to end it. */
export interface Pause {
  clientIds: string[];
  startedAt: number;
  endedAt: number;
}

export type FaultKind = 'kill' | 'freeze' | 'roll' | 'flush' | 'restart' | 'crash' | 'cut' | 'black-hole';

export interface Fault {
  kind: FaultKind;
  /** A process such as `gateway-2`, or `network`. */
  target: string;
  /** The machines whose connections were cut. */
  clientIds: string[];
  startedAt: number;
  endedAt: number;
}

/** A process ended by itself, or did not end as it was told to. */
export interface Mishap {
  process: string;
  what: string;
  at: number;
}

export interface Records {
  scenario: Scenario;
  machines: MachineRecord[];
  resources: Resource[];
  pauses: Pause[];
  runs: Run[];
  orders: Order[];
  faults: Fault[];
  mishaps: Mishap[];
  /** What the API showed after the calm: every job, the clients that are revoked, and the queue's length. */
  final: { jobs: Answer[]; revokedClientIds: string[]; queued: number };
}

export function emptyRecords(scenario: Scenario): Records {
  const final = { jobs: [], revokedClientIds: [], queued: 0 };
  return {
    scenario,
    machines: [],
    resources: [],
    pauses: [],
    runs: [],
    orders: [],
    faults: [],
    mishaps: [],
    final,
  };
}

export function noteOffline(copy: CopyRecord, why: string): void {
  copy.online = false;
  (copy.drops ??= []).push({ at: now(), why });
}

export const isCloned = (machine: MachineRecord): boolean => machine.copies.length > 1;
