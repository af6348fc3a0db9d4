/** `msg.payload` as the node sends it, whatever the operation and its outcome. */
export interface Payload {
  /** Whether the job has succeeded. A job that is only accepted has not. */
  success: boolean;
  status:
    'queued' | 'dispatched' | 'running' | 'succeeded' | 'failed' | 'timed_out' | 'cancelled' | 'unknown';
  /** False guarantees that the machine did not start the job. */
  mayHaveRun: boolean;
  jobId: string | null;
  /** A number that JavaScript would round is a string here. */
  output: unknown;
  /** The output as the machine wrote it. */
  outputJson: string | null;
  error: string | null;
  reason: string | null;
  lateResult: object | null;
  idempotencyKey: string | null;
  /** Null while a pool's job waits for a machine. */
  clientId: string | null;
  pool: string | null;
  /** What keeps a queued job in the queue. */
  waitingFor: { reason: string; message: string } | null;
  /** From Cancel Job: `cancelled`, `requested`, `unsupported` or `already_ended`. */
  cancellation: string | null;
}

type Known = Pick<Payload, 'success' | 'status' | 'mayHaveRun'> & Partial<Payload>;

export function toPayload(known: Known): Payload {
  const absent = { jobId: null, output: null, outputJson: null, error: null, reason: null };
  return {
    ...absent,
    lateResult: null,
    idempotencyKey: null,
    clientId: null,
    pool: null,
    waitingFor: null,
    cancellation: null,
    ...known,
  };
}
