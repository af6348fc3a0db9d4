import { asId } from '@karma-rpa/protocol';
import type { Handlers } from '@karma-rpa/rpc';
import type { JobAct, OverviewServiceService } from '@karma-rpa/rpc/overview';
import { withoutNulls, type Database } from '@karma-rpa/runtime/postgres';
import { audit } from '../audit/store.ts';
import type { ClientDirectory } from '../clients/directory.ts';
import { listCapabilityNames } from '../names/published.ts';
import { authorize } from '../workspaces/authorize.ts';
import { findNames } from './names.ts';

export function overviewHandlers(db: Database, directory: ClientDirectory): Handlers<OverviewServiceService> {
  return {
    countClients: async (_request, call) => directory.count(await authorize(db, call, 'read')),

    async findNames({ ids }, call) {
      const { workspaceId } = await authorize(db, call, 'read');
      return { names: await findNames(db.sql, workspaceId, ids.filter(Boolean)) };
    },

    listCapabilityNames: async (request, call) =>
      listCapabilityNames(db.sql, await authorize(db, call, 'read'), request),

    async listJobActs({ jobId }, call) {
      const { workspaceId } = await authorize(db, call, 'read');
      const acts = await db.sql<JobAct>(
        `SELECT split_part(action, '.', 2) AS event, created_at AS at, actor_name AS by,
           details_json::json ->> 'note' AS note
         FROM registry.audit_records
         WHERE subject_id = $1 AND workspace_id = $2 AND action IN ('job.slot_released', 'job.checked')
         ORDER BY created_at, id`,
        [asId(jobId), workspaceId],
      );
      return { acts: acts.map(withoutNulls) };
    },

    async recordJobCheck({ jobId, clientId, note }, call) {
      await audit(db.orm, await authorize(db, call, 'admin'), 'job.checked', jobId, { clientId, note });
      return {};
    },
  };
}
