import { createNaturalOrder, knowsUnicode } from '@karma-rpa/runtime/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { schemaKey } from '../schema-key.ts';

/** A schema has up to 1 MiB, so they are read a few at a time. */
const SCHEMAS_AT_ONCE = 50;

async function fillSchemaKeys(runner: QueryRunner): Promise<void> {
  const holders = (await runner.query(
    `SELECT DISTINCT ON (schema_hash) client_id, name FROM registry.capabilities WHERE input_schema_json IS NOT NULL`,
  )) as object[];
  const keys: Record<string, string> = {};
  for (let at = 0; at < holders.length; at += SCHEMAS_AT_ONCE) {
    const schemas = (await runner.query(
      `SELECT schema_hash AS hash, input_schema_json AS json
       FROM json_to_recordset($1) AS holder (client_id uuid, name text) JOIN registry.capabilities USING (client_id, name)`,
      [JSON.stringify(holders.slice(at, at + SCHEMAS_AT_ONCE))],
    )) as { hash: string; json: string }[];
    for (const { hash, json } of schemas) keys[hash] = schemaKey(json);
  }
  await runner.query('UPDATE registry.capabilities SET schema_key = $1::jsonb ->> schema_hash', [
    JSON.stringify(keys),
  ]);
}

export class DecideForPools implements MigrationInterface {
  readonly name = 'DecideForPools1799020850000';

  async up(runner: QueryRunner): Promise<void> {
    // No index uses it, so an upgrade of ICU harms none.
    await createNaturalOrder(runner, 'registry.natural_order');
    const composed = (await knowsUnicode(runner)) ? 'normalize($1)' : '$1';
    await runner.query(`
      CREATE FUNCTION registry.fold_name(text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
        SELECT lower(btrim(${composed}) COLLATE registry.natural_order)
      $$;

      -- The hash is equal on all clients that publish one definition. An older replica writes no key.
      ALTER TABLE registry.capabilities ADD schema_key text, ADD definition_hash text;
      CREATE FUNCTION registry.definition_hash(p registry.capabilities, revision text) RETURNS text LANGUAGE sql STABLE AS $$
        SELECT encode(sha256(convert_to(
          json_build_array(p.description, coalesce(p.schema_key, p.input_schema_json), revision)::text, 'UTF8')), 'hex')
      $$;
      CREATE FUNCTION registry.hash_definition() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        NEW.definition_hash := registry.definition_hash(NEW, NEW.revision);
        RETURN NEW;
      END $$;
      CREATE TRIGGER hash_definition BEFORE INSERT OR UPDATE ON registry.capabilities
        FOR EACH ROW EXECUTE FUNCTION registry.hash_definition();

      -- What was decided for every client that has a label, now or later.
      CREATE TABLE registry.pool_approvals (
        workspace_id uuid NOT NULL REFERENCES registry.workspaces,
        name text NOT NULL,
        label text NOT NULL,
        approval text NOT NULL CHECK (approval IN ('approved', 'blocked')),
        any_version boolean NOT NULL,
        -- The definitions that an approval covers. With none, it takes the first that its members publish.
        definition_hashes text[] NOT NULL DEFAULT '{}',
        -- The one that was approved last, to show beside another.
        description text,
        input_schema_json text,
        revision text,
        PRIMARY KEY (workspace_id, name, label)
      );
    `);
    await fillSchemaKeys(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE registry.pool_approvals;
      DROP FUNCTION registry.fold_name, registry.hash_definition, registry.definition_hash CASCADE;
      ALTER TABLE registry.capabilities DROP schema_key, DROP definition_hash;
      DROP COLLATION registry.natural_order;
    `);
  }
}
