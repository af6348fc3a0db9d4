import type { MigrationInterface, QueryRunner } from 'typeorm';

export class KeepTheQueue implements MigrationInterface {
  readonly name = 'KeepTheQueue1798848000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dispatch.jobs
        -- Its result says that the work was cut off, so nobody knows how far it got.
        ADD interrupted boolean NOT NULL DEFAULT false,
        ADD cancelled_by uuid,
        -- It was queued in a database that may have forgotten its offer.
        ADD restore text,
        -- Who has rejected it, how often that was in all, and until when it is passed over.
        ADD rejected_by uuid[],
        ADD rejections integer NOT NULL DEFAULT 0,
        ADD offer_after timestamptz(3),
        -- One entry for each time that a client rejected it and then accepted another job.
        ADD passed_over_by uuid[],
        -- A new expression would rewrite the whole table under a lock, so a trigger takes its place.
        ALTER needs_look DROP EXPRESSION,
        ALTER needs_look SET DEFAULT false;

      CREATE FUNCTION dispatch.flip_needs_look() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        NEW.needs_look := NOT NEW.needs_look;
        RETURN NEW;
      END $$;
      CREATE TRIGGER keep_needs_look BEFORE INSERT OR UPDATE ON dispatch.jobs FOR EACH ROW
        WHEN (NEW.needs_look <> (CASE
          WHEN NEW.late_at IS NOT NULL THEN NEW.checked IS DISTINCT FROM 'late_result'
          WHEN NEW.ended_at IS NULL THEN NEW.restore = 'held'
          ELSE (NEW.interrupted OR NOT NEW.has_result) AND NOT NEW.unstarted AND NEW.checked IS NULL
        END IS TRUE))
        EXECUTE FUNCTION dispatch.flip_needs_look();

      -- A restore makes a new cluster, database or table, and a failover or a recovery begins a new timeline.
      -- The checkpoint names that timeline only some time after a promotion.
      CREATE FUNCTION dispatch.database_identity() RETURNS text LANGUAGE plpgsql STABLE AS $$ BEGIN RETURN (
        SELECT concat_ws('/', system_identifier, d.oid, to_regclass('dispatch.lanes')::oid,
          greatest(timeline_id, min_recovery_end_timeline))
        FROM pg_control_system(), pg_control_checkpoint(), pg_control_recovery(), pg_database d
        WHERE datname = current_database()
      ); END $$;

      ALTER TABLE dispatch.lanes
        ADD written_in text NOT NULL DEFAULT dispatch.database_identity(),
        -- It was written in another database, and its jobs are marked accordingly.
        ADD held boolean NOT NULL DEFAULT false,
        ADD waiting_for json;

      -- A client that has rejected a queued job, and has accepted none of that capability since.
      CREATE TABLE dispatch.rests (
        client_id uuid NOT NULL,
        capability text NOT NULL,
        workspace_id uuid NOT NULL,
        connection_id uuid NOT NULL,
        trials integer NOT NULL DEFAULT 0,
        next_trial_at timestamptz(3) NOT NULL,
        -- The job of the latest trial. If it is rejected, one other job is offered at once.
        job_id uuid NOT NULL,
        may_try_another boolean NOT NULL,
        -- The client's offers from this number on came after the rejection.
        since_number bigint NOT NULL,
        error text,
        PRIMARY KEY (client_id, capability)
      );
      CREATE INDEX ON dispatch.rests (workspace_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE dispatch.rests;
      ALTER TABLE dispatch.lanes DROP written_in, DROP held, DROP waiting_for;
      DROP FUNCTION dispatch.database_identity, dispatch.flip_needs_look CASCADE;
      ALTER TABLE dispatch.jobs DROP interrupted, DROP cancelled_by, DROP restore, DROP rejected_by,
        DROP rejections, DROP offer_after, DROP passed_over_by;
    `);
  }
}
