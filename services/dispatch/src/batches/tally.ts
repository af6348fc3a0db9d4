// Keeps a batch's rows and counts in step with its jobs, so that reading its progress costs the same at any size.
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { noteBatchEnd } from '../db/batch-ends.ts';
import { readWithRetries } from '../db/batch-jobs.ts';
import { BATCH_COLUMNS, lockBatch, type Batch } from '../db/batches.ts';
import { recount, standingOf, updatePace } from './outcome.ts';
import { readRowsOfJobs, updateRows, type Row } from './rows.ts';
import { viewBatch } from './view.ts';

const CHANGES_PER_STEP = 250;

/**
 * Writes rows with the counts that follow from them. A batch ends with its last open row, and opens again with a retry.
 * It needs the batch's lock, and takes the batch's `startedRows` and `pace` as they are given.
 */
export async function saveRows(sql: Sql, batch: Batch, before: Row[], after: Row[]): Promise<void> {
  await updateRows(sql, batch.id, after);
  const counts = recount(batch.counts, before, after);
  const isOver = counts.queued === 0 && batch.startedRows === batch.rowCount;
  const [saved] = await sql<Batch>(
    `UPDATE dispatch.batches
     SET counts = $2, started_rows = $3, pace = $4, ended_at = CASE WHEN $5 THEN coalesce(ended_at, now()) END,
         cancelling_by = CASE WHEN NOT $5 THEN cancelling_by END, cancelled_at = CASE WHEN $5 OR ended_at IS NULL THEN cancelled_at END,
         worked_at = CASE WHEN started_rows = $3 THEN worked_at ELSE now() END
     WHERE id = $1 RETURNING ${BATCH_COLUMNS}`,
    [batch.id, counts, batch.startedRows, batch.pace, isOver],
  );
  if (!isOver || batch.endedAt) return;
  await sql('DELETE FROM dispatch.paused_batches WHERE batch_id = $1', [batch.id]);
  const { id: batchId, workspaceId, callbackUrl } = batch;
  if (!callbackUrl) return;
  const { callerId: _, ...view } = viewBatch(saved!);
  const told = Object.fromEntries(Object.entries(view).map(([name, value]) => [name, value ?? null]));
  await noteBatchEnd(sql, { workspaceId, batchId, callbackUrl, batch: told });
}

/**
 * Brings the rows of these jobs up to date. A job that is no row's yet is the retry of one whose own change is still
 * to come, and that will lead here. It needs the batch's lock.
 */
export async function followJobs(sql: Sql, batch: Batch, jobIds: string[]): Promise<void> {
  const rows = await readRowsOfJobs(sql, jobIds);
  const retriesOf = await readWithRetries(sql, jobIds);
  const moves = rows.flatMap((row) => {
    const job = retriesOf(row.jobId).findLast(({ batchId }) => batchId === batch.id);
    return job ? { row, job } : [];
  });
  const open = moves.filter(({ row }) => row.outcome === 'queued').map(({ job }) => job);
  await saveRows(
    sql,
    { ...batch, pace: updatePace(batch.pace, open) },
    moves.map(({ row }) => row),
    moves.map(({ row, job }) => ({ ...row, ...standingOf(job), jobId: job.id })),
  );
}

/** Counts some of a batch's changes, and says whether there may be more. */
function tallyStep(db: Database, batchId: string): Promise<boolean> {
  return db.transaction(async (_orm, sql) => {
    const batch = await lockBatch(sql, batchId);
    const changes = await sql<{ jobId: string }>(
      `DELETE FROM dispatch.batch_changes WHERE batch_id = $1 AND id = ANY (ARRAY(
         SELECT id FROM dispatch.batch_changes WHERE batch_id = $1 ORDER BY id LIMIT ${CHANGES_PER_STEP}))
       RETURNING job_id AS "jobId"`,
      [batchId],
    );
    const jobIds = changes.map(({ jobId }) => jobId);
    if (batch?.phase === 'accepted' && jobIds.length > 0) await followJobs(sql, batch, jobIds);
    return changes.length === CHANGES_PER_STEP;
  });
}

export async function tallyBatch(db: Database, batchId: string): Promise<void> {
  while (await tallyStep(db, batchId));
}

/** Batches take turns, so that a large one that is being cancelled keeps no other's progress back. */
export async function tallyBatches(db: Database): Promise<void> {
  for (let hasMore = true; hasMore;) {
    // It skips from one batch's changes to the next's, however many each has.
    const changed = await db.sql<{ id: string }>(
      `WITH RECURSIVE changed (id) AS (
         (SELECT batch_id FROM dispatch.batch_changes ORDER BY 1 LIMIT 1)
         UNION ALL
         SELECT (SELECT batch_id FROM dispatch.batch_changes WHERE batch_id > changed.id ORDER BY 1 LIMIT 1)
         FROM changed WHERE id IS NOT NULL
       ) SELECT id FROM changed WHERE id IS NOT NULL`,
    );
    hasMore = false;
    for (const { id } of changed) if (await tallyStep(db, id)) hasMore = true;
  }
}
