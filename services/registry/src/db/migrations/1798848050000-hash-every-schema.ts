import type { MigrationInterface, QueryRunner } from 'typeorm';

export class HashEverySchema implements MigrationInterface {
  readonly name = 'HashEverySchema1798848050000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Input is checked wherever there is a hash, so no writer may leave one out. A schema that could not be kept
      -- is named by its problem, which is never JSON.
      CREATE FUNCTION registry.hash_schema() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        NEW.schema_hash := translate(
          encode(sha256(convert_to(coalesce(NEW.input_schema_json, NEW.schema_problem), 'UTF8')), 'base64'), '+/=', '-_');
        RETURN NEW;
      END $$;
      CREATE TRIGGER hash_schema BEFORE INSERT OR UPDATE ON registry.capabilities
        FOR EACH ROW EXECUTE FUNCTION registry.hash_schema();

      -- What was said of a kept schema no longer holds. Its next manifest is assessed again, even if it is the same.
      UPDATE registry.clients SET manifest_hash = NULL
      WHERE id IN (SELECT client_id FROM registry.capabilities WHERE schema_problem IS NOT NULL);
      UPDATE registry.capabilities SET schema_problem = CASE WHEN input_schema_json IS NULL THEN schema_problem END
      WHERE schema_problem IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION registry.hash_schema CASCADE');
  }
}
