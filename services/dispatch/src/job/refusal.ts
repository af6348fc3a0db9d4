import type { RefusalReason } from '@karma-rpa/protocol';

export interface Refusal {
  reason: RefusalReason;
  error: string;
  blockingJobIds?: string[];
  retryAfterSeconds?: number;
  /** When closed hours are over. */
  until?: Date;
}

export function isRefusal<Other extends object>(value: Other | Refusal): value is Refusal {
  return 'reason' in value;
}
