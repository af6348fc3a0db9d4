import { asId, END_REASONS, isCleanText, LIMITS, type EndReason } from '@karma-rpa/protocol';
import { statusName } from '@karma-rpa/rpc';
import type { ListJobsRequest } from '@karma-rpa/rpc/dispatch';
import { invalidRequest } from '@karma-rpa/runtime';
import type { JobFilter } from '../db/job-lists.ts';

function readId(of: string, given: string): string | undefined {
  const id = asId(given);
  if (given && !id) throw invalidRequest(`The ${of} id to filter by is not an id.`);
  return id;
}

/** Undefined for a blank one. */
export function readSearch({ search }: ListJobsRequest): string | undefined {
  if (!isCleanText(search, LIMITS.idempotencyKeyLength))
    throw invalidRequest(`search: can have ${LIMITS.idempotencyKeyLength} characters at most, and no NUL`);
  return search.trim() ? search : undefined;
}

export function readFilter(request: ListJobsRequest): JobFilter {
  const { pool, capability, reason, idempotencyKey, errorPattern, since, until, endedSince, endedUntil } =
    request;
  const times = { since, until, endedSince, endedUntil };
  const status = statusName(request.status);
  if (request.status && !status) throw invalidRequest('The status to filter by is not known.');
  if (reason && !END_REASONS.includes(reason as EndReason))
    throw invalidRequest('The reason to filter by is not known.');
  if (`${pool}${capability}${idempotencyKey}${errorPattern}`.includes('\0'))
    throw invalidRequest('A filter cannot hold NUL.');
  if (
    Object.values(times).some(
      (time) => time && !(time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999),
    )
  ) {
    throw invalidRequest('A time to filter by must lie in the years 1 to 9999.');
  }
  return {
    ...times,
    // A job is created before it ends, and the indexes are in the order of creation.
    until: endedUntil && !(until && until < endedUntil) ? endedUntil : until,
    status,
    errorPattern: errorPattern || undefined,
    clientId: readId('client', request.clientId),
    batchId: readId('batch', request.batchId),
    scheduleId: readId('schedule', request.scheduleId),
    pool: pool || undefined,
    capability: capability || undefined,
    reason: (reason || undefined) as EndReason | undefined,
    idempotencyKey: idempotencyKey || undefined,
    holdsSlot: request.holdingSlot || undefined,
    needsLook: request.needsLook || undefined,
  };
}
