import { columns, type Sql } from '@karma-rpa/runtime/postgres';
import { RETURNING_JOB, type ChangedJob } from '../jobs/change.ts';
import type { NewLane } from '../queue/lane.ts';
import type { Booking } from './ledger.ts';
import { scopedKey, type Candidate, type KeyedJob } from './rules.ts';

export async function readKeyedJobs(sql: Sql, candidates: Candidate[]): Promise<Map<string, KeyedJob>> {
  const keyed = candidates.filter(({ request }) => request.idempotencyKey);
  if (keyed.length === 0) return new Map();
  const rows = await sql<KeyedJob & { workspaceId: string; key: string }>(
    `SELECT j.* FROM (SELECT DISTINCT * FROM unnest($1::uuid[], $2::text[], $3::integer[]))
       AS asked (workspace_id, key, bytes),
     LATERAL (
       SELECT workspace_id AS "workspaceId", idempotency_key AS key, id AS "jobId", api_key_id AS "callerId",
         client_id AS "clientId", coalesce(pool, '') AS pool, capability,
         CASE WHEN octet_length(input_json) = asked.bytes THEN input_json END AS "inputJson"
       FROM dispatch.jobs WHERE workspace_id = asked.workspace_id AND idempotency_key = asked.key LIMIT 1
     ) j`,
    [
      keyed.map(({ caller }) => caller.workspaceId),
      keyed.map(({ request }) => request.idempotencyKey),
      keyed.map(({ request }) => Buffer.byteLength(request.inputJson)),
    ],
  );
  return new Map(rows.map((row) => [scopedKey(row.workspaceId, row.key), row]));
}

export interface Timeouts {
  ackTimeoutMs: number;
  silenceLimitMs: number;
}

// What a booking writes to its job. Both statements below take these as $1 to $9, and call a row of them `r`.
const BOOKED_ARRAYS =
  '$3::bigint[], $4::uuid[], $5::bigint[], $6::uuid[], $7::text[], $8::uuid[], $9::bigint[]';
const BOOKED_NAMES = 'number, resource_id, resource_number, credential_id, gateway_id, connection_id, fence';
const OFFER_COLUMNS = `${BOOKED_NAMES}, offered_at, ack_deadline, silence_deadline, wait_deadline`;

function offerValues(maxWaitMs: string): string {
  const offeredAt = 'CASE WHEN r.number IS NOT NULL THEN statement_timestamp() END';
  const deadlines = ['$1', '$2', maxWaitMs].map((ms) => `${offeredAt} + ${ms} * interval '1 ms'`);
  return [BOOKED_NAMES.replace(/\w+/g, 'r.$&'), offeredAt, ...deadlines].join(', ');
}

function bookedParameters(bookings: (Booking | undefined)[], timeouts: Timeouts): unknown[] {
  const routes = bookings.map((booking) => booking?.placement.route);
  return [
    timeouts.ackTimeoutMs,
    timeouts.silenceLimitMs,
    ...columns(bookings, 'number', 'resourceId', 'resourceNumber'),
    bookings.map((booking) => booking?.placement.credentialId),
    ...columns(routes, 'gatewayId', 'connectionId', 'fence'),
  ];
}

/** It has a booking, or else a lane of the queue. */
export interface NewJob extends Pick<Candidate, 'jobId' | 'caller' | 'request' | 'unfitSchemas'> {
  booking?: Booking;
  lane?: NewLane;
  laneId?: string;
}

const INSERT_JOBS = `
  WITH inserted AS (
    INSERT INTO dispatch.jobs (
      ${OFFER_COLUMNS}, status, holds_slot, created_at, queue_deadline,
      client_id, id, lane_id, workspace_id, api_key_id, pool, capability, idempotency_key, input_json, max_wait_ms, priority)
    SELECT ${offerValues('max_wait_ms')}, CASE WHEN lane_id IS NULL THEN 'dispatched' ELSE 'queued' END, lane_id IS NULL,
      statement_timestamp(), statement_timestamp() + queue_ms * interval '1 ms',
      client_id, id, lane_id, workspace_id, api_key_id, nullif(pool, ''), capability, key, input_json, max_wait_ms, priority
    FROM unnest(
      ${BOOKED_ARRAYS}, $10::uuid[], $11::uuid[], $12::uuid[], $13::uuid[], $14::uuid[],
      $15::text[], $16::text[], $17::text[], $18::text[], $19::integer[], $20::smallint[], $21::integer[]
    ) AS r (
      ${BOOKED_NAMES}, client_id, id, lane_id, workspace_id, api_key_id,
      pool, capability, key, input_json, max_wait_ms, priority, queue_ms)
    -- Replicas that use the same keys for different clients share no lock, and must not deadlock on the index.
    ORDER BY workspace_id, key
  )
  SELECT statement_timestamp()::timestamptz(3) AS now`;

export function clientIdOf({ booking, request }: NewJob): string | null {
  return booking?.placement.clientId ?? (request.clientId || null);
}

/** Returns when the jobs were created, on Postgres's clock. */
export async function insertJobs(sql: Sql, jobs: NewJob[], timeouts: Timeouts): Promise<Date> {
  const [callers, requests] = [jobs.map(({ caller }) => caller), jobs.map(({ request }) => request)];
  const [inserted] = await sql<{ now: Date }>(INSERT_JOBS, [
    ...bookedParameters(
      jobs.map(({ booking }) => booking),
      timeouts,
    ),
    jobs.map(clientIdOf),
    ...columns(jobs, 'jobId', 'laneId'),
    ...columns(callers, 'workspaceId', 'apiKeyId'),
    ...columns(
      requests,
      'pool',
      'capability',
      'idempotencyKey',
      'inputJson',
      'maxWaitMs',
      'priority',
      'queueMs',
    ),
  ]);
  return inserted!.now;
}

export interface RebookedJob extends ChangedJob {
  inputJson: string;
}

/** Starts the next attempt of jobs that are on no machine. The caller holds their workspace's lock. */
export function rebookJobs(sql: Sql, bookings: Booking[], timeouts: Timeouts): Promise<RebookedJob[]> {
  return sql(
    `UPDATE dispatch.jobs j
     SET (${OFFER_COLUMNS}) = (${offerValues('j.max_wait_ms')}),
         client_id = r.client_id, status = 'dispatched', holds_slot = true, attempt = j.attempt + 1
     FROM unnest(${BOOKED_ARRAYS}, $10::uuid[], $11::uuid[]) AS r (${BOOKED_NAMES}, client_id, id)
     WHERE j.id = r.id AND j.status IN ('queued', 'dispatched') AND NOT j.holds_slot
     ${RETURNING_JOB}, j.input_json AS "inputJson"`,
    [
      ...bookedParameters(bookings, timeouts),
      bookings.map(({ placement }) => placement.clientId),
      ...columns(bookings, 'jobId'),
    ],
  );
}
