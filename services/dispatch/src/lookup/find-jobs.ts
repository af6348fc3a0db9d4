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
  withTotal?: boolean;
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
  let isCommon = false;

  for (
    let stride = firstStride;
    after && !isEnough(found.size, checked);
    stride = Math.min(2 * stride, MAX_STRIDE)
  ) {
    const matching = await readStretch(sql, sought, after, stride, isCommon);
    isCommon = matching.jobIds.length === stride;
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

interface Total {
  total: number;
  /** There are more. */
  totalCapped: boolean;
}

const upTo = (max: number, count: number): Total => ({
  total: Math.min(count, max),
  totalCapped: count > max,
});

/** The newest matches, which fill a page of `size` and more, and their number. */
async function countMatches(
  sql: Sql,
  selection: Selection,
  search: string,
  size: number,
): Promise<[string[], Total]> {
  const max = MAX_TOTAL.searched;
  const isEnough: IsEnough = (found, checked) => found > (checked < MAX_COUNT_CHECKS ? max : size);
  const { jobIds, isAll } = await searchJobs(sql, selection, search, max + 1, isEnough);
  return [jobIds, upTo(isAll ? max : Math.min(max, jobIds.length - 1), jobIds.length)];
}

export async function findJobs(
  sql: Sql,
  { search, withTotal, ...whole }: JobQuery,
  { size, token }: PageRequest,
): Promise<Page<Job> & Partial<Total>> {
  const after = readPageToken(token, NEWEST_FIRST) as Place | undefined;
  const [selection, count] = [{ ...whole, after }, size + 1];

  if (search === undefined) {
    const jobs = await listJobs(sql, selection, count);
    const page = cutPage(jobs, size, NEWEST_FIRST);
    if (!withTotal) return page;
    const max = MAX_TOTAL.listed;
    return {
      ...page,
      ...upTo(max, after || page.nextPageToken ? await countJobs(sql, whole, max + 1) : jobs.length),
    };
  }

  const [newest, total] = withTotal ? await countMatches(sql, whole, search, size) : [];
  const jobIds =
    newest && !after
      ? newest
      : (await searchJobs(sql, selection, search, count, (found) => found >= count)).jobIds;
  // Not filtered again: a job that has moved on since would leave the page short, and a short page is the last.
  return { ...cutPage(await listAmong(sql, jobIds, count), size, NEWEST_FIRST), ...total };
}
