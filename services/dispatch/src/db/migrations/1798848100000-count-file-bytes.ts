import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CountFileBytes implements MigrationInterface {
  readonly name = 'CountFileBytes1798848100000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'CREATE TABLE dispatch.file_use (workspace_id uuid PRIMARY KEY, bytes bigint NOT NULL)',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE dispatch.file_use');
  }
}
