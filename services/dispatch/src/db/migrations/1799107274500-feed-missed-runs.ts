import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FeedMissedRuns implements MigrationInterface {
  readonly name = 'FeedMissedRuns1799107274500';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- After an outage, that is long after it was due.
      ALTER TABLE dispatch.ticks ADD recorded_at timestamptz(3) NOT NULL DEFAULT now();
      CREATE INDEX ON dispatch.ticks (recorded_at) WHERE outcome NOT IN ('started', 'manual');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dispatch.ticks DROP recorded_at');
  }
}
