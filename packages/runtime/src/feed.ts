import type { Sql } from './postgres.ts';

export interface FeedPosition {
  at: Date | undefined;
  id: string;
}

const FIRST_ID = '00000000-0000-0000-0000-000000000000';

/**
 * For rows that carry the time of the transaction that wrote them. Transactions commit out of order, so this stops short
 * of the oldest one that this service still has open. A later statement sees every row from before it.
 */
export async function settledBefore(sql: Sql): Promise<Date> {
  // The margin covers a transaction that has read the clock and is not yet listed.
  const [settled] = await sql<{ before: Date }>(
    `SELECT (least(now(), min(xact_start)) - interval '500 ms')::timestamptz(3) AS before FROM pg_stat_activity
     WHERE datname = current_database() AND application_name = current_setting('application_name')`,
  );
  return settled!.before;
}

/**
 * Reads on as far as rows have settled, so that none is ever passed by.
 *
 * `select` yields `at` and `id` among its columns, and numbers its own parameters from $5.
 */
export async function readFeed<Row>(
  sql: Sql,
  { after, limit }: { after: FeedPosition | undefined; limit: number },
  select: string,
  parameters: unknown[],
): Promise<{ rows: Row[]; next: FeedPosition }> {
  const before = await settledBefore(sql);
  const rows = await sql<Row & FeedPosition>(
    `SELECT * FROM (${select}) feed
     WHERE at >= $1 AND (at, id) > ($1, $2) AND at < $3 ORDER BY at, id LIMIT $4`,
    [after!.at, after!.id || FIRST_ID, before, limit, ...parameters],
  );
  if (rows.length === limit) return { rows, next: rows.at(-1)! };
  return { rows, next: before > after!.at! ? { at: before, id: FIRST_ID } : after! };
}
