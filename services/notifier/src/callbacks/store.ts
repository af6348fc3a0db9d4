import type { Callback } from '@karma-rpa/rpc/notifier';
import { columns, deleteInBatches, withoutNulls, type Sql } from '@karma-rpa/runtime/postgres';
import type { Outcome } from '../deliveries/outcome.ts';
import { SHARES, type LineCount } from './lines.ts';

export interface OpenCallback {
  id: string;
  workspaceId: string;
  subjectId: string;
  event: string;
  createdAt: Date;
  attempts: number;
}

const IS_OPEN = `status = 'pending' AND due_at IS NULL`;
const FIRST_WAITING = (where: string): string =>
  `SELECT line, due_at FROM notifier.callbacks WHERE due_at IS NOT NULL AND ${where} ORDER BY line, due_at LIMIT 1`;

/** The longest waiting first. It hops from the front of one line to the next, so their depth costs nothing. */
export function readDueLines(sql: Sql): Promise<LineCount[]> {
  return sql(
    `WITH RECURSIVE front AS (
       (${FIRST_WAITING('true')})
       UNION ALL SELECT next.* FROM front, LATERAL (${FIRST_WAITING('line > front.line')}) next
     )
     SELECT line, (SELECT count(*) FROM (
       SELECT FROM notifier.callbacks WHERE line = front.line AND due_at <= now() ORDER BY due_at LIMIT ${SHARES.line}) due)
     FROM front WHERE due_at <= now() ORDER BY due_at`,
  );
}

/** It takes a lock until the transaction ends, so that replicas do not both fill the same room. */
export async function countOpen(sql: Sql): Promise<LineCount[]> {
  await sql(`SELECT pg_advisory_xact_lock(hashtext('karma.callbacks'), 0)`);
  return sql(`SELECT line, count(*) FROM notifier.callbacks WHERE ${IS_OPEN} GROUP BY line`);
}

/** Takes that many from the front of each line, and returns their ids. */
export async function openFronts(sql: Sql, lines: LineCount[]): Promise<string[]> {
  const rows = await sql<{ id: string }>(
    `UPDATE notifier.callbacks SET due_at = NULL WHERE id = ANY (ARRAY(
       SELECT id FROM unnest($1::text[], $2::integer[]) AS given (line, count), LATERAL (
         SELECT id FROM notifier.callbacks WHERE line = given.line AND due_at <= now() ORDER BY due_at LIMIT given.count
       ) front))
     RETURNING id`,
    columns(lines, 'line', 'count'),
  );
  return rows.map(({ id }) => id);
}

export async function readOpen(sql: Sql, id: string): Promise<OpenCallback | undefined> {
  const [callback] = await sql<OpenCallback>(
    `SELECT id, workspace_id AS "workspaceId", subject_id AS "subjectId", event, created_at AS "createdAt", attempts
     FROM notifier.callbacks WHERE id = $1 AND ${IS_OPEN}`,
    [id],
  );
  return callback;
}

/** If an attempt stalled and was handed out again, only the first of the two to end counts. */
export async function noteOutcome(
  sql: Sql,
  { id, attempts }: OpenCallback,
  outcome: Outcome,
  retryInMs?: number,
): Promise<void> {
  await sql(
    `UPDATE notifier.callbacks
     SET attempts = $3, status = $4, last_error = $5, delivered_at = $6, due_at = now() + $7 * interval '1 ms'
     WHERE id = $1 AND attempts = $2 AND ${IS_OPEN}`,
    [id, attempts, outcome.attempts, outcome.status, outcome.lastError, outcome.deliveredAt, retryInMs],
  );
}

export async function listCallbacks(sql: Sql, workspaceId: string, subjectId: string): Promise<Callback[]> {
  const rows = await sql<Callback>(
    `SELECT id, event, status, attempts, last_error AS "lastError", created_at AS "createdAt",
       due_at AS "nextAttemptAt", delivered_at AS "deliveredAt"
     FROM notifier.callbacks WHERE workspace_id = $1 AND subject_id = $2 ORDER BY created_at, event`,
    [workspaceId, subjectId],
  );
  return rows.map(withoutNulls);
}

export async function resendCallbacks(sql: Sql, workspaceId: string, subjectId: string): Promise<number> {
  const { length } = await sql(
    `UPDATE notifier.callbacks
     SET status = 'pending', due_at = now(), attempts = CASE WHEN status = 'failed' THEN 0 ELSE attempts END
     WHERE workspace_id = $1 AND subject_id = $2 AND (status = 'failed' OR due_at > now()) RETURNING 1`,
    [workspaceId, subjectId],
  );
  return length;
}

export function pruneCallbacks(sql: Sql, retentionDays: number): Promise<number> {
  const expired = `status <> 'pending' AND created_at < now() - $1 * interval '1 day'`;
  return deleteInBatches(sql, 'notifier.callbacks', expired, [retentionDays]);
}
