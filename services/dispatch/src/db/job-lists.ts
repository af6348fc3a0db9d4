import { isOpen, type EndReason, type JobStatus } from '@karma-rpa/protocol';
import { cutPage, NEWEST_FIRST, readPageToken, type Page, type PageRequest } from '@karma-rpa/runtime/paging';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Caller } from '../job/caller.ts';
import type { Job } from '../job/job.ts';
import { LISTED_COLUMNS } from './job-columns.ts';

export interface JobFilter {
  clientId?: string;
  pool?: string;
  capability?: string;
  status?: JobStatus;
  reason?: EndReason;
  idempotencyKey?: string;
  since?: Date;
  until?: Date;
  holdsSlot?: true;
  needsLook?: true;
}

const CONDITIONS: Record<keyof JobFilter, string> = {
  clientId: 'client_id =',
  pool: 'pool =',
  capability: 'capability =',
  status: 'status =',
  reason: 'reason =',
  idempotencyKey: 'idempotency_key =',
  since: 'created_at >=',
  until: 'created_at <',
  holdsSlot: 'holds_slot =',
  needsLook: 'needs_look =',
};

/** Jobs that are on a machine are few, and are found by their deadlines. The others come from indexes in order. */
export async function listJobs(
  sql: Sql,
  { workspaceId, apiKeyId, scope }: Caller,
  filter: JobFilter,
  page: PageRequest,
): Promise<Page<Job>> {
  const { status, holdsSlot } = filter;
  const parameters: unknown[] = [];
  const bind = (value: unknown): string => `$${parameters.push(value)}`;
  const conditions = Object.entries(CONDITIONS).flatMap(([name, condition]) => {
    const value = filter[name as keyof JobFilter];
    return value === undefined ? [] : `${condition} ${bind(value)}`;
  });
  conditions.push(`workspace_id = ${bind(workspaceId)}`);
  if (scope?.clientIds.length) {
    const ownWithoutClient = `client_id IS NULL AND api_key_id = ${bind(apiKeyId)}`;
    conditions.push(`(client_id = ANY (${bind(scope.clientIds)}) OR ${ownWithoutClient})`);
  }
  if (scope?.capabilities.length) conditions.push(`capability = ANY (${bind(scope.capabilities)})`);
  const after = readPageToken(page.token, NEWEST_FIRST);
  if (after) conditions.push(`(created_at, id) < (${bind(after[0])}, ${bind(after[1])})`);

  const select = `SELECT ${LISTED_COLUMNS} FROM dispatch.jobs j WHERE ${conditions.join(' AND ')}`;
  const firstPage = `ORDER BY "createdAt" DESC, id DESC LIMIT ${bind(page.size + 1)}`;
  // With no limit inside, the planner is not tempted to walk the whole workspace in order for a few live jobs.
  const live = `(${select} AND due_at IS NOT NULL ${holdsSlot ? '' : 'AND ended_at IS NULL'} OFFSET 0)`;
  const queued = `(${select} AND status = 'queued' AND ended_at IS NULL ${firstPage})`;
  const ended = `(${select} AND ended_at IS NOT NULL ${firstPage})`;
  const parts =
    status === 'queued' ? [queued] : holdsSlot || (status && isOpen(status)) ? [live] : [live, queued, ended];
  const rows = await sql<Job>(`SELECT * FROM (${parts.join(' UNION ALL ')}) listed ${firstPage}`, parameters);
  return cutPage(rows, page.size, NEWEST_FIRST);
}
