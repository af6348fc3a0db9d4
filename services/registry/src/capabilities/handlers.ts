import type { Database } from '@karma-rpa/runtime/postgres';
import { changeClient } from '../access/changes.ts';
import { audit } from '../audit/store.ts';
import type { HandlersOf } from '../services.ts';
import { decideForClient } from './client-approvals.ts';
import { replaceManifest, setInputCheck } from './store.ts';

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

    setApproval: (request, call) =>
      changeClient(db, call, request.clientId, (change, { id }) => decideForClient(change, id, request)),
  };
}
