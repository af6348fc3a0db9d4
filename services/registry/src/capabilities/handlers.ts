import type { Handlers } from '@karma-rpa/rpc';
import type { AdminServiceService, MachineServiceService } from '@karma-rpa/rpc/registry';
import { Fault } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import { audit } from '../audit/store.ts';
import { changeClient } from '../clients/handlers.ts';
import { Approvals, Workspaces, type Approval } from '../db/entities.ts';
import { adoptPublished, forgetDefinition } from './approved-definitions.ts';
import { isPublished, replaceManifest, setInputCheck } from './store.ts';

function definitionChanged(): Fault {
  const message =
    'The machine no longer publishes the definition that you saw, so nothing was approved. Look at it again.';
  return new Fault('conflict', 'definition_changed', message);
}

export function capabilityHandlers(
  db: Database,
): Pick<Handlers<MachineServiceService>, 'publishManifest'> &
  Pick<Handlers<AdminServiceService>, 'setApproval' | 'setInputCheck'> {
  return {
    async publishManifest(manifest) {
      return { stored: await replaceManifest(db, manifest) };
    },

    setInputCheck: ({ clientId, capability, enabled }, call) =>
      changeClient(db, call, clientId, async ({ orm, sql, actor, client }) => {
        await audit(orm, actor, 'input_check.set', client.id, { capability, enabled });
        await setInputCheck(sql, client.id, capability, enabled);
        return {};
      }),

    // The name need not be published: an admin can decide before the machine first connects.
    setApproval: ({ clientId, capability, approval, definitionHash, anyVersion }, call) =>
      changeClient(db, call, clientId, async ({ orm, sql, actor, client }) => {
        // A block must land whatever the machine publishes meanwhile.
        const seen = approval === 'approved' ? definitionHash : undefined;
        if (seen !== undefined && !(await isPublished(sql, client.id, capability, seen)))
          throw definitionChanged();
        const key = { clientId: client.id, name: capability };
        const details = { capability, approval, anyVersion: anyVersion || undefined };
        await audit(orm, actor, 'approval.set', client.id, details);
        await forgetDefinition(sql, client.id, capability);
        if (approval !== 'default') {
          const decision = { approval: approval as Approval, anyVersion, lapsed: false };
          await orm.upsert(Approvals, { ...key, ...decision }, ['clientId', 'name']);
          await adoptPublished(sql, client.id);
          return { approved: approval === 'approved' };
        }
        await orm.delete(Approvals, key);
        const { defaultApproval } = await orm.findOneByOrFail(Workspaces, { id: client.workspaceId });
        return { approved: defaultApproval === 'approved' };
      }),
  };
}
