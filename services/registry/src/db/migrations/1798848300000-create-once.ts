import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateOnce implements MigrationInterface {
  readonly name = 'CreateOnce1798848300000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE registry.clients ADD idempotency_key text;
      CREATE UNIQUE INDEX ON registry.clients (workspace_id, idempotency_key) WHERE idempotency_key IS NOT NULL;

      ALTER TABLE registry.api_keys ADD idempotency_key text;
      CREATE UNIQUE INDEX ON registry.api_keys (workspace_id, idempotency_key) WHERE idempotency_key IS NOT NULL;

      ALTER TABLE registry.enrolment_keys ADD idempotency_key text;
      CREATE UNIQUE INDEX ON registry.enrolment_keys (workspace_id, idempotency_key)
        WHERE idempotency_key IS NOT NULL AND revoked_at IS NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE registry.enrolment_keys DROP idempotency_key;
      ALTER TABLE registry.api_keys DROP idempotency_key;
      ALTER TABLE registry.clients DROP idempotency_key;
    `);
  }
}
