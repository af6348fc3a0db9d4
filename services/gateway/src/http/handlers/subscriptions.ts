import { SubscriptionFields, UpdateSubscriptionRequest } from '@karma-rpa/rpc/notifier';
import type { Backends } from '../../backends.ts';
import { pageOf, type Handlers } from '../handler.ts';

/** For the calls that may wait for a name to resolve or a receiver to answer. */
const timeoutMs = 60_000;

export function subscriptionHandlers({ subscriptions }: Backends): Handlers<'subscriptions'> {
  return {
    async 'POST /subscriptions'({ body: { channel, idempotencyKey, ...given }, caller }) {
      const request = { channel, idempotencyKey, fields: SubscriptionFields.create(given) };
      const created = await subscriptions.createSubscription(request, { timeoutMs, ...caller });
      return { ...created.subscription!, signingSecret: created.signingSecret };
    },
    async 'GET /subscriptions'({ query: { limit, cursor }, caller }) {
      const page = await subscriptions.listSubscriptions({ pageSize: limit, pageToken: cursor }, caller);
      return pageOf(page.subscriptions, page.nextPageToken);
    },
    async 'PATCH /subscriptions/{id}'({ params: { id }, body, caller }) {
      const { addTo, removeTo, addEvents, removeEvents, ...fields } = body;
      const listEdits = { addTo, removeTo, addEvents, removeEvents };
      const request = UpdateSubscriptionRequest.create({ id, fields, ...listEdits });
      return (await subscriptions.updateSubscription(request, { timeoutMs, ...caller })).subscription!;
    },
    'DELETE /subscriptions/{id}': ({ params, caller }) =>
      subscriptions.deleteSubscription(params, caller).then(() => params),
    'POST /subscriptions/{id}/test': async ({ params, caller }) =>
      (await subscriptions.testSubscription(params, { timeoutMs, ...caller })).delivery!,
    async 'GET /subscriptions/{id}/deliveries'({ params, query, caller }) {
      const request = { subscriptionId: params.id, pageSize: query.limit, pageToken: query.cursor };
      const { deliveries, nextPageToken } = await subscriptions.listDeliveries(request, caller);
      return pageOf(deliveries, nextPageToken);
    },
  };
}
