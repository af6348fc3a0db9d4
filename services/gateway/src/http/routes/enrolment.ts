import { LIMITS } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import type { EnrolmentServiceService } from '@karma-rpa/rpc/enrolment';
import pLimit from 'p-limit';
import { z } from 'zod';
import * as answers from '../answers.ts';
import { capabilityNames, labels } from '../fleet-fields.ts';
import { idempotencyKey, name, pageOf, paging, route, toPage, type Route } from '../route.ts';
import { machineFingerprint, readFingerprint, secret } from './machines.ts';

/**
 * A key's uses take turns in Postgres. A fleet that boots at once waits here, where it holds none of the registry's
 * connections, and is never throttled by address.
 */
const CONCURRENT_ENROLMENTS = 2;
const WEEK_SECONDS = 7 * 24 * 3600;
const KEY_ENDED = ['enrolment_key_revoked', 'enrolment_key_used_up', 'enrolment_key_expired'];

const keyAnswer = z
  .object({
    id: answers.id,
    name: z.string(),
    status: z.enum(['active', 'revoked', 'used_up', 'expired']),
    hint: z.string().describe("The key's last four characters."),
    labels: z.array(z.string()),
    approvedCapabilities: z.array(z.string()),
    uses: z.int(),
    maxUses: z.int(),
    expiresAt: answers.time,
    createdAt: answers.time,
  })
  .meta({ id: 'EnrolmentKey' });

export function enrolmentRoutes(registry: Calls<EnrolmentServiceService>): Route[] {
  const pace = pLimit(CONCURRENT_ENROLMENTS);
  return [
    route({
      method: 'post',
      path: '/enrolment-keys',
      operationId: 'createEnrolmentKey',
      summary: 'Create a key with which many machines each get a client of their own',
      answer: keyAnswer.extend({ enrolmentKey: z.string().describe('Shown only here.') }),
      errors: { 409: ['already_created'] },
      status: 201,
      body: z.strictObject({
        name,
        maxUses: z.int().min(1).max(LIMITS.enrolmentKeyUses),
        expiresInSeconds: z.int().min(1).max(LIMITS.enrolmentKeySeconds).default(WEEK_SECONDS),
        labels: labels.default([]).describe('Given to each client that it enrols.'),
        approvedCapabilities: capabilityNames
          .default([])
          .describe('Approved for each client that it enrols.'),
        idempotencyKey,
      }),
      async handle({ body, caller }) {
        const created = await registry.createEnrolmentKey(body, caller);
        return { ...created.key, enrolmentKey: created.secret };
      },
    }),
    route({
      method: 'get',
      path: '/enrolment-keys',
      operationId: 'listEnrolmentKeys',
      summary: 'List enrolment keys, newest first',
      answer: answers.page(keyAnswer),
      query: z.strictObject(paging),
      async handle({ query, caller }) {
        const { keys, nextPageToken } = await registry.listEnrolmentKeys({ page: toPage(query) }, caller);
        return pageOf(keys, nextPageToken);
      },
    }),
    route({
      method: 'delete',
      path: '/enrolment-keys/:id',
      operationId: 'revokeEnrolmentKey',
      summary: 'Revoke an enrolment key. The clients that it enrolled stay',
      answer: keyAnswer,
      errors: { 404: ['enrolment_key_not_found'] },
      handle: async ({ params, caller }) =>
        (await registry.revokeEnrolmentKey({ id: params.id! }, caller)).key,
    }),
    route({
      method: 'post',
      path: '/enrolments',
      operationId: 'enroll',
      summary: 'Get a new client and its credential with an enrolment key',
      answer: z.object({ clientId: answers.id, credential: z.string() }),
      errors: { 401: ['invalid_enrolment_key'], 403: [...KEY_ENDED, 'client_revoked'] },
      withoutApiKey: true,
      body: z.object({
        enrolmentKey: secret,
        nonce: z
          .string()
          .regex(/^[\w-]{32,200}$/, 'must be 32 to 200 random letters, digits, - or _')
          .describe('Random and secret. The same key and nonce give the same answer, and spend one use.'),
        name,
        machineFingerprint,
      }),
      handle({ body, rawMember, address, signal }) {
        const request = {
          ...body,
          address,
          fingerprintJson: readFingerprint(rawMember('machineFingerprint')),
        };
        return pace(() => registry.enroll(request, { signal }));
      },
    }),
    route({
      method: 'post',
      path: '/enrolments/preview',
      operationId: 'previewEnrolment',
      summary: 'Check an enrolment key, without spending a use',
      answer: z.object({ usesLeft: z.int(), expiresAt: answers.time }),
      errors: { 401: ['invalid_enrolment_key'], 403: KEY_ENDED },
      withoutApiKey: true,
      body: z.object({ enrolmentKey: secret }),
      handle: ({ body, signal }) => pace(() => registry.previewEnrolment(body, { signal })),
    }),
  ];
}
