import { LIMITS } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import { PERMISSIONS } from '@karma-rpa/rpc';
import type { OverviewServiceService } from '@karma-rpa/rpc/overview';
import type { AdminServiceService, ApiKey, AuditRecord } from '@karma-rpa/rpc/registry';
import { z } from 'zod';
import * as answers from '../answers.ts';
import {
  concurrencyCap,
  hasChanges,
  hourlyLimit,
  idempotencyKey,
  name,
  pageOf,
  paging,
  rawOrNull,
  route,
  text,
  toPage,
} from '../route.ts';
import type { Route } from '../route.ts';

function viewApiKey({ scope, ...key }: ApiKey): object {
  const orNull = (list: string[] = []): string[] | null => (list.length > 0 ? list : null);
  return { ...key, clientIds: orNull(scope?.clientIds), capabilities: orNull(scope?.capabilities) };
}

/** An empty list is refused: a key meant for nothing must not come out as a key for everything. */
function narrowing(item: z.ZodType<string>): z.ZodType<string[] | null | undefined> {
  return z.array(item).min(1).max(LIMITS.scopeEntries).nullish();
}

function viewAuditRecord(record: AuditRecord, subjectName: string | null = null): object {
  const { id, createdAt, action, subjectId } = record;
  const actor = { type: record.actorType, id: record.actorId ?? null, name: record.actorName };
  return { id, createdAt, actor, action, subjectId, subjectName, details: rawOrNull(record.detailsJson) };
}

/** The API key's own workspace: its settings, keys and audit log. */
export function workspaceRoutes(
  admin: Calls<AdminServiceService>,
  overview: Calls<OverviewServiceService>,
): Route[] {
  return [
    route({
      method: 'get',
      path: '/workspace',
      operationId: 'getWorkspace',
      summary: "Get the key's workspace",
      answer: answers.workspace,
      handle: async ({ caller }) => (await admin.getWorkspace({}, caller)).workspace,
    }),
    route({
      method: 'patch',
      path: '/workspace',
      operationId: 'updateWorkspace',
      summary: "Change the workspace's name, default approval or limits",
      answer: answers.workspace,
      body: z
        .strictObject({
          name,
          defaultApproval: z.enum(['approved', 'blocked']),
          maxConcurrentJobs: concurrencyCap,
          maxJobsPerHour: hourlyLimit,
        })
        .partial()
        .refine(hasChanges, 'names nothing to change'),
      handle: async ({ body, caller }) => (await admin.updateWorkspace(body, caller)).workspace,
    }),
    route({
      method: 'post',
      path: '/keys',
      operationId: 'createApiKey',
      summary: 'Create an API key, which can be narrowed to some clients or capabilities',
      errors: { 404: ['client_not_found'], 409: ['already_created'] },
      answer: answers.apiKey.extend({ apiKey: z.string().describe('Shown only here.') }),
      status: 201,
      body: z.strictObject({
        name,
        permission: z.enum(PERMISSIONS),
        clientIds: narrowing(z.guid()),
        capabilities: narrowing(text(LIMITS.nameLength)),
        idempotencyKey,
      }),
      async handle({ body, caller }) {
        const scope = { clientIds: body.clientIds ?? [], capabilities: body.capabilities ?? [] };
        const { apiKey, secret } = await admin.createApiKey({ ...body, scope }, caller);
        return { ...viewApiKey(apiKey!), apiKey: secret };
      },
    }),
    route({
      method: 'get',
      path: '/keys',
      operationId: 'listApiKeys',
      summary: 'List API keys, by name',
      answer: answers.page(answers.apiKey),
      query: z.strictObject(paging),
      async handle({ query, caller }) {
        const { apiKeys, nextPageToken } = await admin.listApiKeys({ page: toPage(query) }, caller);
        return pageOf(apiKeys.map(viewApiKey), nextPageToken);
      },
    }),
    route({
      method: 'delete',
      path: '/keys/:id',
      operationId: 'revokeApiKey',
      summary: 'Revoke an API key',
      answer: answers.deleted,
      errors: { 404: ['api_key_not_found'], 409: ['last_admin_key'] },
      async handle({ params, caller }) {
        await admin.revokeApiKey({ id: params.id! }, caller);
        return { id: params.id };
      },
    }),
    route({
      method: 'get',
      path: '/audit',
      operationId: 'listAuditRecords',
      summary: 'List audit records, newest first',
      answer: answers.page(answers.auditRecord),
      query: z.strictObject({ ...paging, subjectId: z.guid().optional() }),
      async handle({ query, caller }) {
        const { records, nextPageToken } = await admin.listAuditRecords(
          { ...query, page: toPage(query) },
          caller,
        );
        const { names } = await overview.findNames(
          { ids: records.map(({ subjectId }) => subjectId) },
          caller,
        );
        const items = records.map((record) => viewAuditRecord(record, names[record.subjectId]?.name));
        return pageOf(items, nextPageToken);
      },
    }),
  ];
}
