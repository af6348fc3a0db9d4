import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CoverDefinitions implements MigrationInterface {
  readonly name = 'CoverDefinitions1798848200000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE registry.capabilities ADD revision text;

      ALTER TABLE registry.approvals
        ADD any_version boolean NOT NULL DEFAULT false,
        -- It does not cover the published definition, so the workspace's default applies.
        ADD lapsed boolean NOT NULL DEFAULT false;

      ALTER TABLE registry.approved_definitions
        ADD revision text,
        -- A second definition that the approval covers: the one that ran under it at this migration.
        ADD carried_description text,
        ADD carried_input_schema_json text,
        -- It is older than this migration, so an upgrade may yet reword its schema.
        ADD may_be_reworded boolean NOT NULL DEFAULT true,
        -- Its schema was too large to be kept then, and comes back with the next manifest.
        ADD schema_dropped boolean NOT NULL DEFAULT false;
      ALTER TABLE registry.approved_definitions ALTER may_be_reworded SET DEFAULT false;

      UPDATE registry.approved_definitions d
      SET carried_description = p.description, carried_input_schema_json = p.input_schema_json
      FROM registry.capabilities p WHERE p.client_id = d.client_id AND p.name = d.name AND d.changed;

      UPDATE registry.approved_definitions d SET schema_dropped = true
      FROM registry.capabilities p WHERE p.client_id = d.client_id AND p.name = d.name
        AND p.input_schema_json IS NULL AND p.schema_problem IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE registry.approved_definitions
        DROP revision, DROP carried_description, DROP carried_input_schema_json, DROP may_be_reworded,
        DROP schema_dropped;
      ALTER TABLE registry.approvals DROP any_version, DROP lapsed;
      ALTER TABLE registry.capabilities DROP revision;
    `);
  }
}
