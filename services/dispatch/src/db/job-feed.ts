import type { ListJobEventsRequest } from '@karma-rpa/rpc/sources';
import { readFeed } from '@karma-rpa/runtime/feed';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Job } from '../job/job.ts';

const FEEDS: Record<string, { at: string; where: string }> = {
  succeeded: { at: 'ended_at', where: `status = 'succeeded'` },
  failed: { at: 'ended_at', where: `status IN ('failed', 'timed_out')` },
  late_result: { at: 'late_at', where: 'true' },
};

export type FeedJob = Pick<
  Job,
  'id' | 'clientId' | 'pool' | 'capability' | 'status' | 'reason' | 'unstarted' | 'lateAt' | 'lateReason'
>;

export function readJobFeed(sql: Sql, request: ListJobEventsRequest): ReturnType<typeof readFeed<FeedJob>> {
  const { at, where } = FEEDS[request.kind]!;
  return readFeed(
    sql,
    request,
    `SELECT ${at} AS at, id, client_id AS "clientId", pool, capability, status, reason, unstarted,
       late_at AS "lateAt", late_reason AS "lateReason"
     FROM dispatch.jobs WHERE workspace_id = $5 AND ${where}`,
    [request.workspaceId],
  );
}
