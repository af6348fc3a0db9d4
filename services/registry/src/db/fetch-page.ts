import { DEFAULT_PAGE_SIZE } from '@karma-rpa/protocol';
import { cutPage, readPageToken, type Order, type Page, type PageRequest } from '@karma-rpa/runtime/paging';
import { withoutNulls } from '@karma-rpa/runtime/postgres';

/** Pages a statement. `fetch` gets the sort value and id to start after, both undefined on the first page. */
export async function fetchPage<Row extends object>(
  page: PageRequest | undefined,
  order: Order,
  fetch: (limit: number, after?: string | number, afterId?: string) => Promise<Row[]>,
): Promise<Page<Row>> {
  const size = page?.size ?? DEFAULT_PAGE_SIZE;
  const [after, afterId] = readPageToken(page?.token ?? '', order) ?? [];
  return cutPage((await fetch(size + 1, after, afterId)).map(withoutNulls), size, order);
}
