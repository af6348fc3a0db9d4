// A job with a `notBefore` waits in a deferred lane, and moves to an ordinary one when that time has come.
import { readDueLanes } from '../db/lanes.ts';
import { laneOf } from '../job/lane.ts';
import { ITS_TURN } from '../job/waiting-for.ts';
import { changeLanes } from './lanes.ts';
import type { Lifecycle } from './lifecycle.ts';
import { forQueuedJobs } from './queue-batches.ts';
import { applies, changedJob, onEvent } from './statement.ts';

const COME_DUE = onEvent('came_due')`
  UPDATE dispatch.jobs j SET lane_id = $2 WHERE id = ANY ($1) AND ${applies} RETURNING ${changedJob}`;

export async function moveDueJobs(lifecycle: Lifecycle): Promise<void> {
  for (const lane of await readDueLanes(lifecycle.sql)) {
    const open = laneOf({ ...lane, deferred: false }, lane.avoid, ITS_TURN);
    await forQueuedJobs(
      lifecycle,
      lane.workspaceId,
      ['dueInLane', lane.id],
      async (writer, jobIds, laneIds) => {
        await writer.write(COME_DUE, [jobIds, await changeLanes(writer.sql, laneIds, open)]);
      },
    );
  }
}
