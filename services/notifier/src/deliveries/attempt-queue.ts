import { retryWhile, unavailable, type Logger } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import PgBoss from 'pg-boss';

const YEAR_MS = 365 * 86_400_000;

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
    private readonly name: string,
    private readonly attemptMs: number,
  ) {}

  static open(
    sql: Sql,
    attemptMs: number,
    log: Logger,
  ): Promise<Record<'alerts' | 'callbacks', AttemptQueue>> {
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
          const create = async (name: string): Promise<AttemptQueue> => {
            await boss.createQueue(name);
            return new AttemptQueue(boss, name, attemptMs);
          };
          return { alerts: await create('deliveries'), callbacks: await create('callbacks') };
        } catch (err) {
          log.warn({ err }, 'waiting for the delivery queue');
          await boss.stop({ graceful: false });
          throw unavailable(err);
        }
      },
    );
  }

  /** `sql` is the caller's transaction, so that a delivery and its attempt exist together or not at all. */
  async add(sql: Sql, deliveryIds: string[], priority = 0, delayMs = 0): Promise<void> {
    const [{ now }] = (await sql('SELECT now()')) as [{ now: Date }];
    const jobs = deliveryIds.map((deliveryId) => ({
      name: this.name,
      data: { deliveryId },
      priority,
      retryLimit: 100,
      startAfter: new Date(now.getTime() + delayMs),
      expireInSeconds: Math.ceil(this.attemptMs / 1000),
      // By default one that nobody has taken for 14 days would be dropped.
      keepUntil: new Date(now.getTime() + YEAR_MS),
    }));
    await this.boss.insert(jobs, { db: through(sql) });
  }

  async take(count: number): Promise<Attempt[]> {
    const jobs = await this.boss.fetch<{ deliveryId: string }>(this.name, { batchSize: count });
    return jobs.map(({ id, data }) => ({ id, deliveryId: data.deliveryId }));
  }

  async finish(sql: Sql, { id }: Attempt): Promise<void> {
    await this.boss.complete(this.name, id, {}, { db: through(sql) });
  }
}
