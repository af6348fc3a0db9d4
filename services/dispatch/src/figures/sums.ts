// Adds a stretch of history to the figures.
import type { Sql } from '@karma-rpa/runtime/postgres';
import { HISTORY } from '../db/job-history.ts';
import { ALL_CLIENTS, DAY_MINUTES, QUARTER_MINUTES, SPANS, startOfSpan } from './spans.ts';

/** For one capability and day. Further kinds of error are counted together, so that no wording can swell the figures. */
export const MAX_PATTERNS = 100;
/** No error has this pattern, since patterns are trimmed. */
export const OTHER_ERRORS = `' '`;

const SUMS = {
  succeeded: `count(*) FILTER (WHERE status = 'succeeded')`,
  failed: `count(*) FILTER (WHERE status = 'failed')`,
  timed_out: `count(*) FILTER (WHERE status = 'timed_out')`,
  cancelled: `count(*) FILTER (WHERE status = 'cancelled')`,
  runs: 'count(busy_ms)',
  // Bad data and a cancel say nothing about the machine.
  failed_runs: `count(busy_ms) FILTER (WHERE reason NOT IN ('business_failure', 'cancelled'))`,
  busy_ms: 'coalesce(sum(busy_ms), 0)',
  cost_total: 'sum(cost_total)',
  cost_billed: 'sum(cost_billed)',
};
type Column = keyof typeof SUMS;
const COLUMNS = Object.keys(SUMS) as Column[];
export const CLIENT_COLUMNS: Column[] = ['failed', 'timed_out', 'runs', 'failed_runs', 'busy_ms'];

const summed = (columns: Column[]): string => columns.map((column) => `sum(${column})`).join();
const increased = (columns: Column[]): string =>
  columns.map((column) => `${column} = f.${column} + excluded.${column}`).join();

const LEVELS = [
  ...SPANS.allClients.map((minutes) => `(false, ${minutes})`),
  ...SPANS.perClient.map((minutes) => `(true, ${minutes})`),
];
/** After FROM. It repeats each row for every span that holds it. */
const IN_EACH_SPAN = `JOIN (VALUES ${LEVELS.join()}) AS span (per_client, minutes) ON client_id IS NOT NULL OR NOT per_client`;
const KEY = 'workspace_id, per_client, minutes, at, client_id, capability, pool';
const KEY_VALUES = `workspace_id, per_client, minutes, ${startOfSpan('minutes', 'at')},
  CASE WHEN per_client THEN client_id ELSE ${ALL_CLIENTS} END, capability, coalesce(pool, '')`;

const ADD = `
  WITH history AS MATERIALIZED (${HISTORY}), quarters AS (
    SELECT workspace_id, client_id, capability, pool, ${startOfSpan(QUARTER_MINUTES, 'at')} AS at,
      ${COLUMNS.map((column) => `${SUMS[column]} AS ${column}`).join()}
    FROM history GROUP BY 1, 2, 3, 4, 5
  ), jobs AS (
    INSERT INTO dispatch.job_figures AS f (${KEY}, ${COLUMNS.join()})
    SELECT ${KEY_VALUES}, ${summed(COLUMNS)} FROM quarters ${IN_EACH_SPAN}
    GROUP BY 1, 2, 3, 4, 5, 6, 7
    ON CONFLICT (${KEY}) DO UPDATE SET ${increased(COLUMNS)}
  ), clients AS (
    INSERT INTO dispatch.client_figures AS f (workspace_id, minutes, at, client_id, ${CLIENT_COLUMNS.join()})
    SELECT workspace_id, minutes, ${startOfSpan('minutes', 'at')}, client_id, ${summed(CLIENT_COLUMNS)}
    FROM quarters, unnest(ARRAY[${SPANS.clientTotals.join()}]) AS minutes WHERE client_id IS NOT NULL GROUP BY 1, 2, 3, 4
    ON CONFLICT (workspace_id, minutes, at, client_id) DO UPDATE SET ${increased(CLIENT_COLUMNS)}
  ), errors AS (
    SELECT *, ${startOfSpan(DAY_MINUTES, 'at')} AS day FROM history WHERE pattern IS NOT NULL
  ), known AS (
    SELECT workspace_id, capability, day, ARRAY(
      SELECT DISTINCT pattern FROM dispatch.error_figures f
      WHERE (f.workspace_id, per_client, minutes, f.at, client_id, f.capability)
        = (d.workspace_id, false, ${DAY_MINUTES}, day, ${ALL_CLIENTS}, d.capability) AND pattern <> ${OTHER_ERRORS}
    ) AS patterns
    FROM (SELECT DISTINCT workspace_id, capability, day FROM errors) d
  ), admitted AS (
    SELECT workspace_id, capability, day, events, CASE
      WHEN pattern = ANY (patterns) OR cardinality(patterns) + row_number() OVER (
        PARTITION BY workspace_id, capability, day ORDER BY pattern = ANY (patterns), cardinality(events) DESC, pattern
      ) <= ${MAX_PATTERNS} THEN pattern ELSE ${OTHER_ERRORS} END AS pattern
    FROM (
      SELECT workspace_id, capability, day, pattern, array_agg((id, client_id, pool, at, reason)) AS events
      FROM errors GROUP BY 1, 2, 3, 4
    ) kinds JOIN known USING (workspace_id, capability, day)
  )
  INSERT INTO dispatch.error_figures AS f (${KEY}, reason, pattern, jobs, example_job_id)
  SELECT ${KEY_VALUES}, reason, pattern, count(*), max(id::text)::uuid
  FROM admitted
  CROSS JOIN unnest(events) AS event (id uuid, client_id uuid, pool text, at timestamptz(3), reason text) ${IN_EACH_SPAN}
  GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9
  ON CONFLICT (${KEY}, reason, pattern) DO UPDATE
  SET jobs = f.jobs + excluded.jobs, example_job_id = greatest(f.example_job_id, excluded.example_job_id)`;

export async function addToFigures(sql: Sql, since: Date, until: Date): Promise<void> {
  await sql(ADD, [since, until]);
}
