// Counts each event of the jobs' history once. The counted time grows at both ends: forward as jobs end, and backward
// through what the database held before, so that last night's figures are there first.
import { setTimeout as sleep } from 'node:timers/promises';
import { settledBefore } from '@karma-rpa/runtime/feed';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { findEndOfStretch } from '../db/job-history.ts';
import { planByIndex } from './planner.ts';
import { addToFigures } from './sums.ts';

const STRETCH_EVENTS = 2000;
/** Where the counted time starts once all of the past is in it. */
const BEGINNING = new Date(0);

export interface Progress {
  countedFrom: Date;
  countedUntil: Date;
}

export async function readProgress(sql: Sql): Promise<Progress | undefined> {
  const [progress] = await sql<Progress>(
    'SELECT counted_from AS "countedFrom", counted_until AS "countedUntil" FROM dispatch.figure_progress',
  );
  return progress;
}

/** The sums and the progress commit together, so a crash loses both or neither. Returns whether more is waiting. */
export async function countStretch(db: Database, events = STRETCH_EVENTS): Promise<boolean> {
  const settled = await settledBefore(db.sql);
  return db.transaction(async (_orm, sql) => {
    const [turn] = await sql<{ isOurs: boolean }>(
      `SELECT pg_try_advisory_xact_lock(hashtext('karma.figures'), 0) AS "isOurs"`,
    );
    if (!turn!.isOurs) return false;
    await planByIndex(sql);
    let { countedFrom, countedUntil } = (await readProgress(sql)) ?? {
      countedFrom: settled,
      countedUntil: settled,
    };

    if (countedUntil < settled) {
      const end = await findEndOfStretch(sql, countedUntil, 'later', events);
      const until = end && end < settled ? end : settled;
      await addToFigures(sql, countedUntil, until);
      countedUntil = until;
    }
    if (countedFrom > BEGINNING) {
      const since = (await findEndOfStretch(sql, countedFrom, 'earlier', events)) ?? BEGINNING;
      await addToFigures(sql, since, countedFrom);
      countedFrom = since;
    }
    await sql(
      `INSERT INTO dispatch.figure_progress VALUES (true, $1, $2)
       ON CONFLICT (id) DO UPDATE SET counted_from = $1, counted_until = $2`,
      [countedFrom, countedUntil],
    );
    return countedUntil < settled || countedFrom > BEGINNING;
  });
}

/** It rests as long as it has worked, so that catching up leaves Postgres to the jobs. */
export async function rollUp(db: Database): Promise<void> {
  for (let start = performance.now(); await countStretch(db); start = performance.now())
    await sleep(performance.now() - start);
}
