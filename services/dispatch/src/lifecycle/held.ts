// A restored or failed-over database has forgotten offers that were made, so the jobs that it shows as queued are held.
// What holds them is their lane's `written_in`. A job's `restore` is for people, and outlasts the lane.
import type { Sql } from '@karma-rpa/runtime/postgres';
import { countJobs, IS_HELD } from '../db/lanes.ts';
import { laneOf, type Lane } from '../job/lane.ts';
import { AN_ADMIN, ITS_TURN } from '../job/waiting-for.ts';
import { changeLanes } from './lanes.ts';
import type { Lifecycle } from './lifecycle.ts';
import { forQueuedJobs, type Selection } from './queue-batches.ts';
import { applies, changedJob, onEvent } from './statement.ts';

/** Marks those of the queued jobs that are held. It needs the workspace's lock. */
export async function markHeldJobs(sql: Sql, jobIds: string[]): Promise<void> {
  await sql(
    `UPDATE dispatch.jobs j SET restore = 'held'
     WHERE id = ANY ($1) AND restore IS DISTINCT FROM 'held'
       AND (SELECT ${IS_HELD} FROM dispatch.lanes l WHERE l.id = j.lane_id)`,
    [jobIds],
  );
}

const NOTE_HELD = 'UPDATE dispatch.lanes SET held = held OR $2, waiting_for = $3 WHERE id = $1';

/** Marks every held lane that is new to us, with its jobs, and returns how many jobs that was. */
export async function markHeldLanes(lifecycle: Lifecycle): Promise<number> {
  const lanes = await lifecycle.prepared.sql<{ id: string; workspaceId: string; depth: number }>(
    `SELECT id, workspace_id AS "workspaceId", depth FROM dispatch.lanes l WHERE ${IS_HELD} AND NOT held`,
    [],
  );
  for (const { id, workspaceId } of lanes) {
    await forQueuedJobs(lifecycle, workspaceId, ['unmarkedInLane', id], async ({ sql }, jobIds) => {
      await markHeldJobs(sql, jobIds);
      await sql(NOTE_HELD, [id, false, AN_ADMIN]);
    });
    await lifecycle.sql(NOTE_HELD, [id, true, AN_ADMIN]);
  }
  return countJobs(lanes);
}

const LIFT_HOLD = onEvent('hold_lifted')`
  UPDATE dispatch.jobs j SET lane_id = $2, restore = 'released' WHERE id = ANY ($1) AND ${applies}
  RETURNING ${changedJob}`;

/** Moves a held lane's jobs, or only one of them, to a lane of this database. They keep their places in the order. */
export function releaseHeldJobs(lifecycle: Lifecycle, lane: Lane, jobId?: string): Promise<number> {
  const open = laneOf(lane, lane.avoid, ITS_TURN);
  const selection: Selection = jobId ? ['jobInLane', jobId, lane.id] : ['frontOfLane', lane.id];
  return forQueuedJobs(lifecycle, lane.workspaceId, selection, async (writer, jobIds, laneIds) => {
    await writer.write(LIFT_HOLD, [jobIds, await changeLanes(writer.sql, laneIds, open)]);
  });
}
