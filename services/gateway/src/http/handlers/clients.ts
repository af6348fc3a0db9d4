import type { client, clientDetail } from '@karma-rpa/api';
import type { CallOptions } from '@karma-rpa/rpc';
import type { Client, ClientDetail } from '@karma-rpa/rpc/registry';
import { invalidRequest } from '@karma-rpa/runtime';
import type { z } from 'zod';
import type { Backends, Decoded } from '../../backends.ts';
import { listing, toLimit, toNote, type Handlers } from '../handler.ts';
import type { Source } from '../to-answer.ts';
import { bulkHandlers } from './bulk.ts';

function toFilter<Query extends { label?: string; pool?: string }>(query: Query): Query {
  if (query.label && query.pool) throw invalidRequest('Give label or pool, not both.');
  return { ...query, label: query.label ?? query.pool };
}

export function clientHandlers(
  backends: Backends,
  closeConnections: (connectionIds: string[]) => void,
): Handlers<'clients'> {
  const { admin, dispatch, overview, review } = backends;

  async function viewClients(
    clients: Decoded<Client>[],
    caller: CallOptions,
  ): Promise<Source<z.input<typeof client>>[]> {
    // Clients can be seen and managed while dispatch is away. Their figures are null then.
    const { stats } = await dispatch
      .getClientStats({ clientIds: clients.map(({ id }) => id) }, { timeoutMs: 2000, ...caller })
      .catch(() => ({ stats: [] }));
    return clients.map((each, index) => {
      const { slotsInUse, recentJobs, successRate, averageDurationMs } = stats[index] ?? {};
      return {
        ...each,
        ...{ slotsInUse, recentJobs, successRate, averageDurationMs },
        paused: each.pauses.length > 0,
        pauses: each.pauses.map((pause) => ({ ...pause, pauseNote: pause.note })),
        effectiveLimits: {
          maxConcurrentJobs: each.effectiveMaxConcurrentJobs,
          maxJobsPerHour: each.effectiveMaxJobsPerHour,
        },
      };
    });
  }

  async function viewDetail(
    { detail }: { detail: Decoded<ClientDetail> | undefined },
    caller: CallOptions,
  ): Promise<Source<z.input<typeof clientDetail>>> {
    const { client, fingerprintJson, ...rest } = detail!;
    const [view] = await viewClients([client!], caller);
    return { ...client!, ...view!, ...rest, machineFingerprintJson: fingerprintJson };
  }

  const listClients = listing(admin.listClients, ({ clients }, caller) => viewClients(clients, caller));
  return {
    ...bulkHandlers(backends, closeConnections),
    async 'POST /clients'({ body, caller }) {
      const { registration, nameShared } = await admin.registerClient(body, caller);
      return { ...registration!, nameShared: nameShared || undefined };
    },
    'GET /clients': ({ query, caller }) => listClients({ query: toFilter(query), caller }),
    'GET /clients/{id}': async ({ params, caller }) =>
      viewDetail(await admin.getClient(params, caller), caller),
    'GET /clients/{id}/activity': ({ params, caller }) =>
      review.getClientActivity({ clientId: params.id }, caller),
    'GET /client-counts': ({ query, caller }) =>
      overview.countClients({ filter: { ...toFilter(query), page: undefined } }, caller),
    async 'GET /client-ids'({ query, caller }) {
      const { ids } = await overview.listClientIds(
        { filter: { ...toFilter(query), page: undefined } },
        caller,
      );
      return { clientIds: ids };
    },
    'GET /capability-names': listing(overview.listCapabilityNames, ({ names }) =>
      names.map((name) => ({ name })),
    ),
    async 'PATCH /clients/{id}'({ params, body, caller }) {
      const changes = {
        ...body,
        maxConcurrentJobs: toLimit(body.maxConcurrentJobs),
        maxJobsPerHour: toLimit(body.maxJobsPerHour),
        labels: body.labels && { names: body.labels },
        addLabels: body.addLabels ?? [],
        removeLabels: body.removeLabels ?? [],
        liftBlocks: body.liftBlocks ?? false,
        pauseNote: toNote(body.pauseNote),
      };
      return viewDetail(await admin.updateClient({ ...params, ...changes }, caller), caller);
    },
    async 'POST /clients/{id}/revoke'({ params, caller }) {
      const revoked = await admin.revokeClient(params, caller);
      closeConnections(revoked.endedConnectionIds);
      return viewDetail(revoked, caller);
    },
    async 'POST /clients/{id}/reissue'({ params, caller }) {
      const { registration, endedConnectionIds } = await admin.reissueClient(params, caller);
      closeConnections(endedConnectionIds);
      return registration!;
    },
    async 'DELETE /clients/{id}'({ params, caller }) {
      closeConnections((await admin.deleteClient(params, caller)).endedConnectionIds);
      return params;
    },
    async 'PUT /clients/{id}/capabilities/{name}/approval'({ params: { id, name }, body, caller }) {
      const decided = await admin.setApproval({ clientId: id, capability: name, ...body }, caller);
      return { name, approval: body.approval, ...decided };
    },
    async 'PUT /clients/{id}/capabilities/{name}/input-check'({ params: { id, name }, body, caller }) {
      await admin.setInputCheck({ clientId: id, capability: name, ...body }, caller);
      return { name, inputCheck: body.enabled };
    },
  };
}
