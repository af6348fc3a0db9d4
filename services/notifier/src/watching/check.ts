import type { AlertEvent } from '@karma-rpa/protocol';
import type { Position } from '@karma-rpa/rpc/sources';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Alert } from '../channels/alert.ts';
import type { Subscription } from '../db/entities.ts';

/** Short, because Postgres ends a transaction that idles for 5 s. */
export const SHORT_CALL = { timeoutMs: 2000 };

/** One look at the world for one subscription, inside a transaction that has it locked. */
export interface Check {
  sql: Sql;
  subscription: Subscription;
  /** Has an entry for each wanted event. */
  positions: Map<AlertEvent, Position & { quiet: boolean }>;
  sendAlert: (type: AlertEvent, data: Omit<Alert['data'], 'workspaceId'>) => Promise<void>;
}
