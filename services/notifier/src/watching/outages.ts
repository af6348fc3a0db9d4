import type { Presence } from '@karma-rpa/rpc/sources';
import { columns } from '@karma-rpa/runtime/postgres';
import type { AlertClient } from '../channels/alert.ts';
import { SHORT_CALL, type Check } from './check.ts';
import { areReturnsDue, dueOutages } from './outage-rules.ts';

interface ToldOutage {
  outageId: string;
  clientId: string;
  offlineSince: Date;
  returnedAt: Date | null;
}

/** Nobody misses a machine while it is paused, so its grace period starts no earlier than its resuming. */
function missedSince({ offlineSince, resumedAt }: Presence): number {
  return Math.max(offlineSince!.getTime(), resumedAt?.getTime() ?? 0);
}

/** Compares who is offline now with what the subscription has been told. */
export async function checkOutages(check: Check): Promise<void> {
  const { sql, sources, groupMs, subscription, positions, sendAlert } = check;
  const wanted = positions.get('rpa_client_offline') ?? positions.get('rpa_client_online');
  if (!wanted) return;
  const { id, workspaceId, graceSeconds } = subscription;
  const told = await sql<ToldOutage>(
    `SELECT outage_id AS "outageId", client_id AS "clientId", offline_since AS "offlineSince", returned_at AS "returnedAt"
     FROM notifier.outages WHERE subscription_id = $1`,
    [id],
  );
  const clientIds = told.map(({ clientId }) => clientId);
  const presence = await sources.clients.listPresence(
    { workspaceId, clientIds, withOffline: true },
    SHORT_CALL,
  );
  const { workspaceName } = presence;
  const now = presence.now!;
  const clients = new Map(presence.clients.map((client) => [client.clientId, client]));
  const describe = ({ clientId, offlineSince }: Presence | ToldOutage): AlertClient => ({
    clientId,
    name: clients.get(clientId)!.name,
    offlineSince: offlineSince!.toISOString(),
  });
  const forget = (outages: ToldOutage[]): Promise<unknown> =>
    sql('DELETE FROM notifier.outages WHERE subscription_id = $1 AND outage_id = ANY ($2)', [
      id,
      ...columns(outages, 'outageId'),
    ]);

  // A client that was revoked, reissued or deleted is neither offline nor back.
  const isGone = ({ clientId }: ToldOutage): boolean =>
    !clients.get(clientId)?.online && !clients.get(clientId)?.outageId;
  const known = told.filter((outage) => !isGone(outage));
  if (known.length < told.length) await forget(told.filter(isGone));

  const returned = known.filter(({ clientId, outageId }) => clients.get(clientId)!.outageId !== outageId);
  const returnedAt = returned.map((outage) => (outage.returnedAt ?? now).getTime());
  const toldIds = new Set(known.map(({ outageId }) => outageId));
  const untold = presence.clients
    .filter(({ outageId, paused }) => outageId && !paused && !toldIds.has(outageId))
    .map((client) => ({ client, outageId: client.outageId!, offlineSince: missedSince(client) }))
    // What was overdue before the subscription began is no news.
    .filter(({ offlineSince }) => offlineSince + graceSeconds * 1000 >= wanted.at!.getTime());
  const due = dueOutages(untold, now.getTime(), graceSeconds * 1000, groupMs).map(({ client }) => client);

  // Returns go out before a new outage, which may be the same client's.
  if (
    returned.length > 0 &&
    (due.length > 0 || areReturnsDue(returnedAt, known.length - returned.length, now.getTime(), groupMs))
  ) {
    await sendAlert('rpa_client_online', { workspaceName, clients: returned.map(describe) });
    await forget(returned);
  } else if (returned.length > 0) {
    await sql(
      `UPDATE notifier.outages SET returned_at = $2 WHERE subscription_id = $1 AND outage_id = ANY ($3) AND returned_at IS NULL`,
      [id, now, ...columns(returned, 'outageId')],
    );
  }
  if (due.length === 0) return;
  await sendAlert('rpa_client_offline', { workspaceName, clients: due.map(describe) });
  await sql(
    `INSERT INTO notifier.outages (subscription_id, outage_id, client_id, offline_since)
     SELECT $1, * FROM unnest($2::uuid[], $3::uuid[], $4::timestamptz[])`,
    [id, ...columns(due, 'outageId', 'clientId', 'offlineSince')],
  );
}
