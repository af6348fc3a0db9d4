// The transaction that books a batch of requests.
import type { Sql } from '@karma-rpa/runtime/postgres';
import { readKeyedJobs } from '../db/keyed-jobs.ts';
import { countQueued } from '../db/lanes.ts';
import { lockForBooking } from '../db/locks.ts';
import { readUsages } from '../db/usage.ts';
import type { Job } from '../job/job.ts';
import { laneOf } from '../job/lane.ts';
import { isRefusal } from '../job/refusal.ts';
import { waitingForObstacle } from '../job/waiting-for.ts';
import { createJobs, type NewJob } from '../lifecycle/bookings.ts';
import type { JobWriter, Lifecycle } from '../lifecycle/lifecycle.ts';
import { findResting } from '../lifecycle/rests.ts';
import { decideBatch, type Candidate, type Decision } from './rules.ts';

/** A decision that is committed. If it created a job, `deadline` is that of `BookedJob`. */
export type Committed = Decision & { job?: Job; deadline?: number };

const UNIQUE_VIOLATION = '23505';

function lock(sql: Sql, candidates: Candidate[]): Promise<void> {
  return lockForBooking(
    sql,
    candidates.map(({ caller, request, match }) => ({
      workspaceId: caller.workspaceId,
      clientId: request.clientId,
      whole: Boolean(request.pool || request.queueMs || (!isRefusal(match) && match.resource)),
    })),
  );
}

async function bookOnce(
  writer: JobWriter,
  commit: () => Promise<unknown>,
  all: Candidate[],
  maxQueuedJobs: number,
): Promise<(Committed | undefined)[]> {
  const { sql } = writer;
  const matches = all.flatMap(({ match }) => (isRefusal(match) ? [] : match));
  const queues = all.flatMap(({ caller, request }) => (request.queueMs ? caller.workspaceId : []));
  // Postgres runs these in order, so each read sees what the lock's last holder wrote.
  const [, keyed, usages, queued, resting] = await Promise.all([
    lock(sql, all),
    readKeyedJobs(sql, all),
    readUsages(sql, matches, matches.length),
    countQueued(sql, queues),
    findResting(sql, queues),
  ]);
  // A caller that has given up may have retried elsewhere, and been told that nothing ran. Asked under the
  // lock, this keeps that answer true however long we stalled.
  const candidates = all.filter(({ request }) => !request.isAbandoned());
  const decisions: Committed[] = decideBatch(candidates, { keyed, usages, queued, resting, maxQueuedJobs });

  const decided = new Map(candidates.map(({ request }, index) => [request.jobId, decisions[index]!]));
  const created = candidates.flatMap(({ request, caller, unfitSchemas }, index): NewJob | [] => {
    const decision = decisions[index]!;
    if (decision.kind === 'admitted') return { request, caller, booking: decision.booking };
    if (decision.kind !== 'queued') return [];
    const target = { workspaceId: caller.workspaceId, callerId: caller.apiKeyId, ...request };
    return {
      request,
      caller,
      lane: laneOf(target, unfitSchemas!, waitingForObstacle(request, decision.obstacle)),
    };
  });
  const deadline = performance.now() + writer.timeouts.ackTimeoutMs;
  for (const job of created.length > 0 ? await createJobs(writer, commit, created) : [])
    Object.assign(decided.get(job.id)!, { job, deadline });
  return all.map(({ request }) => decided.get(request.jobId));
}

/** Answers undefined for a request that its caller abandoned. */
export async function bookBatch(
  lifecycle: Lifecycle,
  candidates: Candidate[],
  maxQueuedJobs: number,
): Promise<(Committed | undefined)[]> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await lifecycle.inBooking((writer, commit) =>
        bookOnce(writer, commit, candidates, maxQueuedJobs),
      );
    } catch (error) {
      // Another replica used one of these keys for another client, so under another lock. We see its job now.
      if ((error as { code?: string }).code !== UNIQUE_VIOLATION || attempt > candidates.length) throw error;
    }
  }
}
