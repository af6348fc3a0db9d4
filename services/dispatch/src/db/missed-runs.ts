import { PAUSING_REASONS } from '@karma-rpa/protocol/schedules';
import type { ListMissedRunsRequest, MissedRun } from '@karma-rpa/rpc/sources';
import { readFeed } from '@karma-rpa/runtime/feed';
import type { Sql } from '@karma-rpa/runtime/postgres';

/** A tick is refused only once its job is in the queue, so those jobs belong to the feed too. */
const FEED = `
  SELECT at, run.id, s.id AS "scheduleId", s.name, due_at AS "dueAt", reason, job_id AS "jobId"
  FROM (
    SELECT recorded_at AS at, id, schedule_id, due_at, outcome AS reason, job_id FROM dispatch.ticks
    WHERE outcome NOT IN ('started', 'manual')
    UNION ALL
    SELECT ended_at, id, schedule_id, created_at, reason, id FROM dispatch.jobs
    WHERE status IN ('failed', 'timed_out') AND (unstarted OR reason = ANY ($6))
  ) run JOIN dispatch.schedules s ON s.id = run.schedule_id
  WHERE s.workspace_id = $5`;

export function readMissedRuns(
  sql: Sql,
  request: ListMissedRunsRequest,
): ReturnType<typeof readFeed<MissedRun>> {
  return readFeed(sql, request, FEED, [request.workspaceId, PAUSING_REASONS]);
}
