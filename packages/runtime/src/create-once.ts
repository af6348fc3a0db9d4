import { Fault } from './fault.ts';
import type { Sql } from './postgres.ts';

const UNIQUE_VIOLATION = '23505';

/**
 * Gives a new row its request's idempotency key, in the transaction that inserted it. A repeat is refused and not
 * answered alike, because the first answer held a secret that is shown once.
 */
export async function createOnce(
  sql: Sql,
  table: string,
  id: string,
  idempotencyKey: string | undefined,
  refusal: string,
): Promise<void> {
  if (idempotencyKey === undefined) return;
  try {
    await sql(`UPDATE ${table} SET idempotency_key = $2 WHERE id = $1`, [id, idempotencyKey]);
  } catch (error) {
    if ((error as { code?: string }).code !== UNIQUE_VIOLATION) throw error;
    throw new Fault('conflict', 'already_created', refusal);
  }
}
