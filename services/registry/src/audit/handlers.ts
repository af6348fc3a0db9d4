import type { Handlers } from '@karma-rpa/rpc';
import type { AdminServiceService } from '@karma-rpa/rpc/registry';
import { NEWEST_FIRST, pageOf } from '@karma-rpa/runtime/paging';
import type { Database } from '@karma-rpa/runtime/postgres';
import { AuditRecords } from '../db/entities.ts';
import { authorize } from '../workspaces/authorize.ts';
import { audit } from './store.ts';

export function auditHandlers(
  db: Database,
): Pick<Handlers<AdminServiceService>, 'listAuditRecords' | 'recordSlotRelease' | 'recordHeldJobsAct'> {
  return {
    async listAuditRecords({ page, subjectId }, call) {
      const { workspaceId } = await authorize(db, call, 'admin');
      const query = db.orm
        .createQueryBuilder(AuditRecords, 'row')
        .where({ workspaceId, ...(subjectId && { subjectId }) });
      const { rows, nextPageToken } = await pageOf(query, NEWEST_FIRST, page);
      return { records: rows.map((row) => ({ ...row, actorId: row.actorId ?? undefined })), nextPageToken };
    },

    async recordSlotRelease({ jobId, clientId }, call) {
      await audit(db.orm, await authorize(db, call, 'admin'), 'job.slot_released', jobId, { clientId });
      return {};
    },

    async recordHeldJobsAct({ act, jobId, count }, call) {
      const actor = await authorize(db, call, 'admin');
      await audit(db.orm, actor, `held_jobs.${act}`, jobId ?? actor.workspaceId, { count });
      return {};
    },
  };
}
