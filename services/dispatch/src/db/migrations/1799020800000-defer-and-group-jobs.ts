import type { MigrationInterface, QueryRunner } from 'typeorm';

export class DeferAndGroupJobs implements MigrationInterface {
  readonly name = 'DeferAndGroupJobs1799020800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dispatch.jobs
        ADD reference text,
        ADD callback_url text,
        ADD not_before timestamptz(3),
        ADD batch_id uuid,
        ADD schedule_id uuid;
      CREATE INDEX jobs_deferred ON dispatch.jobs (lane_id, not_before) WHERE status = 'queued' AND not_before IS NOT NULL;

      ALTER TABLE dispatch.lanes
        ADD batch_id uuid,
        -- Its jobs wait for their not_before, and then move to an ordinary lane.
        ADD deferred boolean NOT NULL DEFAULT false;

      CREATE TABLE dispatch.paused_batches (batch_id uuid PRIMARY KEY);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE dispatch.paused_batches;
      ALTER TABLE dispatch.lanes DROP batch_id, DROP deferred;
      ALTER TABLE dispatch.jobs DROP reference, DROP callback_url, DROP not_before, DROP batch_id, DROP schedule_id;
    `);
  }
}
