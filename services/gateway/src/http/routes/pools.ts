import type { Calls } from '@karma-rpa/rpc';
import type { FleetServiceService, Pool } from '@karma-rpa/rpc/fleet';
import { z } from 'zod';
import * as answers from '../answers.ts';
import { checkFields } from '../check-fields.ts';
import { label, notesOnlyAPause, pauseFields, STRAY_NOTE, toNote } from '../fleet-fields.ts';
import { pageOf, paging, route, toPage, type Route } from '../route.ts';

const poolAnswer = z
  .object({
    label: z.string(),
    members: z.int(),
    online: z.int(),
    pausedMembers: z.int().describe('Paused by themselves, with this pool or with another.'),
    available: z.int().describe('Members that are online, not paused and taking work.'),
    paused: z.boolean().describe('Whether the pool itself is paused.'),
    pausedAt: answers.time.nullable(),
    pauseNote: z.string().nullable(),
  })
  .meta({ id: 'Pool' });

const poolPath = z.object({ label });

function viewPool({ pausedAt, pauseNote, ...counts }: Pool): object {
  return {
    ...counts,
    paused: pausedAt !== undefined,
    pausedAt: pausedAt ?? null,
    pauseNote: pauseNote ?? null,
  };
}

export function poolRoutes(fleet: Calls<FleetServiceService>): Route[] {
  return [
    route({
      method: 'get',
      path: '/pools',
      operationId: 'listPools',
      summary: 'List pools, by label',
      answer: answers.page(poolAnswer),
      query: z.strictObject({
        ...paging,
        search: z.string().optional().describe('Words that must all occur in the label, in any letter case.'),
      }),
      async handle({ query, caller }) {
        const { pools, nextPageToken } = await fleet.listPools({ ...query, page: toPage(query) }, caller);
        return pageOf(pools.map(viewPool), nextPageToken);
      },
    }),
    route({
      method: 'patch',
      path: '/pools/:label',
      operationId: 'updatePool',
      summary: 'Pause or resume every client with a label',
      answer: poolAnswer,
      errors: { 404: ['pool_not_found'] },
      body: z.strictObject(pauseFields).refine(notesOnlyAPause, STRAY_NOTE),
      async handle({ params, body: { paused, pauseNote }, caller }) {
        const named = checkFields(poolPath, params, 'path');
        const { pool } = await fleet.updatePool({ ...named, paused, pauseNote: toNote(pauseNote) }, caller);
        return viewPool(pool!);
      },
    }),
  ];
}
