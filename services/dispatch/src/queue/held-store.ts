// A restored or failed-over database has forgotten offers that were made, so the jobs that it shows as queued are held.
// What holds them is their lane's `written_in`. The marks here are for people, and outlast the lane.
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { lockWorkspace } from '../admission/ledger-store.ts';
import type { JobOfClient } from '../jobs/answer-store.ts';
import { RETURNING_JOB, type ChangedJob } from '../jobs/change.ts';
import { laneOf, type Lane } from './lane.ts';
import { addToLanes, countJobs, IS_HELD, takeFromLanes } from './lane-store.ts';
import { AN_ADMIN, ITS_TURN } from './waiting-for.ts';

const BATCH_SIZE = 2000;

/** Marks those of the queued jobs that are held. It needs the workspace's lock. */
export async function markHeldJobs(sql: Sql, jobIds: string[]): Promise<void> {
  await sql(
    `UPDATE dispatch.jobs j SET restore = 'held'
     WHERE id = ANY ($1) AND restore IS DISTINCT FROM 'held'
       AND (SELECT ${IS_HELD} FROM dispatch.lanes l WHERE l.id = j.lane_id)`,
    [jobIds],
  );
}

/** Marks every held lane that is new to us, with its jobs, and returns how many jobs that was. */
export async function markHeldLanes(db: Database): Promise<number> {
  const lanes = await db.prepared.sql<{ id: string; workspaceId: string; depth: number }>(
    `SELECT id, workspace_id AS "workspaceId", depth FROM dispatch.lanes l WHERE ${IS_HELD} AND NOT held`,
    [],
  );
  for (const { id, workspaceId } of lanes) {
    for (let isDone = false; !isDone;) {
      isDone = await db.transaction(async (_orm, sql) => {
        await lockWorkspace(sql, workspaceId);
        const jobs = await sql<{ id: string }>(
          `SELECT id FROM dispatch.jobs WHERE lane_id = $1 AND status = 'queued' AND restore IS DISTINCT FROM 'held'
           LIMIT ${BATCH_SIZE}`,
          [id],
        );
        await markHeldJobs(
          sql,
          jobs.map((job) => job.id),
        );
        const isLast = jobs.length < BATCH_SIZE;
        await sql('UPDATE dispatch.lanes SET held = $2, waiting_for = $3 WHERE id = $1', [
          id,
          isLast,
          AN_ADMIN,
        ]);
        return isLast;
      });
    }
  }
  return countJobs(lanes);
}

/** Moves a held lane's jobs, or only one of them, to a lane of this database. They keep their places in the order. */
export async function releaseHeldJobs(
  db: Database,
  lane: Lane,
  jobId: string | undefined,
  onReleased: (jobs: ChangedJob[]) => void,
): Promise<number> {
  for (let total = 0; ;) {
    const jobs = await db.transaction(async (_orm, sql) => {
      await lockWorkspace(sql, lane.workspaceId);
      const chosen = await sql<{ id: string }>(
        `SELECT id FROM dispatch.jobs WHERE lane_id = $1 AND status = 'queued' AND ($2::uuid IS NULL OR id = $2)
         LIMIT ${BATCH_SIZE}`,
        [lane.id, jobId],
      );
      if (chosen.length === 0) return [];
      await takeFromLanes(
        sql,
        chosen.map(() => lane.id),
      );
      const open = laneOf(lane, lane.avoid, ITS_TURN);
      const [laneId] = await addToLanes(
        sql,
        chosen.map(() => open),
      );
      return sql<ChangedJob>(
        `UPDATE dispatch.jobs j SET lane_id = $2, restore = 'released' WHERE id = ANY ($1) ${RETURNING_JOB}`,
        [chosen.map(({ id }) => id), laneId],
      );
    });
    onReleased(jobs);
    total += jobs.length;
    if (jobs.length < BATCH_SIZE) return total;
  }
}

export interface ReportedJob {
  workspaceId: string;
  callerId: string;
  capability: string;
}

/** The queued job, if this client may have run it after all: it rejected the job, or the job's offer may be forgotten. */
export async function findPossiblyRun(
  sql: Sql,
  { jobId, clientId }: JobOfClient,
): Promise<ReportedJob | undefined> {
  const [job] = await sql<ReportedJob>(
    `SELECT j.workspace_id AS "workspaceId", j.api_key_id AS "callerId", j.capability
     FROM dispatch.jobs j JOIN dispatch.lanes l ON l.id = j.lane_id
     WHERE j.id = $1 AND j.status = 'queued' AND coalesce(j.client_id, $2) = $2
       AND ($2 = ANY (j.rejected_by) OR j.restore IS NOT NULL OR ${IS_HELD})`,
    [jobId, clientId],
  );
  return job;
}

/** Takes the job out of the queue as one that this client runs, so that its result can settle it. */
export function assignToReporter(
  db: Database,
  workspaceId: string,
  { jobId, clientId }: JobOfClient,
): Promise<void> {
  return db.transaction(async (_orm, sql) => {
    await lockWorkspace(sql, workspaceId);
    await markHeldJobs(sql, [jobId]);
    const taken = await sql<{ laneId: string }>(
      `UPDATE dispatch.jobs
       SET status = 'running', client_id = $2, accepted_at = now(), silence_deadline = now() + interval '1 minute'
       WHERE id = $1 AND status = 'queued' RETURNING lane_id AS "laneId"`,
      [jobId, clientId],
    );
    await takeFromLanes(
      sql,
      taken.map(({ laneId }) => laneId),
    );
  });
}
