// The ways into and out of the queue for a job that exists. Every write needs the workspace's lock.
import type { EndReason } from '@karma-rpa/protocol';
import { columns, type Database, type Sql } from '@karma-rpa/runtime/postgres';
import { lockWorkspace } from '../admission/ledger-store.ts';
import { noteUnstarted, RETURNING_JOB, type ChangedJob } from '../jobs/change.ts';
import { markHeldJobs } from './held-store.ts';
import type { NewLane } from './lane.ts';
import { addToLanes, IS_HELD, takeFromLanes } from './lane-store.ts';

export interface WaitingJob {
  jobId: string;
  laneId: string;
  inputBytes: number;
  createdAt: Date;
}

const WAITING_JOB = `j.id AS "jobId", l.id AS "laneId", j.bytes AS "inputBytes", j.created_at AS "createdAt"`;

/** Of the lane `l`. Asking whether it is held here, in the booking's transaction, covers a failover of a moment ago. */
const firstJobs = (count: string): string => `
  SELECT id, priority, created_at, rejections, octet_length(input_json) AS bytes FROM dispatch.jobs
  WHERE lane_id = l.id AND status = 'queued' AND queue_deadline > clock_timestamp()
    AND (offer_after > clock_timestamp()) IS NOT TRUE AND NOT ${IS_HELD}
  ORDER BY priority DESC, created_at, id LIMIT ${count}`;

/** The first `count` jobs of each lane, all in the queue's order. */
export function readNextJobs(sql: Sql, lanes: { id: string; count: number }[]): Promise<WaitingJob[]> {
  return sql(
    `SELECT ${WAITING_JOB} FROM unnest($1::uuid[], $2::integer[]) AS asked (id, count)
     JOIN dispatch.lanes l USING (id), LATERAL (${firstJobs('asked.count')}) j
     ORDER BY j.priority DESC, j.created_at, j.id`,
    columns(lanes, 'id', 'count'),
  );
}

/**
 * Near the front of these lanes, the jobs that have been rejected least. Once others than those `onTrial` were rejected,
 * the furthest back come first: jobs that a machine will not take often come in a row, such as one supplier's invoices.
 */
export function readLeastRejected(
  sql: Sql,
  laneIds: string[],
  onTrial: string[],
  count: number,
): Promise<WaitingJob[]> {
  return sql(
    `SELECT ${WAITING_JOB} FROM dispatch.lanes l, LATERAL (${firstJobs('1000')}) j WHERE l.id = ANY ($1)
     ORDER BY j.rejections, row_number() OVER (ORDER BY j.priority DESC, j.created_at, j.id)
       * CASE WHEN bool_or(j.rejections > 0 AND j.id <> ALL ($2)) OVER () THEN -1 ELSE 1 END
     LIMIT $3`,
    [laneIds, onTrial, count],
  );
}

/** Puts a job whose offer was withdrawn back at its old place in the order. */
export async function requeueJob(sql: Sql, jobId: string, lane: NewLane): Promise<ChangedJob[]> {
  const [laneId] = await addToLanes(sql, [lane]);
  return sql(
    `UPDATE dispatch.jobs j
     SET status = 'queued', lane_id = $2, attempt = attempt + 1, client_id = CASE WHEN pool IS NULL THEN client_id END,
         number = NULL, resource_id = NULL, resource_number = NULL, offered_at = NULL
     WHERE id = $1
     ${RETURNING_JOB}`,
    [jobId, laneId],
  );
}

export interface QueueEnding {
  reason: EndReason;
  error?: string;
  /** The key or user that cancels. */
  by?: string;
}

const SELECTIONS = {
  job: 'id = $1',
  lanes: 'lane_id = ANY ($1)',
  overdueIn: 'workspace_id = $1 AND queue_deadline <= now()',
};

const BATCH_SIZE = 1000;

/** Ends the selected jobs that still wait, a batch to a transaction, and returns how many there were. */
export async function endQueuedJobs(
  db: Database,
  workspaceId: string,
  [selection, value]: [keyof typeof SELECTIONS, string | string[]],
  { reason, error, by }: QueueEnding,
  onEnded: (jobs: ChangedJob[]) => void,
): Promise<number> {
  const status = reason === 'cancelled' ? 'cancelled' : reason === 'queue_timeout' ? 'timed_out' : 'failed';
  for (let total = 0; ;) {
    const jobs = await db.transaction(async (_orm, sql) => {
      await lockWorkspace(sql, workspaceId);
      const chosen = await sql<{ id: string }>(
        `SELECT id FROM dispatch.jobs WHERE status = 'queued' AND ${SELECTIONS[selection]} LIMIT ${BATCH_SIZE}`,
        [value],
      );
      const jobIds = chosen.map(({ id }) => id);
      await markHeldJobs(sql, jobIds);
      const ended = await sql<ChangedJob & { laneId: string }>(
        `UPDATE dispatch.jobs j
         SET status = $1, reason = $2, ended_at = now(), cancelled_by = $4, ${noteUnstarted('true', `$2 = 'cancelled'`)},
             error = CASE WHEN $2 <> 'queue_timeout' THEN $3 ELSE (
               SELECT waiting_for ->> 'message' FROM dispatch.lanes WHERE id = j.lane_id) END
         WHERE id = ANY ($5)
         ${RETURNING_JOB}, j.lane_id AS "laneId"`,
        [status, reason, error, by, jobIds],
      );
      await takeFromLanes(
        sql,
        ended.map(({ laneId }) => laneId),
      );
      return ended;
    });
    onEnded(jobs);
    total += jobs.length;
    if (jobs.length < BATCH_SIZE) return total;
  }
}

export async function hasOverdueJobs(sql: Sql, workspaceId: string): Promise<boolean> {
  const [row] = await sql<{ overdue: boolean }>(
    `SELECT queue_deadline <= now() AS overdue FROM dispatch.jobs
     WHERE workspace_id = $1 AND status = 'queued' AND queue_deadline IS NOT NULL ORDER BY queue_deadline LIMIT 1`,
    [workspaceId],
  );
  return row?.overdue === true;
}
