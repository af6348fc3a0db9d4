import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateOpeningHours implements MigrationInterface {
  readonly name = 'CreateOpeningHours1799020800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE registry.opening_hours (
        workspace_id uuid NOT NULL REFERENCES registry.workspaces,
        pool text,
        resource_id uuid UNIQUE REFERENCES registry.resources ON DELETE CASCADE,
        hours json NOT NULL,
        CHECK (num_nonnulls(pool, resource_id) = 1),
        UNIQUE (workspace_id, pool)
      );

      -- A resource may have hours and no limit.
      ALTER TABLE registry.resources DROP CONSTRAINT resources_check;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE registry.opening_hours;
      DELETE FROM registry.resources WHERE seats IS NULL AND max_jobs_per_hour IS NULL;
      ALTER TABLE registry.resources ADD CHECK (seats IS NOT NULL OR max_jobs_per_hour IS NOT NULL);
    `);
  }
}
