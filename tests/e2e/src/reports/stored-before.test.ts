import { randomUUID } from 'node:crypto';
import { migrate } from '@karma-rpa/runtime/postgres';
import { freshDatabase } from '@karma-rpa/testkit';
import pg from 'pg';
import { InputSchemas } from '../../../../services/dispatch/src/booking/input-schemas.ts';
import { schema as dispatch } from '../../../../services/dispatch/src/db/schema.ts';
import { schema as registry } from '../../../../services/registry/src/db/schema.ts';
import { policyHandlers } from '../../../../services/registry/src/policy/handlers.ts';

/** Files that were stored while there was no quota, and schemas while a flaw switched them off. */
describe('what was stored before', () => {
  const [workspaceId, clientId, jobId] = [randomUUID(), randomUUID(), randomUUID()];
  let client;
  const sql = async (text, values) => (await client.query(text, values)).rows;

  beforeAll(async () => {
    const url = await freshDatabase({ migrated: false });
    for (const schema of [registry, dispatch]) {
      const migrations = schema.migrations.filter((Migration) => new Migration().name.slice(-13) < '1798848');
      await migrate(url, { ...schema, migrations });
    }
    client = new pg.Client(url);
    await client.connect();
    await sql(`
      INSERT INTO registry.workspaces VALUES ('${workspaceId}', 'Old', 'approved', 1, 1);
      INSERT INTO registry.clients (id, workspace_id, name, status, manifest_hash)
        VALUES ('${clientId}', '${workspaceId}', 'Desk', 'pending', 'same');
      INSERT INTO registry.capabilities (client_id, name, position, description, input_schema_json, schema_problem)
      VALUES ('${clientId}', 'flagged', 1, '', '{"maximum":5000,"pattern":"(?i)é"}', 'Not checked.'),
        ('${clientId}', 'dropped', 2, '', NULL, 'It was not kept.');

      INSERT INTO dispatch.jobs
        (id, workspace_id, api_key_id, client_id, capability, status, holds_slot, created_at, ended_at, input_json)
        VALUES ('${jobId}', '${workspaceId}', '${workspaceId}', '${clientId}', 'a', 'succeeded', false, now(), now(), '{}');
      INSERT INTO dispatch.files (job_id, name, stored_at, bytes, sha256, content_type)
        VALUES ('${jobId}', 'whole', now(), 4, '', ''), ('${jobId}', 'unfinished', NULL, NULL, NULL, NULL);
      INSERT INTO dispatch.file_chunks SELECT id, 0, 'PO-7' FROM dispatch.files`);
    for (const schema of [registry, dispatch]) await migrate(url, schema);
  });
  afterAll(() => client.end());

  test('files count towards the quota until their job goes', async () => {
    const use = () => sql('SELECT workspace_id AS "workspaceId", bytes::int FROM dispatch.file_use');
    expect(await use()).toEqual([{ workspaceId, bytes: 8 }]);
    await sql('DELETE FROM dispatch.jobs');
    expect(await use()).toEqual([{ workspaceId, bytes: 0 }]);
  });

  test('a flagged or dropped schema is checked before its machine is back, and assessed again then', async () => {
    const schemas = new InputSchemas(policyHandlers({ prepared: { sql } }));
    async function check(capability, inputJson) {
      const [{ hash }] = await sql('SELECT schema_hash AS hash FROM registry.capabilities WHERE name = $1', [
        capability,
      ]);
      const refusal = await schemas.check(workspaceId, hash, {
        clientId,
        capability,
        inputJson,
        isAbandoned: () => false,
      });
      return refusal?.error;
    }

    expect(await check('flagged', '5000')).toBeUndefined();
    expect(await check('flagged', '250000')).toBe('input must be at most 5000.');
    expect(await check('dropped', '1')).toMatch(/^It was not kept/);
    expect(await sql('SELECT manifest_hash FROM registry.clients')).toEqual([{ manifest_hash: null }]);
  });
});
