import { stringifyJson } from '@karma-rpa/protocol';
import { deleteInBatches, type Sql } from '@karma-rpa/runtime/postgres';
import { v7 as timeOrderedId } from 'uuid';
import type { Change } from '../access/changes.ts';

/** Call it inside the act's own transaction, so that neither exists without the other. */
export async function audit(
  change: Pick<Change, 'orm' | 'actor'>,
  action: string,
  subjectId: string,
  details: object = {},
): Promise<void> {
  await auditEach(change, action, [subjectId], () => details);
}

/** One record for each subject, so that each has a whole history. */
export async function auditEach(
  { orm, actor }: Pick<Change, 'orm' | 'actor'>,
  action: string,
  subjectIds: string[],
  detailsAt: (index: number) => object,
): Promise<void> {
  if (subjectIds.length === 0) return;
  await orm.query(
    `INSERT INTO registry.audit_records (workspace_id, actor_type, actor_id, actor_name, action, id, subject_id, details_json)
     SELECT $1, $2, $3, $4, $5, * FROM unnest($6::uuid[], $7::uuid[], $8::text[])`,
    [
      ...[actor.workspaceId, actor.type, actor.id, actor.name, action],
      subjectIds.map(() => timeOrderedId()),
      subjectIds,
      subjectIds.map((_id, index) => stringifyJson(detailsAt(index))),
    ],
  );
}

export function pruneAuditRecords(sql: Sql, retentionDays: number): Promise<number> {
  const expired = `created_at < now() - $1 * interval '1 day'`;
  return deleteInBatches(sql, 'registry.audit_records', expired, [retentionDays]);
}
