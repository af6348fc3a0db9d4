import type { MigrationInterface, QueryRunner } from 'typeorm';

export class NoteOpenings implements MigrationInterface {
  readonly name = 'NoteOpenings1799020800001';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- When it last stopped waiting for opening hours.
      ALTER TABLE dispatch.lanes ADD opened_at timestamptz(3);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dispatch.lanes DROP opened_at');
  }
}
