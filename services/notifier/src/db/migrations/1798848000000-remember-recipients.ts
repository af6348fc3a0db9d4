import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RememberRecipients implements MigrationInterface {
  readonly name = 'RememberRecipients1798848000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The addresses that an email's next attempt leaves out: who has it, and who was refused for good.
      ALTER TABLE notifier.deliveries
        ADD sent_to text[] NOT NULL DEFAULT '{}',
        ADD refused_to text[] NOT NULL DEFAULT '{}'
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE notifier.deliveries DROP sent_to, DROP refused_to');
  }
}
