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
const MAX_STRIDE = 2000;
const LOWEST_ID = '00000000-0000-0000-0000-000000000000';

/** Whether it leaves out jobs for anything but their time of creation. */
function isNarrowed({ caller: { scope }, filter }: Selection): boolean {
  const others = Object.values({ ...filter, since: undefined, until: undefined });
  return others.some(Boolean) || Boolean(scope?.clientIds.length || scope?.capabilities.length);
}

/**
 * The ids of matches, among them the newest `wanted`. The references and the filter's jobs are both read newest first,
 * and each goes on from where the other stopped. So whichever of them is rare in a span of time gets past it quickly.
 */
async function searchJobs(sql: Sql, selection: Selection, search: string, wanted: number): Promise<string[]> {
  const { caller, filter } = selection;
  const term = search.trim();
  const sought = { workspaceId: caller.workspaceId, term, since: filter.since };
  const found = new Set<string>();
  let after: Place | undefined = selection.after ?? [filter.until?.toISOString() ?? 'infinity', LOWEST_ID];

  for (let stride = wanted; after && found.size < wanted; stride = Math.min(4 * stride, MAX_STRIDE)) {
    const matching = await readStretch(sql, sought, after, stride);
    for (const id of await keepSelected(sql, selection, matching.jobIds)) found.add(id);
    after = matching.end;
    if (!after || found.size >= wanted || !isNarrowed(selection)) continue;

    const filtered = await scanStretch(sql, { caller, filter, after }, term, stride);
    for (const id of filtered.jobIds) found.add(id);
    after = filtered.end;
  }

  const named = await keepSelected(sql, selection, await findByName(sql, caller.workspaceId, search));
  return [...new Set([...found, ...named])];
}

export async function findJobs(
  sql: Sql,
  { search, ...query }: JobQuery,
  page: PageRequest,
): Promise<Page<Job>> {
  const selection = { ...query, after: readPageToken(page.token, NEWEST_FIRST) as Place | undefined };
  const count = page.size + 1;
  const jobs = await (search === undefined
    ? listJobs(sql, selection, count)
    : listAmong(sql, selection, await searchJobs(sql, selection, search, count), count));
  return cutPage(jobs, page.size, NEWEST_FIRST);
}

export async function totalOf(
  sql: Sql,
  { search, ...selection }: JobQuery,
): Promise<{ total: number; totalCapped: boolean }> {
  const max = search === undefined ? MAX_TOTAL.listed : MAX_TOTAL.searched;
  const count =
    search === undefined
      ? await countJobs(sql, selection, max + 1)
      : (await searchJobs(sql, selection, search, max + 1)).length;
  return { total: Math.min(count, max), totalCapped: count > max };
}
