// A pause and a cancel take the workspace's lock, so no row starts once they have returned.
import { Fault } from '@karma-rpa/runtime';
import { lockBatch, type Batch } from '../db/batches.ts';
import { reopenLanes } from '../lifecycle/lanes.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';

const PAUSE = 'INSERT INTO dispatch.paused_batches VALUES ($1) ON CONFLICT DO NOTHING';
const RESUME = 'DELETE FROM dispatch.paused_batches WHERE batch_id = $1';

/** Whether a pause, or its end, would change the batch. It throws for a batch that can have neither. */
export function changesPause(batch: Batch, paused: boolean): boolean {
  if (batch.cancellingBy) throw new Fault('conflict', 'batch_ended', 'The batch is being cancelled.');
  if (!batch.endedAt) return batch.paused !== paused;
  if (paused || batch.cancelledAt) throw new Fault('conflict', 'batch_ended', 'The batch has ended.');
  return false;
}

export function setPaused(lifecycle: Lifecycle, { id, workspaceId }: Batch, paused: boolean): Promise<void> {
  return lifecycle.inWorkspace(workspaceId, async ({ sql }) => {
    const batch = await lockBatch(sql, id);
    if (!batch || !changesPause(batch, paused)) return;
    await sql(paused ? PAUSE : RESUME, [id]);
    if (!paused) await reopenLanes(sql, workspaceId, id);
  });
}

/** The pause keeps its jobs in the queue until they are ended, also those that come back for another attempt. */
export function beginCancel(lifecycle: Lifecycle, { id, workspaceId }: Batch, by: string): Promise<void> {
  return lifecycle.inWorkspace(workspaceId, async ({ sql }) => {
    const begun = await sql(
      `UPDATE dispatch.batches SET cancelling_by = $2, cancelled_at = now(), worked_at = now()
       WHERE id = $1 AND ended_at IS NULL AND cancelling_by IS NULL RETURNING id`,
      [id, by],
    );
    if (begun.length > 0) await sql(PAUSE, [id]);
  });
}
