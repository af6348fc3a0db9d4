import type { Handlers } from '@karma-rpa/rpc';
import type { ClusterServiceService, GetInputSchemaResponse } from '@karma-rpa/rpc/registry';
import type { Database } from '@karma-rpa/runtime/postgres';
import { findRoutes } from './resolve.ts';

/** What dispatch must know to admit a job, and to notice that its client is gone. */
export function policyHandlers({
  prepared: { sql },
}: Database): Pick<
  Handlers<ClusterServiceService>,
  'findRoutes' | 'getInputSchema' | 'findEndedCredentials'
> {
  return {
    findRoutes: async ({ clientIds }) => ({ routes: await findRoutes(sql, clientIds) }),

    async getInputSchema({ clientId, capability }) {
      const [schema] = await sql<GetInputSchemaResponse>(
        `SELECT schema_hash AS hash, input_schema_json AS json FROM registry.capabilities
         WHERE client_id = $1 AND name = $2 AND schema_hash IS NOT NULL`,
        [clientId, capability],
      );
      return schema ?? { hash: '', json: '' };
    },

    async findEndedCredentials({ credentialIds }) {
      const ended = await sql<{ id: string }>(
        `SELECT id FROM unnest($1::uuid[]) AS asked (id)
         WHERE NOT EXISTS (SELECT FROM registry.clients WHERE credential_id = asked.id AND status = 'active')`,
        [credentialIds],
      );
      return { credentialIds: ended.map(({ id }) => id) };
    },
  };
}
