// The transaction that books a batch of requests.
import type { Prepared, Sql } from '@karma-rpa/runtime/postgres';
import type { Job } from '../db/entities.ts';
import type { BookedJob } from '../delivery/offers.ts';
import { laneOf } from '../queue/lane.ts';
import { addToLanes, countQueued } from '../queue/lane-store.ts';
import { findResting } from '../queue/rest-store.ts';
import { waitingForObstacle } from '../queue/waiting-for.ts';
import { lockForBooking, readLedgers } from './ledger-store.ts';
import { isRefusal } from './request.ts';
import { decideBatch, type Candidate, type Decision } from './rules.ts';
import { clientIdOf, insertJobs, readKeyedJobs, type NewJob, type Timeouts } from './store.ts';

export type Booked =
  | Exclude<Decision, { kind: 'admitted' | 'queued' }>
  | ({ kind: 'admitted' } & BookedJob)
  /** `isStuck`: no client of its pool could be offered it, so it is no reason for a refill. */
  | { kind: 'queued'; job: Job; isStuck: boolean };

type Settings = Timeouts & { maxQueuedJobs: number };

const UNIQUE_VIOLATION = '23505';

function asJob(created: NewJob, createdAt: Date): Job {
  const { jobId: id, caller, request, booking } = created;
  const { pool, capability, priority, queueMs } = request;
  return {
    id,
    workspaceId: caller.workspaceId,
    callerId: caller.apiKeyId,
    clientId: clientIdOf(created),
    pool: pool || null,
    capability,
    priority,
    status: booking ? 'dispatched' : 'queued',
    holdsSlot: booking !== undefined,
    createdAt,
    offeredAt: booking ? createdAt : null,
    queueDeadline: queueMs ? new Date(createdAt.getTime() + queueMs) : null,
    attempt: 1,
    unstarted: false,
    needsLook: false,
    restore: null,
    passedOverBy: null,
    waitingFor: created.lane?.waitingFor ?? null,
    acceptedAt: null,
    cancelRequestedAt: null,
    endedAt: null,
    reason: null,
    error: null,
    costTotal: null,
    costBilled: null,
    lateAt: null,
    lateReason: null,
    lateError: null,
    lateCostTotal: null,
    lateCostBilled: null,
  };
}

function lock(sql: Sql, candidates: Candidate[]): Promise<void> {
  return lockForBooking(
    sql,
    candidates.map(({ caller, request, verdict }) => ({
      workspaceId: caller.workspaceId,
      clientId: request.clientId,
      whole: Boolean(request.pool || request.queueMs || (!isRefusal(verdict) && verdict.resource)),
    })),
  );
}

async function bookOnce(
  sql: Sql,
  commit: () => Promise<unknown>,
  all: Candidate[],
  settings: Settings,
): Promise<(Booked | undefined)[]> {
  const claims = all.flatMap(({ verdict }) => (isRefusal(verdict) ? [] : verdict));
  const queues = all.flatMap(({ caller, request }) => (request.queueMs ? caller.workspaceId : []));
  // Postgres runs these in order, so each read sees what the lock's last holder wrote.
  const [, keyed, ledgers, queued, resting] = await Promise.all([
    lock(sql, all),
    readKeyedJobs(sql, all),
    readLedgers(sql, claims, claims.length),
    countQueued(sql, queues),
    findResting(sql, queues),
  ]);
  // A caller that has given up may have retried elsewhere, and been told that nothing ran. Asked under the
  // lock, this keeps that answer true however long we stalled.
  const candidates = all.filter(({ request }) => !request.isAbandoned());
  const decisions = decideBatch(candidates, {
    keyed,
    ledgers,
    queued,
    resting,
    maxQueuedJobs: settings.maxQueuedJobs,
  });

  const outcomes = new Map<string, Booked>();
  const jobs: NewJob[] = [];
  const stuck = new Set<string>();
  decisions.forEach((decision, index) => {
    const { jobId, caller, request, unfitSchemas, verdict } = candidates[index]!;
    if (decision.kind === 'admitted')
      jobs.push({ jobId, caller, request, unfitSchemas, booking: decision.booking });
    else if (decision.kind === 'queued') {
      const lane = laneOf(
        { workspaceId: caller.workspaceId, callerId: caller.apiKeyId, ...request },
        unfitSchemas!,
        waitingForObstacle(request, decision.obstacle),
      );
      jobs.push({ jobId, caller, request, unfitSchemas, lane });
      if (request.pool && isRefusal(verdict)) stuck.add(jobId);
    } else outcomes.set(jobId, decision);
  });

  const waiting = jobs.filter(({ lane }) => lane);
  if (waiting.length > 0) {
    const laneIds = await addToLanes(
      sql,
      waiting.map(({ lane }) => lane!),
    );
    waiting.forEach((job, index) => (job.laneId = laneIds[index]));
  }
  if (jobs.length > 0) {
    const deadline = performance.now() + settings.ackTimeoutMs;
    const [createdAt] = await Promise.all([insertJobs(sql, jobs, settings), commit()]);
    for (const created of jobs) {
      const { jobId, booking, request, unfitSchemas } = created;
      const job = asJob(created, createdAt);
      const { inputJson } = request;
      outcomes.set(
        jobId,
        booking
          ? { kind: 'admitted', job, inputJson, placement: booking.placement, avoid: unfitSchemas!, deadline }
          : { kind: 'queued', job, isStuck: stuck.has(jobId) },
      );
    }
  }
  return all.map(({ jobId }) => outcomes.get(jobId));
}

/** Answers undefined for a request that its caller abandoned. */
export async function bookBatch(
  db: Prepared,
  candidates: Candidate[],
  settings: Settings,
): Promise<(Booked | undefined)[]> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await db.transaction((sql, commit) => bookOnce(sql, commit, candidates, settings));
    } catch (error) {
      // Another replica used one of these keys for another client, so under another lock. We see its job now.
      if ((error as { code?: string }).code !== UNIQUE_VIOLATION || attempt > candidates.length) throw error;
    }
  }
}
