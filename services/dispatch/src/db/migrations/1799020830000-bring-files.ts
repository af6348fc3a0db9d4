import type { MigrationInterface, QueryRunner } from 'typeorm';

export class BringFiles implements MigrationInterface {
  readonly name = 'BringFiles1799020830000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A caller's file belongs to no one job. It stays while "uses" jobs name it, or it was stored or wanted lately.
      ALTER TABLE dispatch.files ALTER job_id DROP NOT NULL,
        ADD uploaded_by uuid, ADD uses integer NOT NULL DEFAULT 0, ADD wanted_at timestamptz(3);
      CREATE INDEX files_unused ON dispatch.files (coalesce(wanted_at, stored_at)) WHERE job_id IS NULL AND uses = 0;
      CREATE INDEX files_by_content ON dispatch.files (uploaded_by, sha256, name) WHERE job_id IS NULL;

      -- Each file's id, name, size and hash, so that an offer needs no further read. Null if there are none.
      ALTER TABLE dispatch.jobs ADD input_files json;

      CREATE FUNCTION dispatch.let_files_go() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        UPDATE dispatch.files SET uses = uses - 1 WHERE id = ANY (ARRAY(
          SELECT id FROM dispatch.files
          WHERE id = ANY (ARRAY(SELECT (file ->> 'fileId')::uuid FROM json_array_elements(OLD.input_files) file))
          ORDER BY id FOR NO KEY UPDATE));
        RETURN NULL;
      END $$;
      CREATE TRIGGER let_files_go AFTER DELETE ON dispatch.jobs
        FOR EACH ROW WHEN (OLD.input_files IS NOT NULL) EXECUTE FUNCTION dispatch.let_files_go();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION dispatch.let_files_go CASCADE;
      ALTER TABLE dispatch.jobs DROP input_files;
      DELETE FROM dispatch.files WHERE job_id IS NULL;
      DROP INDEX dispatch.files_unused, dispatch.files_by_content;
      ALTER TABLE dispatch.files ALTER job_id SET NOT NULL, DROP uploaded_by, DROP uses, DROP wanted_at;
    `);
  }
}
