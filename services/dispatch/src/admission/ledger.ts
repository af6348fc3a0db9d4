// Shares out slots, seats and quota. No I/O: the ledgers are read under a lock, and booked into here.
import type { ResourcePolicy, Scope } from '@karma-rpa/rpc/registry';
import type { Placement } from './eligibility.ts';
import type { Refusal } from './request.ts';

/** A client's or a shared resource's use of its limits. */
export interface Ledger {
  lastNumber: number;
  /** Only its order among ledgers matters. */
  lastOfferedAt: number;
  slotsInUse: number;
  someSlotHolders: string[];
  /** For each hourly limit that a claim brought: the highest number that it allows now. */
  quota: Map<number, { lastAllowedNumber: number; retryAfterSeconds: number }>;
}

/** By the id of the client or resource. */
export type Ledgers = Map<string, Ledger>;

/** Where a job could go, and what else it needs. */
export interface Claim {
  workspaceId: string;
  pool: string;
  placements: Placement[];
  resource?: ResourcePolicy;
  scope?: Scope;
}

export interface Booking {
  jobId: string;
  placement: Placement;
  number: number;
  resourceId?: string;
  resourceNumber?: number;
}

export const NAMED_SLOT_HOLDERS = 10;

function quotaLeft({ quota, lastNumber }: Ledger, hourly: number): number {
  return quota.get(hourly)!.lastAllowedNumber - lastNumber;
}

export function roomOn(ledgers: Ledgers, { clientId, maxConcurrentJobs, maxJobsPerHour }: Placement): number {
  const ledger = ledgers.get(clientId)!;
  return Math.max(0, Math.min(maxConcurrentJobs - ledger.slotsInUse, quotaLeft(ledger, maxJobsPerHour)));
}

export function roomIn(ledgers: Ledgers, resource: ResourcePolicy | undefined): number {
  if (!resource) return Infinity;
  const ledger = ledgers.get(resource.id)!;
  const seats = (resource.seats || Infinity) - ledger.slotsInUse;
  return Math.max(
    0,
    Math.min(seats, resource.maxJobsPerHour ? quotaLeft(ledger, resource.maxJobsPerHour) : Infinity),
  );
}

/** How many jobs with this claim could start now. */
export function roomFor(ledgers: Ledgers, { placements, resource }: Claim): number {
  const onClients = placements.reduce((sum, placement) => sum + roomOn(ledgers, placement), 0);
  return Math.min(onClients, roomIn(ledgers, resource));
}

/** The fewest jobs first, and among equals the one that has gone longest without an offer. */
export function compareLoad(ledgers: Ledgers, one: Placement, other: Placement): number {
  const [a, b] = [ledgers.get(one.clientId)!, ledgers.get(other.clientId)!];
  return a.slotsInUse - b.slotsInUse || a.lastOfferedAt - b.lastOfferedAt;
}

function leastBusy(ledgers: Ledgers, placements: Placement[]): Placement | undefined {
  let best: Placement | undefined;
  for (const placement of placements) {
    if (roomOn(ledgers, placement) > 0 && (!best || compareLoad(ledgers, placement, best) < 0))
      best = placement;
  }
  return best;
}

function heldBy(reason: Refusal['reason'], what: string, holders: string[] | undefined): Refusal {
  if (!holders) return { reason, error: `${what} in use. Try again later.` };
  const blockingJobIds = holders.slice(0, NAMED_SLOT_HOLDERS);
  const error =
    `${what} held by: ${blockingJobIds.join(', ')}. Try again later. If a machine no longer runs one of these ` +
    'jobs, an admin can free its slot with POST /api/rpa/jobs/{id}/release.';
  return { reason, error, blockingJobIds };
}

function refuseForClients(ledgers: Ledgers, { pool, placements, scope }: Claim): Refusal {
  const ledgerOf = ({ clientId }: Placement): Ledger => ledgers.get(clientId)!;
  const { maxConcurrentJobs: cap, maxJobsPerHour } = placements[0]!;
  const full = placements.filter(
    (placement) => ledgerOf(placement).slotsInUse >= placement.maxConcurrentJobs,
  );
  if (full.length > 0) {
    const what = pool
      ? "The pool's slots are"
      : `The client's ${cap === 1 ? 'one slot is' : `${cap} slots are`}`;
    // The holders may be jobs of capabilities that this key may not see.
    const holders = scope?.capabilities.length
      ? undefined
      : full.slice(0, NAMED_SLOT_HOLDERS).flatMap((placement) => ledgerOf(placement).someSlotHolders);
    return heldBy('concurrency_limit', what, holders);
  }
  const retryAfterSeconds = placements.reduce(
    (soonest, each) => Math.min(soonest, ledgerOf(each).quota.get(each.maxJobsPerHour)!.retryAfterSeconds),
    Infinity,
  );
  const what = pool
    ? 'Every client of the pool is at its hourly limit'
    : `The client is at its limit of ${maxJobsPerHour} jobs an hour`;
  return { reason: 'rate_limit', error: `${what}. Try again in ${retryAfterSeconds} s.`, retryAfterSeconds };
}

function refuseForResource(ledgers: Ledgers, { resource, scope }: Claim): Refusal {
  const { id, name, seats, maxJobsPerHour } = resource!;
  const ledger = ledgers.get(id)!;
  if (seats && ledger.slotsInUse >= seats) {
    const narrowed = scope?.capabilities.length || scope?.clientIds.length;
    const what = `The shared resource "${name}" has ${seats === 1 ? 'one seat, which is' : `${seats} seats, which are`}`;
    return heldBy('resource_limit', what, narrowed ? undefined : ledger.someSlotHolders);
  }
  const { retryAfterSeconds } = ledger.quota.get(maxJobsPerHour)!;
  const error = `The shared resource "${name}" is at its limit of ${maxJobsPerHour} jobs an hour. Try again in ${retryAfterSeconds} s.`;
  return { reason: 'resource_limit', error, retryAfterSeconds };
}

function enter(ledger: Ledger, jobId: string): number {
  ledger.slotsInUse++;
  if (ledger.someSlotHolders.length < NAMED_SLOT_HOLDERS) ledger.someSlotHolders.push(jobId);
  ledger.lastOfferedAt = Number.MAX_SAFE_INTEGER;
  return ++ledger.lastNumber;
}

/** The limit that keeps a job with this claim from starting now, if there is one. */
export function findLimit(ledgers: Ledgers, claim: Claim): Refusal | undefined {
  if (!claim.placements.some((placement) => roomOn(ledgers, placement) > 0))
    return refuseForClients(ledgers, claim);
  return roomIn(ledgers, claim.resource) === 0 ? refuseForResource(ledgers, claim) : undefined;
}

/** Books the job into `ledgers`, so that later ones count it. */
export function book(ledgers: Ledgers, jobId: string, claim: Claim): Booking | Refusal {
  const limit = findLimit(ledgers, claim);
  if (limit) return limit;
  const placement = leastBusy(ledgers, claim.placements)!;
  const resourceId = claim.resource?.id;
  return {
    jobId,
    placement,
    number: enter(ledgers.get(placement.clientId)!, jobId),
    resourceId,
    resourceNumber: resourceId === undefined ? undefined : enter(ledgers.get(resourceId)!, jobId),
  };
}
