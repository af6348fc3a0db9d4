import type { MigrationInterface, QueryRunner } from 'typeorm';

export class KeepSchedules implements MigrationInterface {
  readonly name = 'KeepSchedules1799020840001';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE dispatch.schedules (
        id uuid PRIMARY KEY,
        workspace_id uuid NOT NULL,
        caller_id uuid NOT NULL,
        idempotency_key text,
        name text NOT NULL,
        cron text NOT NULL,
        time_zone text NOT NULL,
        overlap text NOT NULL CHECK (overlap IN ('skip', 'allow')),

        -- Its jobs. An empty text or 0 is unset.
        client_id text NOT NULL,
        pool text NOT NULL CHECK ((pool = '') <> (client_id = '')),
        capability text NOT NULL,
        input_json text NOT NULL,
        reference text NOT NULL,
        callback_url text NOT NULL,
        queue_seconds integer NOT NULL,
        priority integer NOT NULL,
        max_attempts integer NOT NULL,
        max_wait_seconds integer NOT NULL,

        -- The first tick that has not been dealt with. Null while it is paused.
        next_tick_at timestamptz(3),
        -- The database that vouches for that. Another one may have forgotten later ticks.
        written_in text NOT NULL DEFAULT dispatch.database_identity(),
        -- Rises with each edit.
        version integer NOT NULL DEFAULT 0,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        UNIQUE (workspace_id, idempotency_key)
      );

      CREATE TABLE dispatch.ticks (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        schedule_id uuid NOT NULL REFERENCES dispatch.schedules ON DELETE CASCADE,
        due_at timestamptz(3) NOT NULL,
        last_due_at timestamptz(3),
        outcome text NOT NULL,
        job_id uuid,
        -- Of a run by hand.
        idempotency_key text
      );
      CREATE INDEX ON dispatch.ticks (schedule_id, due_at, id);
      CREATE INDEX ON dispatch.ticks (due_at);
      CREATE UNIQUE INDEX ON dispatch.ticks (schedule_id, idempotency_key) WHERE idempotency_key IS NOT NULL;

      CREATE INDEX jobs_occupying_schedule ON dispatch.jobs (schedule_id)
        WHERE schedule_id IS NOT NULL AND (ended_at IS NULL OR holds_slot);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE dispatch.ticks, dispatch.schedules; DROP INDEX dispatch.jobs_occupying_schedule',
    );
  }
}
