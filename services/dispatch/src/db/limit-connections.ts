import { Batcher } from '@karma-rpa/runtime';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';

/** The same database, for work that takes turns on a few connections, so that results never wait behind it. */
export function limitConnections(db: Database, connections: number): Database {
  const turns = new Batcher<() => Promise<unknown>, unknown>({
    run: async ([work]) => [await work!()],
    maxItems: 1,
    concurrency: connections,
  });
  const inTurn = <T>(work: () => Promise<T>): Promise<T> => turns.add(work) as Promise<T>;
  const sql: Sql = (text, parameters) => inTurn(() => db.sql(text, parameters));
  return { ...db, sql, transaction: (work) => inTurn(() => db.transaction(work)) };
}
