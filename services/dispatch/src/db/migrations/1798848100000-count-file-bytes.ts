import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CountFileBytes implements MigrationInterface {
  readonly name = 'CountFileBytes1798848100000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The sum of each workspace's counted_bytes.
      CREATE TABLE dispatch.file_use (workspace_id uuid PRIMARY KEY, bytes bigint NOT NULL);

      -- The room that a file has taken, and from whom. When a file goes with its job, the job can no longer say.
      ALTER TABLE dispatch.files ADD counted_bytes integer NOT NULL DEFAULT 0, ADD workspace_id uuid;
      UPDATE dispatch.files f SET workspace_id = j.workspace_id,
        counted_bytes = coalesce(f.bytes, (SELECT sum(length(data)) FROM dispatch.file_chunks WHERE file_id = f.id), 0)
      FROM dispatch.jobs j WHERE j.id = f.job_id;
      INSERT INTO dispatch.file_use SELECT workspace_id, sum(counted_bytes) FROM dispatch.files GROUP BY workspace_id;

      -- In one order, so that replicas that prune at the same time cannot deadlock.
      CREATE FUNCTION dispatch.give_room_back() RETURNS trigger LANGUAGE plpgsql AS $$
      DECLARE freed record;
      BEGIN
        FOR freed IN SELECT workspace_id, sum(counted_bytes) AS bytes FROM gone GROUP BY 1 ORDER BY 1 LOOP
          UPDATE dispatch.file_use SET bytes = bytes - freed.bytes WHERE workspace_id = freed.workspace_id;
        END LOOP;
        RETURN NULL;
      END $$;
      CREATE TRIGGER give_room_back AFTER DELETE ON dispatch.files REFERENCING OLD TABLE AS gone
        FOR EACH STATEMENT EXECUTE FUNCTION dispatch.give_room_back();

      CREATE TABLE dispatch.refused_files (
        job_id uuid PRIMARY KEY REFERENCES dispatch.jobs ON DELETE CASCADE,
        names text[] NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION dispatch.give_room_back CASCADE;
      DROP TABLE dispatch.file_use, dispatch.refused_files;
      ALTER TABLE dispatch.files DROP counted_bytes, DROP workspace_id;
    `);
  }
}
