import { retryWhile, unavailable, type Logger } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import PgBoss from 'pg-boss';

const QUEUE = 'deliveries';

export interface Attempt {
  /** The queue's own id for it. */
  id: string;
  deliveryId: string;
}

const through = (sql: Sql): PgBoss.Db => ({
  executeSql: async (text, values) => ({ rows: await sql(text, values) }),
});

/** Attempts that are due, in pg-boss. One whose replica died expires there, and is handed out again. */
export class AttemptQueue {
  private constructor(
    private readonly boss: PgBoss,
    private readonly attemptMs: number,
  ) {}

  static open(sql: Sql, attemptMs: number, log: Logger): Promise<AttemptQueue> {
    return retryWhile(
      () => true,
      async () => {
        const boss = new PgBoss({
          db: through(sql),
          schema: 'notifier_queue',
          schedule: false,
          maintenanceIntervalSeconds: 5,
          archiveCompletedAfterSeconds: 60,
          deleteAfterHours: 1,
        });
        // Its upkeep fails while Postgres is away, which our own chores already say.
        boss.on('error', (err) => log.debug({ err }, 'queue upkeep failed'));
        try {
          await boss.start();
          await boss.createQueue(QUEUE);
          return new AttemptQueue(boss, attemptMs);
        } catch (err) {
          log.warn({ err }, 'waiting for the delivery queue');
          await boss.stop({ graceful: false });
          throw unavailable(err);
        }
      },
    );
  }

  /** `sql` is the caller's transaction, so that a delivery and its attempt exist together or not at all. */
  async add(sql: Sql, deliveryId: string, priority: number, delayMs = 0): Promise<void> {
    const timing = { startAfter: delayMs / 1000, expireInSeconds: Math.ceil(this.attemptMs / 1000) };
    await this.boss.send(QUEUE, { deliveryId }, { db: through(sql), priority, retryLimit: 100, ...timing });
  }

  async take(count: number): Promise<Attempt[]> {
    const jobs = await this.boss.fetch<{ deliveryId: string }>(QUEUE, { batchSize: count });
    return jobs.map(({ id, data }) => ({ id, deliveryId: data.deliveryId }));
  }

  async finish(sql: Sql, { id }: Attempt): Promise<void> {
    await this.boss.complete(QUEUE, id, {}, { db: through(sql) });
  }
}
