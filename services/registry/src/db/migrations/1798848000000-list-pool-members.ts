import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ListPoolMembers implements MigrationInterface {
  readonly name = 'ListPoolMembers1798848000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Why the client takes no work for now, in its own words.
      ALTER TABLE registry.clients ADD unavailable text;

      -- The clients' labels in order, so that a few members can be read without the rest of their pool.
      CREATE TABLE registry.pool_members (
        workspace_id uuid NOT NULL,
        label text NOT NULL,
        client_id uuid NOT NULL REFERENCES registry.clients ON DELETE CASCADE,
        PRIMARY KEY (workspace_id, label, client_id)
      );
      CREATE INDEX ON registry.pool_members (client_id);

      CREATE FUNCTION registry.copy_labels() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        DELETE FROM registry.pool_members WHERE client_id = NEW.id;
        INSERT INTO registry.pool_members SELECT DISTINCT NEW.workspace_id, unnest(NEW.labels), NEW.id;
        RETURN NULL;
      END $$;
      CREATE TRIGGER copy_labels AFTER INSERT OR UPDATE OF labels ON registry.clients
        FOR EACH ROW EXECUTE FUNCTION registry.copy_labels();
      INSERT INTO registry.pool_members SELECT DISTINCT workspace_id, unnest(labels), id FROM registry.clients;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION registry.copy_labels CASCADE;
      DROP TABLE registry.pool_members;
      ALTER TABLE registry.clients DROP unavailable;
    `);
  }
}
