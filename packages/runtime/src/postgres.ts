import { retry } from '@karma-rpa/protocol';
import pg from 'pg';
import {
  DataSource,
  MigrationExecutor,
  type EntityManager,
  type EntitySchema,
  type MigrationInterface,
  type QueryRunner,
} from 'typeorm';
import { SetupError } from './fault.ts';
import type { Logger } from './logger.ts';
import { isOutage } from './outage.ts';
import { limitCheckouts, POOL_SETTINGS } from './pool.ts';
import { Prepared } from './prepared.ts';

export type { Prepared };

export interface Schema {
  name: string;
  entities: EntitySchema[];
  migrations: (new () => MigrationInterface)[];
  /** Further settings for its prepared statements. */
  planner?: string[];
}

/** Runs one SQL statement and returns its rows. */
export type Sql = <Row>(text: string, parameters?: unknown[]) => Promise<Row[]>;

export interface Database {
  orm: EntityManager;
  sql: Sql;
  prepared: Prepared;
  transaction<T>(work: (orm: EntityManager, sql: Sql) => Promise<T>): Promise<T>;
  close(): Promise<unknown>;
}

function createDataSource(url: string, schema: Schema, pool: pg.PoolConfig): DataSource {
  return new DataSource({
    type: 'postgres',
    driver: pg,
    url,
    schema: schema.name,
    entities: schema.entities,
    migrations: schema.migrations,
    applicationName: `karma-${schema.name}`,
    installExtensions: false,
    // Counters and fences stay far below 2^53.
    parseInt8: true,
    extra: { connectionTimeoutMillis: 5000, keepAlive: true, ...pool },
  });
}

async function applyPending(url: string, schema: Schema): Promise<string[]> {
  const source = await createDataSource(url, schema, { max: 1 }).initialize();
  const runner = source.createQueryRunner();
  try {
    await runner.startTransaction();
    await runner.query('SELECT pg_advisory_xact_lock(hashtext($1), 0)', [`karma.migrate.${schema.name}`]);
    if (!(await runner.hasSchema(schema.name))) await runner.createSchema(schema.name);
    const applied = await new MigrationExecutor(source, runner).executePendingMigrations();
    await runner.commitTransaction();
    return applied.map(({ name }) => name);
  } finally {
    await runner.release();
    await source.destroy();
  }
}

/** Brings a schema up to date in one transaction. Replicas that start together take turns. */
export function migrate(url: string, schema: Schema): Promise<string[]> {
  return applyPending(url, schema).catch((cause: unknown) => {
    throw new SetupError(`Could not migrate the ${schema.name} schema.`, { cause });
  });
}

/** For migrations: whether the database can sort and fold any text. That takes UTF-8, and a Postgres built with ICU. */
export async function knowsUnicode(runner: QueryRunner): Promise<boolean> {
  const found = (await runner.query(
    `SELECT FROM pg_collation WHERE collprovider = 'i' AND getdatabaseencoding() = 'UTF8' LIMIT 1`,
  )) as unknown[];
  return found.length > 0;
}

/** For migrations: the order that people expect, whatever the database's locale. Failing that, the order of bytes. */
export async function createNaturalOrder(runner: QueryRunner, name: string): Promise<void> {
  const order = (await knowsUnicode(runner)) ? `(provider = icu, locale = 'und-u-kn-true')` : 'FROM "C"';
  await runner.query(`CREATE COLLATION ${name} ${order}`);
}

async function open(url: string, schema: Schema, poolSize: number): Promise<Database> {
  // Postgres would spend half a second compiling a search that it runs in a twentieth.
  const settings = { ...POOL_SETTINGS, max: poolSize, options: '-c jit=off' };
  const source = await createDataSource(url, schema, settings).initialize();
  const pool = (source.driver as unknown as { master: pg.Pool }).master;
  limitCheckouts(pool);
  const prepared = new Prepared(url, schema, Math.ceil(poolSize / 2));

  const sqlOn =
    (target: pg.Pool | pg.PoolClient): Sql =>
    async <Row>(text: string, parameters?: unknown[]) =>
      (await target.query(text, parameters)).rows as Row[];

  return {
    orm: source.manager,
    sql: sqlOn(pool),
    prepared,
    close: () => Promise.all([source.destroy(), prepared.close()]),
    transaction: (work) =>
      source.transaction(async (orm) =>
        work(orm, sqlOn((await orm.queryRunner?.connect()) as pg.PoolClient)),
      ),
  };
}

/** Migrates and connects, waiting out an outage for as long as it takes. Waiting would not mend any other failure. */
export function openDatabase(url: string, schema: Schema, poolSize: number, log: Logger): Promise<Database> {
  const attempt = async (): Promise<Database> => {
    const applied = await migrate(url, schema);
    if (applied.length > 0) log.info({ applied }, 'migrated');
    return open(url, schema, poolSize);
  };
  return retry(attempt, (err) => {
    if (!isOutage(err)) return false;
    log.warn({ err }, 'waiting for Postgres');
    return true;
  });
}

/** Turns rows into the one array per column that `unnest` takes. */
export function columns<Row>(rows: readonly (Row | undefined)[], ...names: (keyof Row)[]): unknown[][] {
  return names.map((name) => rows.map((row) => row?.[name] ?? null));
}

/** Repeats a bounded delete until it comes up short, and returns how many rows went. */
export async function deleteInBatches(
  sql: Sql,
  table: string,
  where: string,
  parameters: unknown[],
  size = 1000,
): Promise<number> {
  for (let total = 0; ;) {
    const { length } = await sql(
      `DELETE FROM ${table}
       WHERE id = ANY (ARRAY(SELECT id FROM ${table} t WHERE ${where} LIMIT ${size} FOR UPDATE SKIP LOCKED))
       RETURNING 1`,
      parameters,
    );
    total += length;
    if (length < size) return total;
  }
}

/** Protobuf messages say "unset" with undefined, where SQL says NULL. */
export function withoutNulls<Row extends object>(row: Row): Row {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Row;
}
