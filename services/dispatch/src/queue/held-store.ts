// A restored or failed-over database has forgotten offers that were made, so the jobs that it shows as queued are held.
// What holds them is their lane's `written_in`. The marks here are for people, and outlast the lane.
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { lockWorkspace } from '../admission/ledger-store.ts';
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
         ORDER BY priority DESC, created_at, id LIMIT ${BATCH_SIZE}`,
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
