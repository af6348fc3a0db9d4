import { LIMITS } from '@karma-rpa/protocol';
import type { CallOptions, Calls } from '@karma-rpa/rpc';
import type { ClientStats, DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import type { AdminServiceService, ClientDetail } from '@karma-rpa/rpc/registry';
import { invalidRequest } from '@karma-rpa/runtime';
import { z } from 'zod';
import * as answers from '../answers.ts';
import { checkFields } from '../check-fields.ts';
import { viewClient, viewDetail } from '../client-view.ts';
import { label, labels, notesOnlyAPause, pauseFields, STRAY_NOTE, toNote } from '../fleet-fields.ts';
import { editsOneWay } from '../list-edit.ts';
import {
  concurrencyCap,
  hasChanges,
  hourlyLimit,
  idempotencyKey,
  name,
  pageOf,
  paging,
  route,
  text,
  toLimit,
  toPage,
} from '../route.ts';
import type { Route } from '../route.ts';

const NO_SUCH_CLIENT = { 404: ['client_not_found'] };

const capabilityPath = z.object({ name: text(LIMITS.nameLength) });

export function clientRoutes(
  admin: Calls<AdminServiceService>,
  dispatch: Calls<DispatchServiceService>,
  closeConnections: (connectionIds: string[]) => void,
): Route[] {
  /** Clients can be seen and managed while dispatch is away. Their figures are null then. */
  async function statsOf(clientIds: string[], caller: CallOptions): Promise<ClientStats[]> {
    const answer = await dispatch
      .getClientStats({ clientIds }, { ...caller, timeoutMs: 2000 })
      .catch(() => undefined);
    return answer?.stats ?? [];
  }

  async function show(
    { detail }: { detail: ClientDetail | undefined },
    caller: CallOptions,
  ): Promise<object> {
    return viewDetail(detail!, (await statsOf([detail!.client!.id], caller))[0]);
  }

  return [
    route({
      method: 'post',
      path: '/clients',
      operationId: 'registerClient',
      summary: 'Register a client, and get its one-time registration token',
      answer: answers.registration,
      status: 201,
      errors: { 409: ['already_created'] },
      body: z.strictObject({
        workspaceId: z.string().max(200).optional(),
        name,
        labels: labels.default([]),
        idempotencyKey,
      }),
      handle: async ({ body, caller }) => (await admin.registerClient(body, caller)).registration,
    }),
    route({
      method: 'get',
      path: '/clients',
      operationId: 'listClients',
      summary: 'List clients, by name',
      answer: answers.page(answers.client),
      query: z.strictObject({
        ...paging,
        status: answers.clientStatus.optional(),
        search: z
          .string()
          .optional()
          .describe('Words that must all occur in the name, in any letter case; or an id.'),
        online: z.stringbool().optional().describe('`true` or `false`.'),
        label: label.optional().describe('Only the members of this pool.'),
        pool: label.optional().describe('The same as `label`, under the name that jobs use.'),
        paused: z.stringbool().optional().describe('`true` or `false`. A pause of one of its pools counts.'),
      }),
      async handle({ query, caller }) {
        if (query.label && query.pool) throw invalidRequest('Give label or pool, not both.');
        const { clients, nextPageToken } = await admin.listClients(
          { ...query, label: query.label ?? query.pool, page: toPage(query) },
          caller,
        );
        const stats = await statsOf(
          clients.map(({ id }) => id),
          caller,
        );
        return pageOf(
          clients.map((client, index) => viewClient(client, stats[index])),
          nextPageToken,
        );
      },
    }),
    route({
      method: 'get',
      path: '/clients/:id',
      operationId: 'getClient',
      summary: 'Get a client with its capabilities',
      answer: answers.clientDetail,
      errors: NO_SUCH_CLIENT,
      handle: async ({ params, caller }) => show(await admin.getClient({ id: params.id! }, caller), caller),
    }),
    route({
      method: 'patch',
      path: '/clients/:id',
      operationId: 'updateClient',
      summary: 'Rename, label, pause or resume a client, or override its limits',
      answer: answers.clientDetail,
      errors: NO_SUCH_CLIENT,
      body: z
        .strictObject({
          name,
          maxConcurrentJobs: concurrencyCap.nullable(),
          maxJobsPerHour: hourlyLimit.nullable(),
          labels: labels.describe('Replaces its labels.'),
          addLabels: labels.describe('In place of `labels`: leaves the others as they are.'),
          removeLabels: labels,
          ...pauseFields,
        })
        .partial()
        .refine(hasChanges, 'names nothing to change')
        .refine(notesOnlyAPause, STRAY_NOTE)
        .superRefine(editsOneWay('labels', 'addLabels', 'removeLabels')),
      async handle({ params, body, caller }) {
        const changes = {
          name: body.name,
          maxConcurrentJobs: toLimit(body.maxConcurrentJobs),
          maxJobsPerHour: toLimit(body.maxJobsPerHour),
          labels: body.labels && { names: body.labels },
          addLabels: body.addLabels ?? [],
          removeLabels: body.removeLabels ?? [],
          paused: body.paused,
          pauseNote: toNote(body.pauseNote),
        };
        return show(await admin.updateClient({ id: params.id!, ...changes }, caller), caller);
      },
    }),
    route({
      method: 'post',
      path: '/clients/:id/revoke',
      operationId: 'revokeClient',
      summary: "End a client's credential and close its socket",
      answer: answers.clientDetail,
      errors: NO_SUCH_CLIENT,
      async handle({ params, caller }) {
        const revoked = await admin.revokeClient({ id: params.id! }, caller);
        closeConnections(revoked.endedConnectionIds);
        return show(revoked, caller);
      },
    }),
    route({
      method: 'post',
      path: '/clients/:id/reissue',
      operationId: 'reissueClient',
      summary: "End a client's credential, and get a new registration token for the same id",
      answer: answers.registration,
      errors: NO_SUCH_CLIENT,
      status: 201,
      async handle({ params, caller }) {
        const { registration, endedConnectionIds } = await admin.reissueClient({ id: params.id! }, caller);
        closeConnections(endedConnectionIds);
        return registration;
      },
    }),
    route({
      method: 'delete',
      path: '/clients/:id',
      operationId: 'deleteClient',
      summary: 'Delete a client, keeping its jobs and audit records',
      answer: answers.deleted,
      errors: NO_SUCH_CLIENT,
      async handle({ params, caller }) {
        closeConnections((await admin.deleteClient({ id: params.id! }, caller)).endedConnectionIds);
        return { id: params.id };
      },
    }),
    route({
      method: 'put',
      path: '/clients/:id/capabilities/:name/approval',
      operationId: 'setApproval',
      summary: 'Approve or block a capability',
      answer: answers.capability.pick({ name: true, approval: true, approved: true }),
      errors: { ...NO_SUCH_CLIENT, 409: ['definition_changed'] },
      body: z
        .strictObject({
          approval: answers.approval,
          definitionHash: text(LIMITS.nameLength)
            .optional()
            .describe('Of the definition that you saw. Approving is refused if another one is published.'),
          anyVersion: z.boolean().default(false).describe('Approves every definition, now and later.'),
        })
        .refine(({ approval, anyVersion }) => approval === 'approved' || !anyVersion, {
          path: ['anyVersion'],
          error: 'goes only with `approval: "approved"`',
        }),
      async handle({ params, body, caller }) {
        const capability = checkFields(capabilityPath, params, 'path').name;
        const { approved } = await admin.setApproval({ clientId: params.id!, capability, ...body }, caller);
        return { name: capability, approval: body.approval, approved };
      },
    }),
    route({
      method: 'put',
      path: '/clients/:id/capabilities/:name/input-check',
      operationId: 'setInputCheck',
      summary: "Switch the check of a capability's input against its schema off or on",
      answer: answers.capability.pick({ name: true, inputCheck: true }),
      errors: NO_SUCH_CLIENT,
      body: z.strictObject({ enabled: z.boolean() }),
      async handle({ params, body: { enabled }, caller }) {
        const capability = checkFields(capabilityPath, params, 'path').name;
        await admin.setInputCheck({ clientId: params.id!, capability, enabled }, caller);
        return { name: capability, inputCheck: enabled };
      },
    }),
  ];
}
