import { stringifyJson } from '@karma-rpa/protocol';
import type { GetCallbackContentResponse } from '@karma-rpa/rpc/sources';
import { deleteInBatches, type Sql } from '@karma-rpa/runtime/postgres';

export interface BatchEnd {
  workspaceId: string;
  batchId: string;
  callbackUrl: string;
  /** As REST shows it. */
  batch: object;
}

/** Call it in the transaction that ends the batch, so that its callback is neither lost nor early. */
export async function noteBatchEnd(
  sql: Sql,
  { workspaceId, batchId, callbackUrl, batch }: BatchEnd,
): Promise<void> {
  await sql(
    'INSERT INTO dispatch.batch_ends (workspace_id, batch_id, callback_url, batch_json) VALUES ($1, $2, $3, $4)',
    [workspaceId, batchId, callbackUrl, stringifyJson(batch)],
  );
}

export async function readBatchEnd(
  sql: Sql,
  batchId: string,
  at: Date,
): Promise<GetCallbackContentResponse | undefined> {
  const [end] = await sql<GetCallbackContentResponse>(
    'SELECT callback_url AS url, batch_json AS "dataJson" FROM dispatch.batch_ends WHERE at = $2 AND batch_id = $1',
    [batchId, at],
  );
  return end;
}

export function pruneBatchEnds(sql: Sql, retentionDays: number): Promise<number> {
  return deleteInBatches(sql, 'dispatch.batch_ends', `at < now() - $1 * interval '1 day'`, [retentionDays]);
}
