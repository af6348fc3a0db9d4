import type { Body, Data } from '@karma-rpa/api';
import type { CallArguments } from '@karma-rpa/api/client';
import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import { QueuedCount } from '../jobs/ends-queued.tsx';
import { plural } from '../ui/format.ts';
import { hasFailed, Notice } from '../ui/states.tsx';

export const UPDATE = 'POST /bulk/clients/update';
export const DECIDE = 'POST /bulk/clients/approval';
export const DELETE = 'POST /bulk/clients/delete';

export type BulkRoute = typeof UPDATE | typeof DECIDE | typeof DELETE;
export type Outcome = Pick<Data<BulkRoute>, 'changed'> & Partial<Data<typeof UPDATE> & Data<typeof DECIDE>>;

/** What there is to say beside the number that changed. */
export function Remarks({ outcome }: { outcome: Outcome }): ReactNode {
  const counts: [number | undefined, string][] = [
    [outcome.unchanged, 'Already so'],
    [outcome.missing, 'Deleted meanwhile'],
    [outcome.otherDefinition, 'Left out, with another version or none'],
    [outcome.keptBlocks, 'Left out, with a block of their own'],
    [outcome.blockedByPool, 'Blocked by a pool all the same'],
  ];
  return (
    <>
      {counts.map(([count, what]) =>
        count ? <div key={what}>{`${what}: ${plural(count, 'client')}.`}</div> : null,
      )}
      {outcome.liftedBlocks?.map(({ pool, capability, clients }) => (
        <div key={`${pool}\0${capability}`}>
          Leaving the pool <b>{pool}</b> lifts its block of <b>{capability}</b> from{' '}
          {plural(clients, 'client')}.
        </div>
      ))}
    </>
  );
}

/** What a dry run of the act finds. */
export function Forecast<R extends BulkRoute>({ route, body }: { route: R; body: Body<R> }): ReactNode {
  const call = { body: { ...body, dryRun: true } } as CallArguments<R>;
  const query = useLive(route, { ...call, version: JSON.stringify(body) });
  if (hasFailed(query))
    return (
      <Notice tone="warn" title="The clients could not be counted">
        {query.error?.message}
      </Notice>
    );
  if (!query.data || !query.isFetchedAfterMount) return <Notice tone="busy" title="Counting the clients" />;
  const outcome = query.data as unknown as Outcome;
  const endsJobs = route === DELETE || (body as Body<typeof DECIDE>).approval === 'blocked';
  return (
    <>
      <Notice
        tone={outcome.liftedBlocks?.length ? 'warn' : 'plain'}
        title={`This ${route === DELETE ? 'deletes' : 'changes'} ${plural(outcome.changed, 'client')}`}
      >
        <Remarks outcome={outcome} />
      </Notice>
      {endsJobs && <QueuedCount queued={outcome.endsQueued ?? undefined} />}
    </>
  );
}
