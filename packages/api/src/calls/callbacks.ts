// Whether a job's or a batch's callbackUrl has been told, and the secret that signs what it is told.
import { CALLBACK_EVENTS, SECRET_OVERLAP_SECONDS } from '@karma-rpa/protocol/callbacks';
import { z } from 'zod';
import type { Calls } from '../call.ts';
import * as field from '../fields.ts';

const callback = z
  .object({
    id: field.id.describe('The `webhook-id` header of every attempt.'),
    event: z.enum(CALLBACK_EVENTS),
    status: z.enum(['pending', 'delivered', 'failed']),
    attempts: z.int(),
    lastError: z.string().nullable().describe('Why the last attempt failed.'),
    createdAt: field.time.describe('When the event happened.'),
    nextAttemptAt: field.time.nullable().describe('Null while an attempt is under way, and after the last.'),
    deliveredAt: field.time.nullable(),
  })
  .meta({ id: 'Callback' });

const callbacks = z.object({
  items: z.array(callback).describe('The oldest first. One appears within seconds of its event.'),
});
const resent = z.object({ resent: z.int().describe('How many were failed, or waiting for a retry.') });

const secret = z
  .object({
    signingSecret: z.string(),
    overlapUntil: field.time.nullable().describe('Until when an earlier secret signs too.'),
  })
  .meta({ id: 'CallbackSecret' });

export const callbackCalls = {
  'GET /jobs/{id}/callbacks': {
    operationId: 'listJobCallbacks',
    summary: "See whether a job's callbacks were delivered, or why not",
    needs: 'read',
    answer: callbacks,
    errors: ['job_not_found'],
  },
  'POST /jobs/{id}/callbacks/resend': {
    operationId: 'resendJobCallbacks',
    summary: "Send a job's undelivered callbacks again now",
    needs: 'write',
    answer: resent,
    errors: ['job_not_found'],
  },
  'GET /batches/{id}/callbacks': {
    operationId: 'listBatchCallbacks',
    summary: "See whether a batch's callbacks were delivered, or why not",
    needs: 'read',
    answer: callbacks,
    errors: ['batch_not_found'],
  },
  'POST /batches/{id}/callbacks/resend': {
    operationId: 'resendBatchCallbacks',
    summary: "Send a batch's undelivered callbacks again now",
    needs: 'write',
    answer: resent,
    errors: ['batch_not_found'],
  },
  'GET /callback-secret': {
    operationId: 'getCallbackSecret',
    summary: "Get the secret that signs the workspace's callbacks. The audit log records it",
    needs: 'admin',
    answer: secret,
  },
  'POST /callback-secret/rotate': {
    operationId: 'rotateCallbackSecret',
    summary: 'Replace that secret',
    needs: 'admin',
    body: z.strictObject({
      overlapSeconds: z
        .int()
        .min(0)
        .max(SECRET_OVERLAP_SECONDS.max)
        .default(SECRET_OVERLAP_SECONDS.byDefault)
        .describe('For this long, callbacks carry the signatures of earlier secrets too.'),
    }),
    answer: secret,
  },
} satisfies Calls;
