import type { AlertEvent } from '@karma-rpa/protocol';
import type { Position } from '@karma-rpa/rpc/sources';
import { retryFor } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { Config } from '../config.ts';
import { Subscriptions } from '../db/entities.ts';
import type { Deliverer } from '../deliveries/deliverer.ts';
import { SHORT_CALL, type Check, type Sources } from './check.ts';
import { checkJobs, checkRevocations } from './feeds.ts';
import { checkOutages } from './outages.ts';

/** Turns what has happened into deliveries. Each subscription is checked by one replica at a time. */
export class Watcher {
  private registryUpSince?: number;
  private registrySeenAt = 0;

  constructor(
    private readonly db: Database,
    private readonly sources: Sources,
    private readonly deliverer: Deliverer,
    private readonly config: Pick<Config, 'alertCheckMs' | 'alertSettleMs' | 'alertGroupMs'>,
  ) {}

  /** After an outage of ours every machine looks offline until its gateway has reported in again. */
  async noteRegistry(): Promise<void> {
    const askedAt = performance.now();
    try {
      await retryFor(100, () => this.sources.cluster.listGateways({}, SHORT_CALL));
    } catch (error) {
      this.registryUpSince = undefined;
      throw error;
    }
    if (!this.isWatchingSteadily) this.registryUpSince = undefined;
    this.registryUpSince ??= askedAt;
    this.registrySeenAt = performance.now();
  }

  async runOnce(): Promise<void> {
    const { alertCheckMs, alertSettleMs } = this.config;
    const due = await this.db.sql<{ id: string }>(
      `UPDATE notifier.subscriptions SET next_check_at = now() + $1 * interval '1 ms'
       WHERE id = ANY (ARRAY(
         SELECT id FROM notifier.subscriptions WHERE enabled AND next_check_at <= now() FOR NO KEY UPDATE SKIP LOCKED))
       RETURNING id`,
      [alertCheckMs],
    );
    const settled = (): boolean =>
      this.isWatchingSteadily && performance.now() - (this.registryUpSince ?? Infinity) >= alertSettleMs;

    async function checkClients(check: Check): Promise<void> {
      await checkRevocations(check);
      if (settled()) await checkOutages(check);
    }

    // Clients and jobs are checked apart, so that alerts about machines do not depend on dispatch.
    const failures: unknown[] = [];
    for (const { id } of due) {
      for (const work of [checkClients, checkJobs])
        await this.check(id, work).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  /** A gap, as when this process was frozen, may have hidden an outage. */
  private get isWatchingSteadily(): boolean {
    return performance.now() - this.registrySeenAt < this.config.alertCheckMs + 3 * SHORT_CALL.timeoutMs;
  }

  private check(id: string, work: (check: Check) => Promise<void>): Promise<void> {
    return this.db.transaction(async (orm, sql) => {
      const subscription = await orm.findOne(Subscriptions, {
        where: { id, enabled: true },
        lock: { mode: 'for_no_key_update', onLocked: 'skip_locked' },
      });
      if (!subscription) return;
      const rows = await sql<Position & { event: AlertEvent; quiet: boolean }>(
        'SELECT event, at, id, quiet_until > now() AS quiet FROM notifier.positions WHERE subscription_id = $1',
        [id],
      );
      const positions = new Map(rows.map((row) => [row.event, row]));
      const sendAlert: Check['sendAlert'] = async (type, data) => {
        const alert = { type, data: { workspaceId: subscription.workspaceId, ...data } };
        if (positions.has(type)) await this.deliverer.enqueue(orm, sql, subscription, alert);
      };
      const groupMs = this.config.alertGroupMs;
      await work({ sql, sources: this.sources, groupMs, subscription, positions, sendAlert });
    });
  }
}
