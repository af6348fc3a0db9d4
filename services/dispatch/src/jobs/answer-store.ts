// What becomes of an offer. Each write names the state that it expects, so a repeat changes nothing.
import type { Route } from '@karma-rpa/rpc/registry';
import { columns, type Sql } from '@karma-rpa/runtime/postgres';
import { IS_UNDER_WAY, JOB_COLUMNS, type Job } from '../db/entities.ts';
import { endIfOpen, noteUnstarted, RETURNING_JOB, type ChangedJob } from './change.ts';

export interface JobOfClient {
  jobId: string;
  clientId: string;
}

/** An ack that comes too late leaves the status alone, but shows that the slot is really in use. */
export function acceptJobs(sql: Sql, accepts: JobOfClient[], silenceLimitMs: number): Promise<ChangedJob[]> {
  return sql(
    `UPDATE dispatch.jobs j
     SET status = CASE WHEN ${IS_UNDER_WAY} THEN 'running' ELSE j.status END,
         accepted_at = now(), silence_deadline = now() + $3 * interval '1 ms'
     FROM unnest($1::uuid[], $2::uuid[]) AS r (id, client_id)
     WHERE j.id = r.id AND j.client_id = r.client_id AND j.offered_at IS NOT NULL AND j.accepted_at IS NULL
     ${RETURNING_JOB}`,
    [...columns(accepts, 'jobId', 'clientId'), silenceLimitMs],
  );
}

export interface Decline extends JobOfClient {
  attempt: number;
  reason: 'rejected' | 'not_delivered' | 'invalid_input';
  error?: string;
}

/**
 * The machine provably did not start the job, so it gives up its slot. One that has already ended in doubt stays so,
 * because a caller may have acted on that doubt.
 */
export function declineJobs(sql: Sql, declines: Decline[]): Promise<ChangedJob[]> {
  const unwanted = 'j.cancel_requested_at IS NOT NULL';
  const unlessUnwanted = (value: string): string =>
    `CASE WHEN ${unwanted} THEN 'cancelled' ELSE ${value} END`;
  return sql(
    `UPDATE dispatch.jobs j
     SET ${endIfOpen(unlessUnwanted(`'failed'`), unlessUnwanted('r.reason'))}, holds_slot = false,
         ${noteUnstarted(IS_UNDER_WAY, unwanted)},
         error = CASE WHEN ${IS_UNDER_WAY} THEN nullif(r.error, '') ELSE j.error END
     FROM unnest($1::uuid[], $2::uuid[], $3::integer[], $4::text[], $5::text[])
       AS r (id, client_id, attempt, reason, error)
     WHERE j.id = r.id AND j.client_id = r.client_id AND j.attempt = r.attempt
       AND j.offered_at IS NOT NULL AND j.accepted_at IS NULL
     ${RETURNING_JOB}`,
    columns(declines, 'jobId', 'clientId', 'attempt', 'reason', 'error'),
  );
}

/** Starts the next attempt, with deadlines that count from now. Undefined if the job has ended meanwhile. */
export async function reassignJob(
  sql: Sql,
  jobId: string,
  attempt: number,
  route: Route,
  { delayMs, ackTimeoutMs }: { delayMs: number; ackTimeoutMs: number },
): Promise<{ isCancelled: boolean } | undefined> {
  // The attempt that is given up never reached a machine, so a job that has ended holds its slot for nothing.
  const [job] = await sql<{ status: string; isCancelled: boolean }>(
    `UPDATE dispatch.jobs j
     SET attempt = attempt + 1, gateway_id = $3, connection_id = $4, fence = $5,
         ack_deadline = now() + ($6::integer + $7) * interval '1 ms',
         wait_deadline = now() + ($6::integer + max_wait_ms) * interval '1 ms',
         holds_slot = holds_slot AND ${IS_UNDER_WAY}
     WHERE id = $1 AND attempt = $2 AND accepted_at IS NULL
     RETURNING status, cancel_requested_at IS NOT NULL AS "isCancelled"`,
    [jobId, attempt, route.gatewayId, route.connectionId, route.fence, delayMs, ackTimeoutMs],
  );
  return job?.status === 'dispatched' ? job : undefined;
}

/** Undefined if the job has gone on to another attempt. */
export async function readDeclinedJob(
  sql: Sql,
  { jobId, clientId, attempt }: Decline,
): Promise<Job | undefined> {
  const [job] = await sql<Job>(
    `SELECT ${JOB_COLUMNS} FROM dispatch.jobs j WHERE id = $1 AND client_id = $2 AND attempt = $3`,
    [jobId, clientId, attempt],
  );
  return job;
}

export interface Withdrawn {
  mayWait: boolean;
  /** Whether its client has another job, and so may only have been busy. */
  hasCompany: boolean;
}

/**
 * Frees the slot of an offer that provably did not start, for a transaction that goes on to move, queue or decline
 * the job. Undefined if the job has ended or is being cancelled.
 */
export async function withdrawOffer(sql: Sql, { jobId, attempt }: Decline): Promise<Withdrawn | undefined> {
  const [job] = await sql<Withdrawn>(
    `UPDATE dispatch.jobs j SET holds_slot = false
     WHERE id = $1 AND attempt = $2 AND status = 'dispatched' AND cancel_requested_at IS NULL
     RETURNING (queue_deadline > clock_timestamp()) IS TRUE AS "mayWait",
       EXISTS (SELECT FROM dispatch.jobs WHERE client_id = j.client_id AND holds_slot AND id <> j.id) AS "hasCompany"`,
    [jobId, attempt],
  );
  return job;
}
