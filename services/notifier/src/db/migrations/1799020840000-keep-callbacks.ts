import { createNaturalOrder } from '@karma-rpa/runtime/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class KeepCallbacks implements MigrationInterface {
  readonly name = 'KeepCallbacks1799020840000';

  async up(runner: QueryRunner): Promise<void> {
    await createNaturalOrder(runner, 'notifier.natural_order');
    await runner.query(`
      -- How far each of dispatch's feeds has been read.
      CREATE TABLE notifier.callback_positions (
        event text PRIMARY KEY,
        at timestamptz(3) NOT NULL,
        id text NOT NULL
      );

      -- Neither the URL nor the body is kept here. Each attempt asks dispatch for them.
      CREATE TABLE notifier.callbacks (
        id uuid PRIMARY KEY,
        workspace_id uuid NOT NULL,
        subject_id uuid NOT NULL,
        event text NOT NULL,
        created_at timestamptz(3) NOT NULL,
        line text COLLATE "C" NOT NULL,
        status text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'delivered', 'failed')),
        -- Null for a pending one while its attempt is in the queue or under way.
        due_at timestamptz CHECK (due_at IS NULL OR status = 'pending'),
        attempts integer NOT NULL DEFAULT 0,
        last_error text,
        delivered_at timestamptz(3)
      );
      CREATE INDEX ON notifier.callbacks (subject_id);
      CREATE INDEX ON notifier.callbacks (created_at) WHERE status <> 'pending';
      CREATE INDEX callbacks_waiting ON notifier.callbacks (line, due_at) WHERE due_at IS NOT NULL;
      CREATE INDEX callbacks_under_way ON notifier.callbacks (line) WHERE status = 'pending' AND due_at IS NULL;

      CREATE TABLE notifier.callback_secrets (
        -- The workspace's.
        id uuid PRIMARY KEY,
        sealed_destination text NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE notifier.callback_secrets, notifier.callbacks, notifier.callback_positions',
    );
    await runner.query('DROP COLLATION notifier.natural_order');
  }
}
