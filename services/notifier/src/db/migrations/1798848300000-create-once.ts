import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateOnce implements MigrationInterface {
  readonly name = 'CreateOnce1798848300000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE notifier.subscriptions ADD idempotency_key text;
      CREATE UNIQUE INDEX ON notifier.subscriptions (workspace_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE notifier.subscriptions DROP idempotency_key');
  }
}
