import { createHash } from 'node:crypto';
import pg from 'pg';
import { AfterCommit, isInternal } from './fault.ts';
import { limitCheckouts, POOL_SETTINGS } from './pool.ts';
import type { Schema, Sql } from './postgres.ts';

/** A plan that suited a small table must not outlive its growth, and autovacuum may be a minute late. */
const PLAN_LIFETIME_MS = 5000;

const PLANNER = ['plan_cache_mode=force_generic_plan', 'enable_seqscan=off', 'jit=off'];

const types = new pg.TypeOverrides();
// Counters and fences stay far below 2^53.
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (text) => new Date(text));

/**
 * Connections for the few statements that every job or handshake runs. Planning one costs several times as much as
 * running it, so each keeps one plan for all values. That suits only statements that look rows up by key.
 * Statements are pipelined: those that are started without waiting for each other share a round trip.
 */
export class Prepared {
  private readonly pool: pg.Pool;
  private readonly names = new Map<string, string>();
  private readonly plannedAt = new WeakMap<pg.PoolClient, number>();

  constructor(url: string, { name, planner = [] }: Schema, poolSize: number) {
    this.pool = new pg.Pool({
      ...POOL_SETTINGS,
      connectionString: url,
      application_name: `karma-${name}`,
      max: poolSize,
      pipeline: true,
      options: [...PLANNER, ...planner].map((setting) => `-c ${setting}`).join(' '),
      types,
    });
    // A broken connection fails its statements, and the pool drops it.
    this.pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
    limitCheckouts(this.pool);
  }

  readonly sql: Sql = (text, parameters) => this.withConnection((sql) => sql(text, parameters));

  /** `commit` is for work that wants it in the round trip of its last write. It must then await both. */
  transaction<T>(work: (sql: Sql, commit: () => Promise<unknown>) => Promise<T>): Promise<T> {
    return this.withConnection(async (sql) => {
      let committed: Promise<unknown> | undefined;
      const commit = (): Promise<unknown> => (committed ??= sql('COMMIT'));
      try {
        const [, result] = await Promise.all([sql('BEGIN'), work(sql, commit)]);
        await commit();
        return result;
      } catch (error) {
        // After a statement has failed, Postgres turns the commit into a rollback.
        const isUndone = !committed || error instanceof pg.DatabaseError;
        throw isUndone || !isInternal(error) ? error : new AfterCommit(error);
      }
    });
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async withConnection<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    const sql: Sql = (text, parameters) => this.run(client, text, parameters);
    if (performance.now() - (this.plannedAt.get(client) ?? -Infinity) > PLAN_LIFETIME_MS) {
      this.plannedAt.set(client, performance.now());
      sql('DISCARD PLANS').catch(() => undefined);
    }
    try {
      const result = await work(sql);
      client.release();
      return result;
    } catch (error) {
      // Closing it rolls back, and fails any statement that the work may yet send.
      client.release(true);
      throw error;
    }
  }

  private async run<Row>(client: pg.PoolClient, text: string, values?: unknown[]): Promise<Row[]> {
    const { stream } = client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    if (!this.names.has(text)) this.names.set(text, createHash('sha1').update(text).digest('hex'));
    return (await client.query({ name: values && this.names.get(text), text, values })).rows as Row[];
  }
}
