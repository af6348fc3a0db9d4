import { randomUUID } from 'node:crypto';
import type { Offer } from '@karma-rpa/rpc/gateway';
import type { Heartbeat } from '@karma-rpa/rpc/registry';
import type { Socket } from 'socket.io';
import type { Link } from '../../links/link.ts';
import { ClientClock } from './client-clock.ts';
import { FloodBudget } from './flood-budget.ts';

export interface OfferedJob {
  accepted: boolean;
  link: Link;
  offerNumber: number;
  attempt: number;
  /** How long before its deadline the offer was written. */
  leewayMs: number;
  hasResult: boolean;
  /** Whether it has sent progress. */
  hasReported?: true;
}

/** One attempt by a machine to be online, from its handshake to its close. Its phase only moves forward. */
export class Connection {
  readonly id = randomUUID();
  phase: 'handshake' | 'open' | 'closed' = 'handshake';
  /** Set when the registry gives this connection the lock. */
  clientId = '';
  fence = 0;
  /** Why the registry had it closed. */
  closeReason?: string;

  readonly openedAt = performance.now();
  lastEventAt = this.openedAt;
  healthJson?: string;
  /** Whether its manifest declared the feature. If not, it is never sent the event. */
  canCancel = false;
  /** Likewise. If not, it is never offered a job that brings files. */
  takesFiles = false;
  /** Why it takes no work, by its latest manifest. */
  unavailable?: string;
  /** Likewise the capabilities of which it takes no job, if there are any. */
  unavailableCapabilities?: Set<string>;
  readonly clock = new ClientClock();
  readonly budget = new FloodBudget();
  unansweredPings = 0;

  /** Jobs offered here that have had neither a rejection nor a result. */
  readonly jobs = new Map<string, OfferedJob>();
  /** Jobs that the machine was asked here to stop, until it reports on them. */
  askedToStop?: Set<string>;
  /** Results from here that are not yet stored. */
  heldResults = 0;
  /** When we began to move the machine to another gateway. */
  leavingSince?: number;

  constructor(readonly socket: Socket) {}

  get isIdle(): boolean {
    return this.jobs.size === 0 && this.heldResults === 0;
  }

  /** Whether what we emit now is written to the transport. */
  get isWritable(): boolean {
    return this.phase === 'open' && this.socket.connected && this.socket.conn.readyState === 'open';
  }

  takes({ capability, files }: Pick<Offer, 'capability' | 'files'>): boolean {
    if (files.length > 0 && !this.takesFiles) return false;
    return !this.unavailable && !this.unavailableCapabilities?.has(capability);
  }

  get heartbeat(): Heartbeat {
    const agoMs = Math.round(performance.now() - this.lastEventAt);
    return { connectionId: this.id, agoMs, healthJson: this.healthJson };
  }
}
