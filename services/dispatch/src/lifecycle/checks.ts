import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Job } from '../job/job.ts';

/** A check covers the job as it was read, so a late result that crosses it puts the job back on the list. */
export async function markChecked(sql: Sql, { id, lateAt }: Job): Promise<void> {
  await sql(
    `UPDATE dispatch.jobs SET checked = $2 WHERE id = $1 AND checked IS DISTINCT FROM 'late_result'`,
    [id, lateAt ? 'late_result' : 'outcome'],
  );
}
