import type { CallOptions } from '@karma-rpa/rpc';
import type { BulkOutcome } from '@karma-rpa/rpc/fleet';
import type { Backends, Decoded } from '../../backends.ts';
import { toNote, type Handlers } from '../handler.ts';

/** Thousands of clients change in one transaction. */
const timeoutMs = 20_000;

type Outcome = Decoded<BulkOutcome> & { changed: number };

const view = ({ outcome }: { outcome: Decoded<BulkOutcome> | undefined }): Outcome => ({
  ...outcome!,
  changed: outcome!.changedIds.length,
});

export function bulkHandlers(
  { fleet, dispatch }: Backends,
  closeConnections: (connectionIds: string[]) => void,
): Pick<Handlers<'clients'>, `POST /bulk/clients/${'update' | 'approval' | 'delete'}`> {
  /** Clients can be managed while dispatch is away. */
  const countQueued = (
    ids: string[],
    caller: CallOptions,
    capability?: string,
  ): Promise<number | undefined> =>
    dispatch.getQueue({ among: { ids }, capability }, { timeoutMs: 2000, ...caller }).then(
      ({ queued }) => queued,
      () => undefined,
    );

  return {
    async 'POST /bulk/clients/update'({ body, caller }) {
      const request = { ...body, pauseNote: toNote(body.pauseNote) };
      return view(await fleet.updateClients(request, { timeoutMs, ...caller }));
    },
    async 'POST /bulk/clients/approval'({ body, caller }) {
      const outcome = view(await fleet.approveClients(body, { timeoutMs, ...caller }));
      if (!body.dryRun) return { ...outcome, endsQueued: undefined };
      const blocks = body.approval === 'blocked';
      return {
        ...outcome,
        endsQueued: blocks ? await countQueued(outcome.changedIds, caller, body.capability) : 0,
      };
    },
    async 'POST /bulk/clients/delete'({ body, caller }) {
      const outcome = view(await fleet.deleteClients(body, { timeoutMs, ...caller }));
      if (body.dryRun) return { ...outcome, endsQueued: await countQueued(outcome.changedIds, caller) };
      closeConnections(outcome.endedConnectionIds);
      return { ...outcome, endsQueued: undefined };
    },
  };
}
