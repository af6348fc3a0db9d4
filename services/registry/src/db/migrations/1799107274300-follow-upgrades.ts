import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FollowUpgrades implements MigrationInterface {
  readonly name = 'FollowUpgrades1799107274300';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Whether the client has ever published a revision. Only its first manifest with one is an upgrade.
      ALTER TABLE registry.clients ADD knows_revisions boolean NOT NULL DEFAULT false;
      UPDATE registry.clients SET knows_revisions = true
      WHERE id IN (SELECT client_id FROM registry.capabilities WHERE revision IS NOT NULL);

      -- What a pool's approval covers on one member only: the definition that it covered, with the member's first revision.
      CREATE TABLE registry.pool_upgrades (
        workspace_id uuid NOT NULL,
        name text NOT NULL,
        label text NOT NULL,
        client_id uuid NOT NULL REFERENCES registry.clients ON DELETE CASCADE,
        definition_hash text NOT NULL,
        PRIMARY KEY (client_id, name, label),
        FOREIGN KEY (workspace_id, name, label) REFERENCES registry.pool_approvals ON DELETE CASCADE
      );
      CREATE INDEX ON registry.pool_upgrades (workspace_id, name, label);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE registry.pool_upgrades; ALTER TABLE registry.clients DROP knows_revisions',
    );
  }
}
