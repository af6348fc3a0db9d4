// A page token is the last row's sort key, so a page costs the same wherever it lies in the list.
import type { ObjectLiteral, SelectQueryBuilder } from 'typeorm';
import { z } from 'zod';
import { invalidRequest } from './fault.ts';

export interface PageRequest {
  size: number;
  token: string;
}

export interface Page<Row> {
  rows: Row[];
  /** Empty on the last page. */
  nextPageToken: string;
}

/** A property to sort by. The id breaks ties. */
export interface Order {
  property: string;
  direction: 'ASC' | 'DESC';
  value: z.ZodType<string | number>;
  /** For text that is not to be sorted by the database's own locale. */
  collation?: string;
}

export const NEWEST_FIRST: Order = {
  property: 'createdAt',
  direction: 'DESC',
  value: z.iso.datetime({ precision: 3 }).startsWith('2'),
};
export const BY_NAME: Order = { property: 'name', direction: 'ASC', value: z.string().regex(/^[^\0]*$/) };

/** The sort value and id that the page starts after. */
export function readPageToken(token: string, order: Order): [string | number, string] | undefined {
  if (token === '') return undefined;
  try {
    return z.tuple([order.value, z.guid()]).parse(JSON.parse(Buffer.from(token, 'base64url').toString()));
  } catch {
    throw invalidRequest('The cursor (page token) is not one that this list gave out.');
  }
}

/** Cuts a page from `size + 1` fetched rows. */
export function cutPage<Row extends ObjectLiteral>(fetched: Row[], size: number, order: Order): Page<Row> {
  const rows = fetched.slice(0, size);
  const last = fetched.length > size ? rows.at(-1) : undefined;
  const key = last && JSON.stringify([last[order.property], last.id]);
  return { rows, nextPageToken: key ? Buffer.from(key).toString('base64url') : '' };
}

export async function pageOf<Row extends ObjectLiteral>(
  query: SelectQueryBuilder<Row>,
  order: Order,
  { size, token }: PageRequest = { size: 50, token: '' },
): Promise<Page<Row>> {
  const column = `${query.alias}.${order.property}${order.collation ? ` COLLATE ${order.collation}` : ''}`;
  const id = `${query.alias}.id`;
  const after = readPageToken(token, order);
  if (after) {
    const beyond = order.direction === 'ASC' ? '>' : '<';
    query.andWhere(`(${column}, ${id}) ${beyond} (:afterValue, :afterId)`, {
      afterValue: after[0],
      afterId: after[1],
    });
  }
  query.orderBy(column, order.direction).addOrderBy(id, order.direction);
  return cutPage(await query.limit(size + 1).getMany(), size, order);
}
