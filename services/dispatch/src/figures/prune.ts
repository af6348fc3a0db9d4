import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Config } from '../config.ts';
import { DAY_MINUTES, startOfSpan } from './spans.ts';

const BATCH_ROWS = 5000;

/** Whole days go, so that the spans that stay agree with each other. */
export async function pruneFigures(
  sql: Sql,
  { figureRetentionDays, jobRetentionDays }: Pick<Config, 'figureRetentionDays' | 'jobRetentionDays'>,
): Promise<void> {
  const retentionDays = {
    job_figures: figureRetentionDays,
    client_figures: figureRetentionDays,
    queue_figures: figureRetentionDays,
    // An error's words may quote its job's data.
    error_figures: Math.min(figureRetentionDays, jobRetentionDays),
  };
  for (const [table, days] of Object.entries(retentionDays)) {
    const before = startOfSpan(DAY_MINUTES, `now() - $1 * interval '1 day'`);
    const statement = `DELETE FROM dispatch.${table} WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM dispatch.${table} WHERE timezone('UTC', at) < timezone('UTC', ${before})
      ORDER BY timezone('UTC', at) LIMIT ${BATCH_ROWS} FOR UPDATE SKIP LOCKED)) RETURNING 1`;
    while ((await sql(statement, [days])).length === BATCH_ROWS);
  }
}
