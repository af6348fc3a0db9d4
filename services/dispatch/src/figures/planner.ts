import type { Sql } from '@karma-rpa/runtime/postgres';

/**
 * Until the transaction ends. The figures' tables fill faster than statistics follow, and a planner that takes one for
 * empty scans it once for each step of a chart.
 */
export async function planByIndex(sql: Sql): Promise<void> {
  await sql('SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off');
}
