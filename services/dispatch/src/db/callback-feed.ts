import type { CallbackEventName } from '@karma-rpa/protocol/callbacks';
import type { CallbackEvent, ListCallbackEventsRequest } from '@karma-rpa/rpc/sources';
import { readFeed } from '@karma-rpa/runtime/feed';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Job } from '../job/job.ts';
import { JOB_COLUMNS } from './job-columns.ts';

const ofJobs = (at: string): string => `
  SELECT ${at} AS at, id, workspace_id AS "workspaceId", id AS "subjectId", callback_url AS url,
    coalesce(octet_length(output_json), 0) + coalesce(octet_length(late_output_json), 0) AS bytes
  FROM dispatch.jobs WHERE callback_url IS NOT NULL`;

const FEEDS: Record<CallbackEventName, string> = {
  'job.ended': ofJobs('ended_at'),
  'job.late_result': ofJobs('late_at'),
  'batch.ended': `SELECT at, id, workspace_id AS "workspaceId", batch_id AS "subjectId", callback_url AS url, 0 AS bytes
    FROM dispatch.batch_ends`,
};

export function readCallbackFeed(
  sql: Sql,
  request: ListCallbackEventsRequest,
): ReturnType<typeof readFeed<CallbackEvent>> {
  return readFeed(sql, request, FEEDS[request.event as CallbackEventName], []);
}

export type KeyedJob = Job & { callersKey: string | null };

/** With the key that its caller gave it, also if it has given that up since. */
export async function readCallingJob(sql: Sql, jobId: string): Promise<KeyedJob | undefined> {
  const [job] = await sql<KeyedJob>(
    `SELECT ${JOB_COLUMNS}, coalesce(j.idempotency_key, j.former_key) AS "callersKey" FROM dispatch.jobs j WHERE id = $1`,
    [jobId],
  );
  return job;
}
