import { CALLBACK_EVENTS, type CallbackEventName } from '@karma-rpa/protocol/callbacks';
import type { Calls } from '@karma-rpa/rpc';
import type { CallbackEvent, CallbackSourceServiceService, Position } from '@karma-rpa/rpc/sources';
import { columns, type Sql } from '@karma-rpa/runtime/postgres';
import { v5 as idFromName } from 'uuid';
import { lineOf } from './lines.ts';

export type CallbackSource = Calls<CallbackSourceServiceService>;

const PAGE_SIZE = 1000;
/** A quiet feed's position is written only this often. */
const IDLE_ADVANCE_MS = 60_000;
const BEGINNING: Position = { at: new Date(0), id: '' };

/** Every replica gives an event the same id, and so does a restored database. So it is stored once, and told as one. */
const idOf = (event: CallbackEventName, { subjectId, at }: CallbackEvent): string =>
  idFromName(`${event} ${at!.toISOString()}`, subjectId);

/** One statement, so that the position never passes a callback that is not stored. */
const STORE = `
  WITH stored AS (
    INSERT INTO notifier.callbacks (event, id, line, workspace_id, subject_id, created_at, due_at)
    SELECT $1, *, now() FROM unnest($4::uuid[], $5::text[], $6::uuid[], $7::uuid[], $8::timestamptz[])
    ON CONFLICT DO NOTHING
  )
  INSERT INTO notifier.callback_positions AS p VALUES ($1, $2, $3)
  ON CONFLICT (event) DO UPDATE SET at = $2, id = $3 WHERE (p.at, p.id::uuid) < ($2, excluded.id::uuid)`;

/** Reads on in dispatch's feeds, however long the notifier has been away. */
export async function collectCallbacks(sql: Sql, source: CallbackSource): Promise<void> {
  const positions = await sql<Position & { event: string }>('SELECT * FROM notifier.callback_positions');
  for (const event of CALLBACK_EVENTS) {
    let after: Position = positions.find((each) => each.event === event) ?? BEGINNING;
    for (let isFull = true; isFull;) {
      const { events, next } = await source.listCallbackEvents({ event, after, limit: PAGE_SIZE });
      if (events.length === 0 && next!.at!.getTime() - after.at!.getTime() < IDLE_ADVANCE_MS) break;
      after = next!;
      await sql(STORE, [
        ...[event, after.at, after.id, events.map((each) => idOf(event, each)), events.map(lineOf)],
        ...columns(events, 'workspaceId', 'subjectId', 'at'),
      ]);
      isFull = events.length === PAGE_SIZE;
    }
  }
}
