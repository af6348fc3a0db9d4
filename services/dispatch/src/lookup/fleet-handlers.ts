import { isCleanText, LIMITS } from '@karma-rpa/protocol';
import { onBehalfOf, type Calls, type Handlers } from '@karma-rpa/rpc';
import type { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { FleetServiceService } from '@karma-rpa/rpc/fleet';
import type { AdminServiceService } from '@karma-rpa/rpc/registry';
import { invalidRequest } from '@karma-rpa/runtime';
import { readPage } from './page.ts';

function readPool({ pool }: { pool: string }): string | undefined {
  if (isCleanText(pool, LIMITS.labelLength)) return pool || undefined;
  throw invalidRequest(`pool has ${LIMITS.labelLength} characters at most, and no NUL.`);
}

/** A workflow engine's pickers. The registry is asked with the caller's key, and so decides what it may see. */
export function fleetLookupHandlers(
  admin: Calls<AdminServiceService>,
  fleet: Calls<FleetServiceService>,
): Pick<Handlers<DispatchServiceService>, 'listClients' | 'listCapabilities' | 'listPools'> {
  return {
    async listClients(request, call) {
      const { clients, nextPageToken } = await admin.listClients(
        { page: readPage(request), search: request.search, label: readPool(request) },
        onBehalfOf(call),
      );
      return { clients: clients.map((each) => ({ ...each, paused: each.pauses.length > 0 })), nextPageToken };
    },

    async listPools(request, call) {
      const { pools, nextPageToken } = await fleet.listPools(
        { page: readPage(request), search: request.search },
        onBehalfOf(call),
      );
      const summaries = pools.map(({ pausedAt, pauseNote = '', ...pool }) => ({
        ...pool,
        paused: pausedAt !== undefined,
        pauseNote,
      }));
      return { pools: summaries, nextPageToken };
    },

    async listCapabilities(request, call) {
      const { search, clientId, approvedOnly } = request;
      const { entries, nextPageToken } = await admin.listCapabilities(
        {
          page: readPage(request),
          search,
          clientId: clientId || undefined,
          approvedOnly,
          pool: readPool(request),
        },
        onBehalfOf(call),
      );
      const capabilities = entries.map(({ capability, ...client }) => {
        const { name, description, inputSchemaJson = '', approved } = capability!;
        return { ...client, name, description, inputSchemaJson, approved };
      });
      return { capabilities, nextPageToken };
    },
  };
}
