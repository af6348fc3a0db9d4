import { deleteInBatches, type Sql } from '@karma-rpa/runtime/postgres';

/**
 * A job that holds a slot stays, and so does one whose outcome is unknown until an admin has checked it. A batch's jobs
 * stay for as long as it does.
 */
const IS_DUE = `ended_at < now() - $1 * interval '1 day' AND NOT holds_slot
     AND ((has_result AND NOT interrupted) OR unstarted OR late_at IS NOT NULL OR checked IS NOT NULL)
     AND (late_at IS NULL OR late_at < now() - $1 * interval '1 day')
     AND (batch_id IS NULL OR NOT EXISTS (SELECT FROM dispatch.batches b WHERE b.id = t.batch_id))`;
const IS_LIGHT = `NOT EXISTS (SELECT FROM dispatch.files WHERE job_id = t.id)
  AND NOT EXISTS (SELECT FROM dispatch.job_progress WHERE job_id = t.id)`;

export async function pruneJobs(sql: Sql, retentionDays: number): Promise<number> {
  const light = await deleteInBatches(sql, 'dispatch.jobs', `${IS_DUE} AND ${IS_LIGHT}`, [retentionDays]);
  // A full batch of jobs with files could take gigabytes with it, and longer than a statement is given.
  return light + (await deleteInBatches(sql, 'dispatch.jobs', IS_DUE, [retentionDays], 4));
}
