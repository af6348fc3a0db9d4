import type { MigrationInterface, QueryRunner } from 'typeorm';

export class NoteWhoTakesFiles implements MigrationInterface {
  readonly name = 'NoteWhoTakesFiles1799020830000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE registry.clients ADD takes_files boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE registry.clients DROP takes_files');
  }
}
