import type { Calls } from '@karma-rpa/rpc';
import type { ClusterServiceService } from '@karma-rpa/rpc/registry';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { JobOfClient } from './answer-store.ts';
import type { ChangedJob } from './change.ts';
import { endNotRunning } from './slot-store.ts';

/** An admin has said that its machine no longer runs the job. Once the machine is back on a new connection, it ends. */
export async function endReleasedJobs(
  sql: Sql,
  registry: Calls<ClusterServiceService>,
): Promise<ChangedJob[]> {
  const released = await sql<JobOfClient & { fence: number }>(
    `SELECT id AS "jobId", client_id AS "clientId", fence FROM dispatch.jobs
     WHERE due_at IS NOT NULL AND status = 'running' AND NOT holds_slot AND offered_at IS NOT NULL`,
  );
  if (released.length === 0) return [];
  const { routes } = await registry.findRoutes({ clientIds: released.map(({ clientId }) => clientId) });
  const lost = released.filter(({ clientId, fence }) => (routes[clientId]?.fence ?? 0) > fence);
  return lost.length > 0 ? endNotRunning(sql, lost) : [];
}
