import { knowsUnicode } from '@karma-rpa/runtime/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RollUpFigures implements MigrationInterface {
  readonly name = 'RollUpFigures1799020860000';

  async up(runner: QueryRunner): Promise<void> {
    const ellipsis = (await knowsUnicode(runner)) ? '…' : '...';
    await runner.query(String.raw`
      -- One row. What happened from counted_from up to counted_until is in the figures, and nothing else.
      CREATE TABLE dispatch.figure_progress (
        id boolean PRIMARY KEY DEFAULT true CHECK (id),
        counted_from timestamptz(3) NOT NULL,
        counted_until timestamptz(3) NOT NULL
      );

      -- Sums over the minutes from "at". The nil id stands for all clients, and an empty pool for none.
      CREATE TABLE dispatch.job_figures (
        workspace_id uuid,
        per_client boolean,
        minutes smallint,
        at timestamptz,
        client_id uuid,
        capability text COLLATE "C",
        pool text COLLATE "C",
        succeeded integer NOT NULL,
        failed integer NOT NULL,
        timed_out integer NOT NULL,
        cancelled integer NOT NULL,
        runs integer NOT NULL,
        failed_runs integer NOT NULL,
        busy_ms bigint NOT NULL,
        -- A sum of floats would drift, and a machine could make it overflow.
        cost_total numeric NOT NULL,
        cost_billed numeric NOT NULL,
        PRIMARY KEY (workspace_id, per_client, minutes, at, client_id, capability, pool)
      );

      -- A client's hours and days over all capabilities and pools, so that a fleet is ranked from few rows.
      CREATE TABLE dispatch.client_figures (
        workspace_id uuid,
        minutes smallint,
        at timestamptz,
        client_id uuid,
        failed integer NOT NULL,
        timed_out integer NOT NULL,
        runs integer NOT NULL,
        failed_runs integer NOT NULL,
        busy_ms bigint NOT NULL,
        PRIMARY KEY (workspace_id, minutes, at, client_id)
      );

      CREATE TABLE dispatch.error_figures (
        workspace_id uuid,
        per_client boolean,
        minutes smallint,
        at timestamptz,
        client_id uuid,
        capability text COLLATE "C",
        pool text COLLATE "C",
        reason text COLLATE "C",
        pattern text COLLATE "C",
        jobs integer NOT NULL,
        example_job_id uuid NOT NULL,
        PRIMARY KEY (workspace_id, per_client, minutes, at, client_id, capability, pool, reason, pattern)
      );

      -- The highest readings of a quarter of an hour. Peaks do not add up, so each filter has a row of its own:
      -- the nil id and an empty text stand for any.
      CREATE TABLE dispatch.queue_figures (
        workspace_id uuid,
        client_id uuid,
        pool text COLLATE "C",
        capability text COLLATE "C",
        at timestamptz,
        queued integer NOT NULL,
        wait_seconds integer NOT NULL,
        PRIMARY KEY (workspace_id, client_id, pool, capability, at)
      );

      -- For pruning. As expressions, they cannot tempt the planner to read every workspace's rows of a time.
      CREATE INDEX ON dispatch.job_figures (timezone('UTC', at));
      CREATE INDEX ON dispatch.client_figures (timezone('UTC', at));
      CREATE INDEX ON dispatch.error_figures (timezone('UTC', at));
      CREATE INDEX ON dispatch.queue_figures (timezone('UTC', at));

      CREATE INDEX ON dispatch.attempts (ended_at);

      -- What errors have in common that differ only in ids, numbers, times and email addresses. A long one keeps both
      -- ends, since some programs name the cause first and others last.
      CREATE FUNCTION dispatch.error_pattern(error text) RETURNS text LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
      DECLARE pattern text COLLATE "C" := coalesce(error, '');
      BEGIN
        IF length(pattern) > 800 THEN pattern := left(pattern, 400) || ' ' || right(pattern, 400); END IF;
        pattern := regexp_replace(pattern, '[\w.+-]+@[\w.-]*\w', '#', 'g');
        pattern := regexp_replace(pattern, '[\w-]*\d[\w-]*', '#', 'g');
        pattern := regexp_replace(pattern, '#(?:[\s.,:/+]*#)+', '#', 'g');
        pattern := trim(regexp_replace(pattern, '\s\s+|[\t-\r]', ' ', 'g'));
        RETURN CASE WHEN length(pattern) > 160 THEN left(pattern, 70) || ' ${ellipsis} ' || right(pattern, 87) ELSE pattern END;
      END $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION dispatch.error_pattern;
      DROP INDEX dispatch.attempts_ended_at_idx;
      DROP TABLE dispatch.figure_progress, dispatch.job_figures, dispatch.client_figures, dispatch.error_figures,
        dispatch.queue_figures;
    `);
  }
}
