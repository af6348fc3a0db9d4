import { ALERT_CHANNELS, ALERT_EVENTS } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import { SubscriptionFields, type Delivery, type SubscriptionServiceService } from '@karma-rpa/rpc/notifier';
import { z } from 'zod';
import * as answers from '../answers.ts';
import { editsOneWay } from '../list-edit.ts';
import { hasChanges, idempotencyKey, name, pageOf, paging, route, type Route } from '../route.ts';

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

const events = z.array(z.enum(ALERT_EVENTS)).overwrite(distinct);
const recipients = z
  .array(
    z
      .string()
      .trim()
      .max(254)
      .pipe(z.email({ pattern: z.regexes.html5Email })),
  )
  .max(20)
  .overwrite(distinct);

const fields = z.strictObject({
  name,
  events: events.min(1),
  to: recipients.min(1).optional(),
  url: z
    .url({ protocol: /^https?$/, normalize: true })
    .max(2000)
    .optional(),
  graceSeconds: z.int().min(0).max(86_400).optional(),
  enabled: z.boolean().optional(),
});

const subscription = z
  .object({
    id: answers.id,
    name: z.string(),
    channel: z.enum(ALERT_CHANNELS),
    target: z.string().describe('The addresses, or the URL without its path.'),
    events: z.array(z.enum(ALERT_EVENTS)),
    graceSeconds: z.int(),
    enabled: z.boolean(),
    createdAt: answers.time,
  })
  .meta({ id: 'Subscription' });

const delivery = z
  .object({
    id: answers.id,
    event: z.enum([...ALERT_EVENTS, 'rpa_test']),
    summary: z.string(),
    status: z.enum(['pending', 'delivered', 'failed']),
    attempts: z.int(),
    lastError: z.string().nullable(),
    createdAt: answers.time,
    deliveredAt: answers.time.nullable(),
  })
  .meta({ id: 'Delivery' });

function viewDelivery(sent: Delivery): object {
  return { ...sent, lastError: sent.lastError ?? null, deliveredAt: sent.deliveredAt ?? null };
}

const NOT_FOUND = { 404: ['subscription_not_found'] };
/** These calls may wait for a name to resolve or a receiver to answer. */
const PATIENT = { timeoutMs: 60_000 };

/** Who is told of what. */
export function subscriptionRoutes(notifier: Calls<SubscriptionServiceService>): Route[] {
  return [
    route({
      method: 'post',
      path: '/subscriptions',
      operationId: 'createSubscription',
      summary: 'Subscribe email addresses, a webhook or a Slack channel to alerts',
      status: 201,
      body: fields.extend({ channel: z.enum(ALERT_CHANNELS), idempotencyKey }),
      answer: subscription.extend({
        signingSecret: z.string().optional().describe('Of a webhook. Shown only here.'),
      }),
      errors: {
        400: ['url_not_allowed'],
        409: ['email_not_configured', 'too_many_subscriptions', 'already_created'],
      },
      async handle({ body: { channel, idempotencyKey, ...given }, caller }) {
        const request = { channel, idempotencyKey, fields: SubscriptionFields.create(given) };
        const created = await notifier.createSubscription(request, { ...caller, ...PATIENT });
        return { ...created.subscription, signingSecret: created.signingSecret };
      },
    }),
    route({
      method: 'get',
      path: '/subscriptions',
      operationId: 'listSubscriptions',
      summary: 'List subscriptions, by name',
      query: z.strictObject(paging),
      answer: answers.page(subscription),
      async handle({ query, caller }) {
        const page = await notifier.listSubscriptions(
          { pageSize: query.limit, pageToken: query.cursor },
          caller,
        );
        return pageOf(page.subscriptions, page.nextPageToken);
      },
    }),
    route({
      method: 'patch',
      path: '/subscriptions/:id',
      operationId: 'updateSubscription',
      summary: 'Change a subscription',
      body: fields
        .extend({
          addTo: recipients.describe('In place of `to`: leaves the others as they are.'),
          removeTo: recipients,
          addEvents: events.describe('In place of `events`: leaves the others as they are.'),
          removeEvents: events,
        })
        .partial()
        .refine(hasChanges, 'names nothing to change')
        .superRefine(editsOneWay('to', 'addTo', 'removeTo'))
        .superRefine(editsOneWay('events', 'addEvents', 'removeEvents')),
      answer: subscription,
      errors: { ...NOT_FOUND, 400: ['url_not_allowed'], 409: ['email_not_configured'] },
      async handle({ params, body, caller }) {
        const { addTo = [], removeTo = [], addEvents = [], removeEvents = [], ...given } = body;
        const edits = { addTo, removeTo, addEvents, removeEvents };
        const request = { id: params.id!, fields: SubscriptionFields.create(given), ...edits };
        return (await notifier.updateSubscription(request, { ...caller, ...PATIENT })).subscription;
      },
    }),
    route({
      method: 'delete',
      path: '/subscriptions/:id',
      operationId: 'deleteSubscription',
      summary: 'Delete a subscription and its deliveries',
      answer: answers.deleted,
      errors: NOT_FOUND,
      async handle({ params, caller }) {
        await notifier.deleteSubscription({ id: params.id! }, caller);
        return { id: params.id };
      },
    }),
    route({
      method: 'post',
      path: '/subscriptions/:id/test',
      operationId: 'testSubscription',
      summary: 'Send a test alert now, and see how that went',
      answer: delivery,
      errors: NOT_FOUND,
      handle: async ({ params, caller }) =>
        viewDelivery(
          (await notifier.testSubscription({ id: params.id! }, { ...caller, ...PATIENT })).delivery!,
        ),
    }),
    route({
      method: 'get',
      path: '/subscriptions/:id/deliveries',
      operationId: 'listDeliveries',
      summary: "List a subscription's deliveries, newest first",
      query: z.strictObject(paging),
      answer: answers.page(delivery),
      errors: NOT_FOUND,
      async handle({ params, query, caller }) {
        const request = { subscriptionId: params.id!, pageSize: query.limit, pageToken: query.cursor };
        const { deliveries, nextPageToken } = await notifier.listDeliveries(request, caller);
        return pageOf(deliveries.map(viewDelivery), nextPageToken);
      },
    }),
  ];
}
