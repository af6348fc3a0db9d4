import { Fault } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import { changeClient } from '../access/changes.ts';
import { audit } from '../audit/store.ts';
import { Approvals, Workspaces, type Approval } from '../db/entities.ts';
import type { HandlersOf } from '../services.ts';
import { adoptPublished, forgetDefinition } from './approved-definitions.ts';
import { isPublished, replaceManifest, setInputCheck } from './store.ts';

function definitionChanged(): Fault {
  const message =
    'The machine no longer publishes the definition that you saw, so nothing was approved. Look at it again.';
  return new Fault('conflict', 'definition_changed', message);
}

export function capabilityHandlers(
  db: Database,
): HandlersOf<'publishManifest' | 'setApproval' | 'setInputCheck'> {
  return {
    async publishManifest(manifest) {
      return { stored: await replaceManifest(db, manifest) };
    },

    setInputCheck: ({ clientId, capability, enabled }, call) =>
      changeClient(db, call, clientId, async (change, client) => {
        await audit(change, 'input_check.set', client.id, { capability, enabled });
        await setInputCheck(change.sql, client.id, capability, enabled);
        return {};
      }),

    // The name need not be published: an admin can decide before the machine first connects.
    setApproval: ({ clientId, capability, approval, definitionHash, anyVersion }, call) =>
      changeClient(db, call, clientId, async (change, client) => {
        const { orm, sql } = change;
        // A block must land whatever the machine publishes meanwhile.
        const seen = approval === 'approved' ? definitionHash : undefined;
        if (seen !== undefined && !(await isPublished(sql, client.id, capability, seen)))
          throw definitionChanged();
        const key = { clientId: client.id, name: capability };
        const details = { capability, approval, anyVersion: anyVersion || undefined };
        await audit(change, 'approval.set', client.id, details);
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
