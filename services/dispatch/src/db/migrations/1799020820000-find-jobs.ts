import { knowsUnicode } from '@karma-rpa/runtime/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FindJobs implements MigrationInterface {
  readonly name = 'FindJobs1799020820000';

  async up(runner: QueryRunner): Promise<void> {
    // ICU decides where it can, since the database's own locale may know only ASCII.
    // U+0307 is the dot that a Turkish capital I leaves behind in lower case.
    // ASCII takes a short way, since a search may fold thousands of references.
    const folded = (await knowsUnicode(runner))
      ? `CASE WHEN octet_length($1) = length($1) THEN upper(replace($1 COLLATE "C", chr(10), ' '))
         ELSE normalize(upper(translate(lower($1 COLLATE "und-x-icu"), U&'\\000A\\00A0\\0307', '  '))) COLLATE "C" END`
      : `upper(replace($1, chr(10), ' '))`;
    await runner.query(`
      CREATE INDEX jobs_by_former_key ON dispatch.jobs (workspace_id, former_key) WHERE former_key IS NOT NULL;
      CREATE INDEX jobs_by_batch ON dispatch.jobs (batch_id, created_at, id)
        WHERE batch_id IS NOT NULL AND ended_at IS NOT NULL;
      CREATE INDEX jobs_queued_by_batch ON dispatch.jobs (batch_id, created_at, id)
        WHERE batch_id IS NOT NULL AND status = 'queued' AND ended_at IS NULL;
      CREATE INDEX jobs_by_schedule ON dispatch.jobs (schedule_id, created_at, id) WHERE schedule_id IS NOT NULL;

      -- One line in one letter case.
      CREATE FUNCTION dispatch.fold(text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
        SELECT ${folded} COLLATE "C"
      $$;

      -- The references of jobs of one capability and pool, in the order of their creation. A search reads these.
      CREATE TABLE dispatch.reference_blocks (
        id bigint GENERATED ALWAYS AS IDENTITY,
        workspace_id uuid NOT NULL,
        oldest_at timestamptz(3) NOT NULL,
        oldest_id uuid NOT NULL,
        newest_at timestamptz(3) NOT NULL,
        newest_id uuid NOT NULL,
        has_room boolean NOT NULL,
        capability text NOT NULL,
        pool text,
        -- One folded reference a line.
        lines text COLLATE "C" NOT NULL,
        job_ids uuid[] NOT NULL,
        created_ats timestamptz(3)[] NOT NULL,
        PRIMARY KEY (id, has_room)
      ) PARTITION BY LIST (has_room);
      -- Every search reads the lines, so they stay in the row uncompressed, and the rest stays out of their way.
      ALTER TABLE dispatch.reference_blocks
        ALTER lines SET STORAGE PLAIN, ALTER job_ids SET STORAGE EXTERNAL, ALTER created_ats SET STORAGE EXTERNAL;
      -- Blocks with room are soon replaced. Among the full ones they would leave every page nearly empty.
      CREATE TABLE dispatch.full_reference_blocks PARTITION OF dispatch.reference_blocks FOR VALUES IN (false);
      CREATE TABLE dispatch.open_reference_blocks PARTITION OF dispatch.reference_blocks FOR VALUES IN (true)
        WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
      CREATE INDEX ON dispatch.reference_blocks (workspace_id, newest_at, newest_id, oldest_at, oldest_id);

      CREATE FUNCTION dispatch.note_reference() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO dispatch.reference_blocks (workspace_id, oldest_at, oldest_id, newest_at, newest_id, has_room,
          capability, pool, lines, job_ids, created_ats)
        VALUES (NEW.workspace_id, NEW.created_at, NEW.id, NEW.created_at, NEW.id, true,
          NEW.capability, NEW.pool, dispatch.fold(NEW.reference), ARRAY[NEW.id], ARRAY[NEW.created_at]);
        RETURN NULL;
      END $$;
      CREATE TRIGGER note_reference AFTER INSERT OR UPDATE OF reference ON dispatch.jobs FOR EACH ROW
        WHEN (NEW.reference IS NOT NULL) EXECUTE FUNCTION dispatch.note_reference();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION dispatch.note_reference, dispatch.fold CASCADE;
      DROP TABLE dispatch.reference_blocks;
      DROP INDEX dispatch.jobs_by_former_key, dispatch.jobs_by_batch, dispatch.jobs_queued_by_batch,
        dispatch.jobs_by_schedule;
    `);
  }
}
