import type { AlertEvent } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import type { ClusterServiceService } from '@karma-rpa/rpc/registry';
import type { ClientSourceServiceService, JobSourceServiceService, Position } from '@karma-rpa/rpc/sources';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Alert } from '../channels/alert.ts';
import type { Subscription } from '../db/entities.ts';

/** Short, because Postgres ends a transaction that idles for 5 s. */
export const SHORT_CALL = { timeoutMs: 2000 };

export interface Sources {
  cluster: Calls<ClusterServiceService>;
  clients: Calls<ClientSourceServiceService>;
  jobs: Calls<JobSourceServiceService>;
}

/** One look at the world for one subscription, inside a transaction that has it locked. */
export interface Check {
  sql: Sql;
  sources: Sources;
  /** For how long events that follow each other are gathered into one alert. */
  groupMs: number;
  subscription: Subscription;
  /** Has an entry for each wanted event. */
  positions: Map<AlertEvent, Position & { quiet: boolean }>;
  sendAlert: (type: AlertEvent, data: Omit<Alert['data'], 'workspaceId'>) => Promise<void>;
}
