import { randomUUID } from 'node:crypto';
import { cleanText, CONNECT_REFUSALS, LIMITS } from '@karma-rpa/protocol';
import type { EnrolmentKey } from '@karma-rpa/rpc/enrolment';
import { Fault } from '@karma-rpa/runtime';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { deriveCredential, hashSecret } from '../access/secrets.ts';
import { audit } from '../audit/store.ts';
import { Clients } from '../db/entities.ts';
import type { HandlersOf } from '../services.ts';
import { KEY_COLUMNS } from './enrolment-keys.ts';

type Key = EnrolmentKey & { workspaceId: string };

const ENDED: Record<string, string> = {
  revoked: 'was revoked',
  used_up: 'has no uses left',
  expired: 'has expired',
};

/** The lock makes a key's uses take turns, on every replica, and with its revocation. */
async function lockKey(sql: Sql, secret: string): Promise<Key> {
  const [key] = await sql<Key>(
    `SELECT workspace_id AS "workspaceId", ${KEY_COLUMNS} FROM registry.enrolment_keys WHERE secret_hash = $1 FOR UPDATE`,
    [hashSecret(secret)],
  );
  if (key) return key;
  const message = 'This server knows no such enrolment key. Check that it was copied whole.';
  throw new Fault('unauthenticated', 'invalid_enrolment_key', message);
}

function requireActive({ status }: Key): void {
  if (status === 'active') return;
  const message = `The enrolment key ${ENDED[status]}. Ask a workspace admin for a new one.`;
  throw new Fault('forbidden', `enrolment_key_${status}`, message);
}

/** The client that an earlier request with the same key and nonce made, if there was one. */
async function findEarlier(sql: Sql, credentialHash: string): Promise<string | undefined> {
  const [earlier] = await sql<{ id: string; works: boolean | null }>(
    `SELECT e.client_id AS id, c.status = 'active' AND c.credential_hash = e.credential_hash AS works
     FROM registry.enrolments e LEFT JOIN registry.clients c ON c.id = e.client_id WHERE e.credential_hash = $1`,
    [credentialHash],
  );
  if (earlier && !earlier.works)
    throw new Fault('forbidden', 'client_revoked', CONNECT_REFUSALS.client_revoked);
  return earlier?.id;
}

/** Clones may share a hostname, and no machine should pass for another client by its name. */
async function distinctName(sql: Sql, workspaceId: string, name: string, id: string): Promise<string> {
  const taken = await sql(
    'SELECT FROM registry.clients WHERE workspace_id = $1 AND lower(name) = lower($2) LIMIT 1',
    [workspaceId, name],
  );
  const suffix = ` (${id.slice(0, 8)})`;
  return taken.length === 0 ? name : cleanText(name, LIMITS.nameLength - suffix.length) + suffix;
}

/** What a machine asks with an enrolment key. Its labels and approvals come from the key alone. */
export function enrolHandlers(db: Database): HandlersOf<'previewEnrolment' | 'enroll'> {
  return {
    async previewEnrolment({ enrolmentKey }) {
      const key = await lockKey(db.sql, enrolmentKey);
      requireActive(key);
      return { usesLeft: key.maxUses - key.uses, expiresAt: key.expiresAt };
    },

    enroll: ({ enrolmentKey, nonce, name: wanted, fingerprintJson, address }) =>
      db.transaction(async (orm, sql) => {
        const key = await lockKey(sql, enrolmentKey);
        const credential = deriveCredential(enrolmentKey, nonce);
        // Before the key's state: the answer that was lost may have taken its last use.
        const earlierId = await findEarlier(sql, credential.hash);
        if (earlierId) return { clientId: earlierId, credential: credential.secret };
        requireActive(key);

        const { workspaceId, labels, approvedCapabilities } = key;
        const id = randomUUID();
        const name = await distinctName(sql, workspaceId, wanted.trim(), id);
        await orm.insert(Clients, {
          ...{ id, workspaceId, name, labels, fingerprintJson },
          ...{ status: 'active' as const, credentialId: randomUUID(), credentialHash: credential.hash },
        });
        await sql(
          `WITH used AS (UPDATE registry.enrolment_keys SET uses = uses + 1 WHERE id = $1),
             approved AS (INSERT INTO registry.approvals SELECT $2, unnest($4::text[]), 'approved')
           INSERT INTO registry.enrolments (client_id, credential_hash) VALUES ($2, $3)`,
          [key.id, id, credential.hash, approvedCapabilities],
        );
        const change = { orm, actor: { workspaceId, type: 'machine', id, name } } as const;
        await audit(change, 'enrolment_key.used', key.id, { clientId: id, address, use: key.uses + 1 });
        const details = { address, enrolmentKey: key.name, labels, approvedCapabilities };
        await audit(change, 'client.enrolled', id, details);
        return { clientId: id, credential: credential.secret };
      }),
  };
}
