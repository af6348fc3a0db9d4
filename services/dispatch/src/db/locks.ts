import type { Sql } from '@karma-rpa/runtime/postgres';

/**
 * Serialises bookings across replicas, until the transaction ends. A job for one client locks that client, and
 * shares its workspace. Pools, shared resources and the queue span clients, so they take the workspace `whole`.
 */
export async function lockForBooking(
  sql: Sql,
  needs: { workspaceId: string; clientId?: string; whole: boolean }[],
): Promise<void> {
  const whole = new Set(needs.flatMap((need) => (need.whole ? need.workspaceId : [])));
  const sorted = (ids: string[]): string[] => [...new Set(ids)].sort();
  const workspaces = sorted(needs.map(({ workspaceId }) => workspaceId));
  const clients = sorted(
    needs.flatMap(({ workspaceId, clientId }) => (whole.has(workspaceId) ? [] : clientId || [])),
  );
  // Always workspaces before clients, and each kind in order, so that there is no deadlock.
  await sql(
    `SELECT count(CASE WHEN shared THEN pg_advisory_xact_lock_shared(key) ELSE pg_advisory_xact_lock(key) END)
     FROM unnest($1::text[], $2::boolean[]) AS asked (name, shared), hashtextextended(name, 0) AS key`,
    [[...workspaces, ...clients.map((id) => `client ${id}`)], workspaces.map((id) => !whole.has(id))],
  );
}

export function lockWorkspace(sql: Sql, workspaceId: string): Promise<void> {
  return lockForBooking(sql, [{ workspaceId, whole: true }]);
}

/** A workspace's uploads are accepted one at a time. None of its jobs waits for that. */
export async function lockUploads(sql: Sql, workspaceId: string): Promise<void> {
  await sql('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`uploads ${workspaceId}`]);
}
