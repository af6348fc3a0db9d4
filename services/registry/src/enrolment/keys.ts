import { randomUUID } from 'node:crypto';
import { asId, DEFAULT_PAGE_SIZE } from '@karma-rpa/protocol';
import type { Handlers } from '@karma-rpa/rpc';
import type { EnrolmentKey, EnrolmentServiceService } from '@karma-rpa/rpc/enrolment';
import { createOnce, Fault } from '@karma-rpa/runtime';
import { cutPage, NEWEST_FIRST, readPageToken } from '@karma-rpa/runtime/paging';
import type { Database } from '@karma-rpa/runtime/postgres';
import { audit } from '../audit/store.ts';
import { newSecret } from '../credentials/secrets.ts';
import { requireSingleNames } from '../names/single-names.ts';
import { authorize } from '../workspaces/authorize.ts';

export const KEY_COLUMNS = `
  id, name, hint, labels, approved_capabilities AS "approvedCapabilities", uses, max_uses AS "maxUses",
  expires_at AS "expiresAt", created_at AS "createdAt",
  CASE WHEN revoked_at IS NOT NULL THEN 'revoked' WHEN uses >= max_uses THEN 'used_up'
    WHEN expires_at <= now() THEN 'expired' ELSE 'active' END AS status`;

const REPEATED =
  'An earlier request has created this enrolment key. If you did not get the key, revoke it and create another.';

export function enrolmentKeyHandlers(
  db: Database,
): Pick<
  Handlers<EnrolmentServiceService>,
  'createEnrolmentKey' | 'listEnrolmentKeys' | 'revokeEnrolmentKey'
> {
  return {
    async createEnrolmentKey(
      { name, maxUses, expiresInSeconds, labels, approvedCapabilities, idempotencyKey },
      call,
    ) {
      const actor = await authorize(db, call, 'admin');
      await requireSingleNames(db.sql, actor.workspaceId, 'label', 'labels', labels);
      await requireSingleNames(
        db.sql,
        actor.workspaceId,
        'capability',
        'approvedCapabilities',
        approvedCapabilities,
      );
      const { secret, hash } = newSecret('enrolmentKey');
      return db.transaction(async (orm, sql) => {
        const [key] = await sql<EnrolmentKey>(
          `INSERT INTO registry.enrolment_keys
             (id, workspace_id, name, secret_hash, hint, labels, approved_capabilities, max_uses, expires_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now() + $9 * interval '1 s') RETURNING ${KEY_COLUMNS}`,
          [
            randomUUID(),
            actor.workspaceId,
            name,
            hash,
            secret.slice(-4),
            labels,
            approvedCapabilities,
            maxUses,
            expiresInSeconds,
          ],
        );
        await createOnce(sql, 'registry.enrolment_keys', key!.id, idempotencyKey, REPEATED);
        const details = { name, maxUses, expiresAt: key!.expiresAt, labels, approvedCapabilities };
        await audit(orm, actor, 'enrolment_key.created', key!.id, details);
        return { key, secret };
      });
    },

    async listEnrolmentKeys({ page }, call) {
      const { workspaceId } = await authorize(db, call, 'admin');
      const size = page?.size ?? DEFAULT_PAGE_SIZE;
      const [beforeTime, beforeId] = readPageToken(page?.token ?? '', NEWEST_FIRST) ?? [];
      const fetched = await db.sql<EnrolmentKey>(
        `SELECT ${KEY_COLUMNS} FROM registry.enrolment_keys
         WHERE workspace_id = $1 AND ($2::timestamptz IS NULL OR (created_at, id) < ($2, $3))
         ORDER BY created_at DESC, id DESC LIMIT $4`,
        [workspaceId, beforeTime, beforeId, size + 1],
      );
      const { rows, nextPageToken } = cutPage(fetched, size, NEWEST_FIRST);
      return { keys: rows, nextPageToken };
    },

    // The row stays, so that a machine that still comes with the key can be told why it is refused.
    async revokeEnrolmentKey({ id }, call) {
      const actor = await authorize(db, call, 'admin');
      return db.transaction(async (orm, sql) => {
        const [key] = await sql<EnrolmentKey>(
          `SELECT ${KEY_COLUMNS} FROM registry.enrolment_keys WHERE id = $1 AND workspace_id = $2 FOR UPDATE`,
          [asId(id), actor.workspaceId],
        );
        if (!key)
          throw new Fault(
            'not_found',
            'enrolment_key_not_found',
            'This workspace has no such enrolment key.',
          );
        if (key.status !== 'revoked') {
          await sql('UPDATE registry.enrolment_keys SET revoked_at = now() WHERE id = $1', [key.id]);
          await audit(orm, actor, 'enrolment_key.revoked', key.id, { name: key.name, uses: key.uses });
        }
        return { key: { ...key, status: 'revoked' } };
      });
    },
  };
}
