import { cutPage, NEWEST_FIRST, readPageToken, type Page, type PageRequest } from '@karma-rpa/runtime/paging';
import type { Sql } from '@karma-rpa/runtime/postgres';
import {
  countJobs,
  findByName,
  keepSelected,
  listAmong,
  listJobs,
  scanStretch,
  type Selection,
} from '../db/job-lists.ts';
import { readStretch, type Place } from '../db/reference-blocks.ts';
import type { Job } from '../job/job.ts';

export interface JobQuery extends Omit<Selection, 'after'> {
  search?: string;
}

/** A count stops here, so that its cost does not grow with history. */
const MAX_TOTAL = { listed: 10_000, searched: 1000 };
/** A search's count also stops when this many matches have been held against the filter. */
const MAX_COUNT_CHECKS = 1500;
const MAX_STRIDE = 1000;
/** Reading a filter's jobs in order costs about this much less, each, than looking up a match. */
const SCANS_PER_CHECK = 3;
const LOWEST_ID = '00000000-0000-0000-0000-000000000000';

/** Whether it leaves out jobs for anything that the blocks of references do not know. */
function isNarrowed({ caller: { scope }, filter }: Selection): boolean {
  const { since: _since, until: _until, capability: _capability, pool: _pool, ...others } = filter;
  return Object.values(others).some(Boolean) || Boolean(scope?.clientIds.length);
}

type IsEnough = (found: number, checked: number) => boolean;

/**
 * The newest matches, until they are enough. The references and the filter's jobs are both read newest first, and each
 * goes on from where the other stopped. So whichever of them is rare in a span of time gets past it quickly.
 */
async function searchJobs(
  sql: Sql,
  selection: Selection,
  search: string,
  firstStride: number,
  isEnough: IsEnough,
): Promise<{ jobIds: string[]; isAll: boolean }> {
  const { caller, filter } = selection;
  const { workspaceId, scope } = caller;
  const term = search.trim();
  const capabilities = filter.capability ? [filter.capability] : (scope?.capabilities ?? []);
  const sought = { workspaceId, term, capabilities, pool: filter.pool, since: filter.since };
  const found = new Set<string>();
  let after: Place | undefined = selection.after ?? [filter.until?.toISOString() ?? 'infinity', LOWEST_ID];
  let checked = 0;

  for (
    let stride = firstStride;
    after && !isEnough(found.size, checked);
    stride = Math.min(2 * stride, MAX_STRIDE)
  ) {
    const matching = await readStretch(sql, sought, after, stride);
    for (const id of await keepSelected(sql, selection, matching.jobIds)) found.add(id);
    checked += matching.jobIds.length;
    after = matching.end;
    if (!after || isEnough(found.size, checked) || !isNarrowed(selection)) continue;

    const count = SCANS_PER_CHECK * Math.max(1, matching.jobIds.length);
    const filtered = await scanStretch(sql, { caller, filter, after }, term, count);
    for (const id of filtered.jobIds) found.add(id);
    after = filtered.end;
  }

  const named = await keepSelected(sql, selection, await findByName(sql, workspaceId, search));
  return { jobIds: [...new Set([...found, ...named])], isAll: !after };
}

export async function findJobs(
  sql: Sql,
  { search, ...query }: JobQuery,
  page: PageRequest,
): Promise<Page<Job>> {
  const selection = { ...query, after: readPageToken(page.token, NEWEST_FIRST) as Place | undefined };
  const count = page.size + 1;
  if (search === undefined) return cutPage(await listJobs(sql, selection, count), page.size, NEWEST_FIRST);
  const { jobIds } = await searchJobs(sql, selection, search, count, (found) => found >= count);
  return cutPage(await listAmong(sql, selection, jobIds, count), page.size, NEWEST_FIRST);
}

/** If it is capped, there are more. A capped total is never below `atLeast`. */
export async function totalOf(
  sql: Sql,
  { search, ...selection }: JobQuery,
  atLeast: number,
): Promise<{ total: number; totalCapped: boolean }> {
  const upTo = (max: number, count: number) => ({ total: Math.min(count, max), totalCapped: count > max });
  if (search === undefined)
    return upTo(MAX_TOTAL.listed, await countJobs(sql, selection, MAX_TOTAL.listed + 1));

  const isEnough: IsEnough = (found, checked) =>
    found > (checked < MAX_COUNT_CHECKS ? MAX_TOTAL.searched : atLeast);
  const { jobIds, isAll } = await searchJobs(sql, selection, search, MAX_TOTAL.searched + 1, isEnough);
  return upTo(isAll ? MAX_TOTAL.searched : Math.min(MAX_TOTAL.searched, jobIds.length - 1), jobIds.length);
}
