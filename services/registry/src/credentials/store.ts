import { stringifyJson, type ConnectRefusal } from '@karma-rpa/protocol';
import type { Registration } from '@karma-rpa/rpc/registry';
import type { Sql } from '@karma-rpa/runtime/postgres';
import { Counter } from 'prom-client';
import type { Change } from '../access/changes.ts';
import { newSecret } from '../access/secrets.ts';
import { audit } from '../audit/store.ts';
import { Clients, type Client } from '../db/entities.ts';

// Everything here runs inside its caller's transaction.

const revocations = new Counter({
  name: 'karma_revocations_total',
  help: 'Credentials revoked, by cause.',
  labelNames: ['reason'] as const,
});
for (const reason of ['admin', 'duplicate_connection']) revocations.inc({ reason }, 0);

/** Makes the client pending under a new registration token, which ends any credential it had. */
export async function issueRegistration(sql: Sql, id: string, ttlMs: number): Promise<Registration> {
  const { secret, hash } = newSecret('registrationToken');
  const [registration] = await sql<Registration>(
    `UPDATE registry.clients
     SET status = 'pending', credential_id = NULL, credential_hash = NULL, revocation_json = NULL,
         registration_token_hash = $2, registration_token_expires_at = now() + $3 * interval '1 ms'
     WHERE id = $1
     RETURNING id, name, status, created_at AS "createdAt",
       registration_token_expires_at AS "registrationTokenExpiresAt"`,
    [id, hash, ttlMs],
  );
  return { ...registration!, registrationToken: secret };
}

export async function orderConnectionsClosed(
  sql: Sql,
  clientIds: string[],
  reason: ConnectRefusal,
): Promise<string[]> {
  const rows = await sql<{ id: string }>(
    `UPDATE registry.connections SET close_reason = coalesce(close_reason, $2)
     WHERE client_id = ANY ($1) AND closed_at IS NULL RETURNING id`,
    [clientIds, reason],
  );
  return rows.map(({ id }) => id);
}

interface Revocation {
  reason: 'admin' | 'duplicate_connection';
  connections?: object[];
}

/** Revokes a locked client, and returns the connections that must now close. */
export async function revokeClient(
  change: Change,
  client: Client,
  revocation: Revocation,
): Promise<string[]> {
  // The credential's hash stays, so that its holder can be told why it no longer works.
  await change.orm.update(Clients, client.id, {
    status: 'revoked',
    registrationTokenHash: null,
    registrationTokenExpiresAt: null,
    revocationJson: stringifyJson({ revokedAt: new Date(), ...revocation }),
  });
  await audit(change, 'client.revoked', client.id, { name: client.name, ...revocation });
  const { reason } = revocation;
  revocations.inc({ reason });
  return orderConnectionsClosed(change.sql, [client.id], reason === 'admin' ? 'client_revoked' : reason);
}
