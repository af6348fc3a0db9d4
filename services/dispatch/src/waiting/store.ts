import { LARGE_BYTES } from '@karma-rpa/runtime';
import { columns, type Sql } from '@karma-rpa/runtime/postgres';
import { LISTED_COLUMNS, type Job } from '../db/entities.ts';

/** Those of the jobs whose status is no longer the one given. One with large outputs comes without them. */
export function readChangedBriefly(
  sql: Sql,
  known: Pick<Job, 'id' | 'status'>[],
): Promise<(Job & { outputBytes: number })[]> {
  const ifSmall = (column: string): string => `CASE WHEN size.bytes < ${LARGE_BYTES} THEN ${column} END`;
  return sql(
    `SELECT ${LISTED_COLUMNS}, size.bytes AS "outputBytes",
       ${ifSmall('j.output_json')} AS "outputJson", ${ifSmall('j.late_output_json')} AS "lateOutputJson"
     FROM unnest($1::uuid[], $2::text[]) AS known (id, status)
     JOIN dispatch.jobs j ON j.id = known.id AND j.status <> known.status,
     LATERAL (SELECT coalesce(octet_length(j.output_json), 0) + coalesce(octet_length(j.late_output_json), 0)) size (bytes)`,
    columns(known, 'id', 'status'),
  );
}
