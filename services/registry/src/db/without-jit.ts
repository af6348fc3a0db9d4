import type { Database, Sql } from '@karma-rpa/runtime/postgres';

/** For a statement that applies the approval rule to a whole fleet. Postgres would spend longer compiling it than running it. */
export function withoutJit(db: Database): Sql {
  return (text, parameters) =>
    db.transaction(async (_orm, sql) => {
      await sql('SET LOCAL jit = off');
      return sql(text, parameters);
    });
}
