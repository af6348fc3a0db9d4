import { randomUUID } from 'node:crypto';
import { createLogger } from '@karma-rpa/runtime';
import { migrate, openDatabase } from '@karma-rpa/runtime/postgres';
import { freshDatabase } from '@karma-rpa/testkit';
import { compareDefinitions } from './approved-definitions.ts';
import { listCapabilities } from './store.ts';
import { schemaKey } from '../db/schema-key.ts';
import { schema } from '../db/schema.ts';

const [OLD, NEW, OTHER] = [1, 2, 3].map((maximum) => JSON.stringify({ maximum }));

describe('approvals from before they covered definitions', () => {
  const [workspaceId, clientId] = [randomUUID(), randomUUID()];
  let db;
  const sql = (text, values) => db.sql(text, values);

  beforeAll(async () => {
    const url = await freshDatabase({ migrated: false });
    const old = { ...schema, migrations: schema.migrations.slice(0, 3) };
    db = await openDatabase(url, old, 1, createLogger('test', 'error'));
    await sql(`
      INSERT INTO registry.workspaces VALUES ('${workspaceId}', 'Old', 'blocked', 1, 1);
      INSERT INTO registry.clients (id, workspace_id, name, status)
        VALUES ('${clientId}', '${workspaceId}', 'Desk', 'pending');
      INSERT INTO registry.capabilities (client_id, name, position, description, input_schema_json, schema_problem, schema_hash)
      SELECT '${clientId}', name, 1, '', json, problem, md5(json) FROM (VALUES
        ('plain', '${OLD}', NULL), ('changed', '${NEW}', NULL), ('reworded', '${OLD}', NULL), ('large', NULL, 'Too large')
      ) published (name, json, problem);
      INSERT INTO registry.approvals SELECT client_id, name, 'approved' FROM registry.capabilities;
      INSERT INTO registry.approved_definitions
      SELECT client_id, name, '', CASE WHEN name <> 'large' THEN '${OLD}' END, name = 'changed'
      FROM registry.capabilities`);
    await migrate(url, schema);
  });
  afterAll(() => db.close());

  async function stateOf(name) {
    const { approved, changedFrom } = (await listCapabilities(sql, clientId)).find(
      (each) => each.name === name,
    );
    return `${approved ? 'runs' : 'waits'}${changedFrom ? ', marked' : ''}`;
  }

  async function publish(name, json, revision, formerInputSchemaJson) {
    const values = [name, json, revision];
    await sql(
      'UPDATE registry.capabilities SET input_schema_json = $2, revision = $3 WHERE name = $1',
      values,
    );
    await compareDefinitions(sql, clientId, [{ name, formerInputSchemaJson }]);
    return stateOf(name);
  }

  test('what was published then has the hash of the same definition published now', async () => {
    const rows = await sql(
      `SELECT input_schema_json AS json, schema_key AS key, definition_hash AS hash FROM registry.capabilities ORDER BY name`,
    );
    expect(rows.map(({ key }) => key)).toEqual(rows.map(({ json }) => json && schemaKey(json)));
    expect(new Set(rows.map(({ hash }) => hash)).size).toBe(3);
  });

  test('one takes the first revision, and lapses at the second', async () => {
    expect(await stateOf('plain')).toBe('runs');
    expect(await publish('plain', OLD, 'one')).toBe('runs');
    expect(await publish('plain', OLD, 'two')).toBe('waits, marked');
  });

  test('one that was marked as changed covers what ran under it, and keeps its mark', async () => {
    expect(await stateOf('changed')).toBe('runs, marked');
    expect(await publish('changed', NEW, 'one')).toBe('runs, marked');
    expect(await publish('changed', OTHER, 'one')).toBe('waits, marked');
    expect(await publish('changed', OLD, 'one')).toBe('runs');
  });

  test('one follows a client that words the same schema anew, once', async () => {
    expect(await publish('reworded', NEW, undefined, OTHER)).toBe('waits, marked');
    expect(await publish('reworded', NEW, undefined, OLD)).toBe('runs, marked');
    expect(await publish('reworded', OTHER, undefined, OLD)).toBe('waits, marked');
  });

  test('one whose schema was too large to keep takes it when it comes back', async () => {
    expect(await publish('large', NEW)).toBe('runs, marked');
    expect(await publish('large', OTHER)).toBe('waits, marked');
  });
});
