/** Why a dispatch created no job. */
export type RefusalReason =
  | 'client_not_found'
  | 'client_not_active'
  | 'client_revoked'
  | 'client_offline'
  | 'client_paused'
  | 'no_matching_client'
  | 'capability_not_found'
  | 'capability_not_approved'
  | 'invalid_input'
  | 'concurrency_limit'
  | 'rate_limit'
  | 'resource_limit'
  | 'queue_full'
  | 'idempotency_conflict';

/** What a queued job waits for. */
export type WaitingReason = RefusalReason | 'client_resting' | 'restored';

/** Why a socket was refused, with the words that the machine's operator reads. */
export const CONNECT_REFUSALS = {
  invalid_token: 'The connect token is invalid, expired or already used. Mint a new one for each attempt.',
  client_not_active: 'This client is not active. Exchange its registration token for a credential first.',
  client_revoked: 'This client is revoked. Ask a workspace admin to reissue it.',
  duplicate_connection:
    'Two live connections used this credential, so it is revoked. Ask a workspace admin to reissue the client, and run one copy only.',
  unavailable: 'The server cannot take the connection right now. Try again with a new connect token.',
} as const;

export type ConnectRefusal = keyof typeof CONNECT_REFUSALS;
