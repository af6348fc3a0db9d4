// Fills the jobs table by SQL, with copies of a job that dispatch itself wrote.
import type { Site, WorkingSite } from './karma.ts';

const HISTORY_MS = 30 * 86_400_000;

/** Keeps a copy of one job that fits the condition, and empties the table. */
export async function keepAsModel({ stack }: Site, condition: string): Promise<void> {
  await stack.sql(`
    DROP TABLE IF EXISTS model;
    CREATE TABLE model AS SELECT * FROM dispatch.jobs WHERE ${condition} LIMIT 1;
    TRUNCATE dispatch.jobs CASCADE`);
}

/** Inserts a copy for each row of `rows`, which has its time in `at`. `changes` holds SQL for each column that differs. */
export async function copyModel(
  { stack }: Site,
  rows: string,
  changes: Record<string, string>,
  parameters: unknown[],
): Promise<void> {
  const columns = await stack.sql<{ name: string; isTime: boolean }>(
    `SELECT column_name AS name, udt_name = 'timestamptz' AS "isTime" FROM information_schema.columns
     WHERE table_schema = 'dispatch' AND table_name = 'jobs' AND is_generated = 'NEVER'`,
  );
  // Ordered by time, like the ids that dispatch makes.
  const id = `(lpad(to_hex((extract(epoch FROM row.at) * 1000)::bigint), 12, '0') || right(gen_random_uuid()::text, 23))::uuid`;
  const values = columns.map(({ name, isTime }) => {
    if (name === 'id') return id;
    return changes[name] ?? (isTime ? `row.at + (model.${name} - model.created_at)` : `model.${name}`);
  });
  await stack.sql(
    `INSERT INTO dispatch.jobs (${columns.map(({ name }) => name).join()})
     SELECT ${values.join()} FROM model, (${rows}) AS row`,
    parameters,
  );
}

/** Does now what Postgres would otherwise do in the middle of a round. */
export async function settle({ stack }: Site): Promise<void> {
  await stack.sql('VACUUM ANALYZE');
  await stack.sql('CHECKPOINT');
}

/**
 * Replaces the jobs by a month of ended ones, of which one in 49 failed. Half belong to the working machines and have
 * idempotency keys, and half to the others. The indexes stay in place, so they grow as they would have.
 */
export async function seedHistory(site: WorkingSite, count: number, otherClientIds: string[]): Promise<void> {
  await keepAsModel(site, "status = 'succeeded'");
  const rows = `
    SELECT i, ($1::uuid[])[1 + i % cardinality($1)] AS client_id, 1 + i / cardinality($1) AS number,
      now() - (1 - i::float8 / $2::integer) * interval '${HISTORY_MS} ms' AS at
    FROM generate_series(0, $2::integer - 1) AS i`;
  const changes = {
    client_id: 'row.client_id',
    number: 'row.number',
    idempotency_key: 'CASE WHEN $3 THEN gen_random_uuid()::text END',
    status: "CASE WHEN i % 49 = 0 THEN 'failed' ELSE 'succeeded' END",
    reason: "CASE WHEN i % 49 = 0 THEN 'capability_failed' END",
  };
  await Promise.all([
    copyModel(site, rows, changes, [site.dispatch.clientIds, Math.ceil(count / 2), true]),
    copyModel(site, rows, changes, [otherClientIds, Math.floor(count / 2), false]),
  ]);
  await settle(site);
}
