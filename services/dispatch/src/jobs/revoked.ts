import type { Calls } from '@karma-rpa/rpc';
import type { ClusterServiceService } from '@karma-rpa/rpc/registry';
import type { Sql } from '@karma-rpa/runtime/postgres';
import { IS_UNDER_WAY } from '../db/entities.ts';
import { endIfOpen, RETURNING_JOB, type ChangedJob } from './change.ts';

const LIVE = `j.due_at IS NOT NULL AND ${IS_UNDER_WAY}`;
/** Its gateway may be about to say that it never reached the machine, which puts a queued job back in its place. */
const IS_FRESH_OFFER = `(j.status = 'dispatched' AND j.offered_at > now() - interval '1 s')`;

/**
 * Ends the open jobs of credentials that were revoked, reissued or deleted. Their slots stay held, because the
 * machine may still be at work. Asking, rather than being told, cannot miss a job that raced the revocation.
 */
export async function endJobsOfRevoked(
  sql: Sql,
  registry: Calls<ClusterServiceService>,
): Promise<ChangedJob[]> {
  const inUse = await sql<{ id: string }>(
    `SELECT DISTINCT credential_id AS id FROM dispatch.jobs j WHERE ${LIVE}`,
  );
  if (inUse.length === 0) return [];
  const { credentialIds } = await registry.findEndedCredentials({ credentialIds: inUse.map(({ id }) => id) });
  if (credentialIds.length === 0) return [];
  return sql(
    `UPDATE dispatch.jobs j SET ${endIfOpen(`'failed'`, `'client_revoked'`)}
     WHERE ${LIVE} AND credential_id = ANY ($1) AND NOT ${IS_FRESH_OFFER}
     ${RETURNING_JOB}`,
    [credentialIds],
  );
}

/** A deleted client can never report, so its slots and seats would be held for nobody. */
export async function freeSlotsOfDeleted(
  sql: Sql,
  registry: Calls<ClusterServiceService>,
): Promise<ChangedJob[]> {
  const lingering = 'j.due_at IS NOT NULL AND j.ended_at IS NOT NULL';
  const holders = await sql<{ id: string }>(
    `SELECT DISTINCT client_id AS id FROM dispatch.jobs j WHERE ${lingering}`,
  );
  if (holders.length === 0) return [];
  const { clientIds } = await registry.findDeletedClients({ clientIds: holders.map(({ id }) => id) });
  if (clientIds.length === 0) return [];
  return sql(
    `UPDATE dispatch.jobs j SET holds_slot = false
     WHERE client_id = ANY ($1) AND holds_slot AND NOT ${IS_UNDER_WAY} ${RETURNING_JOB}`,
    [clientIds],
  );
}
