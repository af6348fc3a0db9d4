import { stringifyJson } from '@karma-rpa/protocol';
import { deleteInBatches, type Sql } from '@karma-rpa/runtime/postgres';
import { v7 as timeOrderedId } from 'uuid';
import type { Change } from '../access/changes.ts';
import { AuditRecords } from '../db/entities.ts';

/** Call it inside the act's own transaction, so that neither exists without the other. */
export async function audit(
  { orm, actor }: Pick<Change, 'orm' | 'actor'>,
  action: string,
  subjectId: string,
  details: object = {},
): Promise<void> {
  await orm.insert(AuditRecords, {
    id: timeOrderedId(),
    workspaceId: actor.workspaceId,
    actorType: actor.type,
    actorId: actor.id,
    actorName: actor.name,
    action,
    subjectId,
    detailsJson: stringifyJson(details),
  });
}

export function pruneAuditRecords(sql: Sql, retentionDays: number): Promise<number> {
  const expired = `created_at < now() - $1 * interval '1 day'`;
  return deleteInBatches(sql, 'registry.audit_records', expired, [retentionDays]);
}
