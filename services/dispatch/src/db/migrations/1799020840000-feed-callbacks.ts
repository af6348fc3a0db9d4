import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FeedCallbacks implements MigrationInterface {
  readonly name = 'FeedCallbacks1799020840000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX jobs_calling_back ON dispatch.jobs (ended_at, id) WHERE callback_url IS NOT NULL AND ended_at IS NOT NULL;

      -- A batch that is retried ends again, so each end is kept as it was.
      CREATE TABLE dispatch.batch_ends (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        workspace_id uuid NOT NULL,
        batch_id uuid NOT NULL,
        at timestamptz(3) NOT NULL DEFAULT now(),
        callback_url text NOT NULL,
        batch_json text NOT NULL
      );
      CREATE INDEX ON dispatch.batch_ends (at, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE dispatch.batch_ends; DROP INDEX dispatch.jobs_calling_back');
  }
}
