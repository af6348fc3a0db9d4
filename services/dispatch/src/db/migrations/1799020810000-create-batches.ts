import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateBatches implements MigrationInterface {
  readonly name = 'CreateBatches1799020810000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE dispatch.batches (
        id uuid PRIMARY KEY,
        workspace_id uuid NOT NULL,
        api_key_id uuid NOT NULL,
        -- The caller's, which decides what earlier jobs its rows may take the place of.
        scope json,
        client_id uuid,
        pool text CHECK ((pool IS NULL) <> (client_id IS NULL)),
        capability text NOT NULL,
        name text,
        period text,
        reference_column text,
        priority smallint NOT NULL,
        queue_seconds integer NOT NULL,
        max_attempts smallint NOT NULL,
        max_wait_seconds integer,
        not_before timestamptz(3),
        callback_url text,
        fingerprint text NOT NULL,
        layout_json text NOT NULL,

        phase text NOT NULL DEFAULT 'uploading' CHECK (phase IN ('uploading', 'accepted', 'discarded')),
        -- In another database, the rows that have no job yet may have had one, and have run.
        written_in text NOT NULL DEFAULT dispatch.database_identity(),
        row_count integer NOT NULL,
        -- How many of its first rows have been given a job, or passed over.
        started_rows integer NOT NULL DEFAULT 0,
        counts jsonb NOT NULL,
        pace json,
        -- Set until the last of the rows that were open at the cancel has ended.
        cancelling_by uuid,
        cancelled_at timestamptz(3),

        created_at timestamptz(3) NOT NULL DEFAULT now(),
        -- When a replica last worked on it. Others take over once that is a while ago.
        worked_at timestamptz(3) NOT NULL DEFAULT now(),
        ended_at timestamptz(3)
      );
      CREATE INDEX ON dispatch.batches (workspace_id, created_at, id);
      CREATE INDEX ON dispatch.batches (workspace_id, fingerprint);
      CREATE INDEX batches_open ON dispatch.batches (workspace_id) WHERE ended_at IS NULL;

      CREATE TABLE dispatch.batch_rows (
        batch_id uuid,
        -- From 0 and without gaps, so that a stretch of rows is a range, whatever the statistics say.
        position integer,
        number integer NOT NULL,
        reference text,
        cells_json text NOT NULL,
        error text,
        -- It goes once the row has a job, or is skipped.
        input_json text,
        siblings json,
        reference_key uuid,
        input_key uuid,
        content_key uuid,

        -- As the batch's counts have it. A row is queued for as long as it is open.
        outcome text NOT NULL,
        retryable boolean NOT NULL DEFAULT false,
        changed boolean NOT NULL DEFAULT false,
        undone boolean NOT NULL DEFAULT false,
        -- Its latest job in this batch, or the job for whose sake it was skipped.
        job_id uuid,
        earlier_job_id uuid,
        PRIMARY KEY (batch_id, position)
      );
      CREATE INDEX ON dispatch.batch_rows (outcome, batch_id, position);
      CREATE INDEX ON dispatch.batch_rows (job_id) WHERE job_id IS NOT NULL;
      CREATE INDEX ON dispatch.batch_rows (reference_key) WHERE job_id IS NOT NULL AND reference_key IS NOT NULL;
      CREATE INDEX ON dispatch.batch_rows (input_key) WHERE job_id IS NOT NULL AND input_key IS NOT NULL;

      -- The jobs whose rows have yet to be counted anew. Writers only add to it, so they never wait for a batch's row.
      CREATE TABLE dispatch.batch_changes (
        batch_id uuid,
        id bigint GENERATED ALWAYS AS IDENTITY,
        job_id uuid NOT NULL,
        PRIMARY KEY (batch_id, id)
      ) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

      CREATE FUNCTION dispatch.note_batch_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO dispatch.batch_changes (batch_id, job_id) VALUES (NEW.batch_id, NEW.id);
        RETURN NULL;
      END $$;
      CREATE TRIGGER note_batch_change AFTER UPDATE OF ended_at, holds_slot, late_at, checked, retried_as
        ON dispatch.jobs FOR EACH ROW WHEN (NEW.batch_id IS NOT NULL AND NEW.ended_at IS NOT NULL)
        EXECUTE FUNCTION dispatch.note_batch_change();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION dispatch.note_batch_change CASCADE;
      DROP TABLE dispatch.batch_changes, dispatch.batch_rows, dispatch.batches;
    `);
  }
}
