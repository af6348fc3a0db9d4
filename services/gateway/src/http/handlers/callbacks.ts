import type { Backends } from '../../backends.ts';
import type { CheckedRequest, Handlers } from '../handler.ts';

type AboutOne = Pick<CheckedRequest<'GET /jobs/{id}/callbacks'>, 'params' | 'caller'>;

export function callbackHandlers({ callbacks }: Backends): Handlers<'callbacks'> {
  const list =
    (kind: string) =>
    async ({ params: { id }, caller }: AboutOne) => ({
      items: (await callbacks.listCallbacks({ subject: { kind, id } }, caller)).callbacks,
    });
  const resend =
    (kind: string) =>
    ({ params: { id }, caller }: AboutOne) =>
      callbacks.resendCallbacks({ subject: { kind, id } }, caller);

  return {
    'GET /jobs/{id}/callbacks': list('job'),
    'POST /jobs/{id}/callbacks/resend': resend('job'),
    'GET /batches/{id}/callbacks': list('batch'),
    'POST /batches/{id}/callbacks/resend': resend('batch'),
    'GET /callback-secret': async ({ caller }) => (await callbacks.revealCallbackSecret({}, caller)).secret!,
    'POST /callback-secret/rotate': async ({ body, caller }) =>
      (await callbacks.rotateCallbackSecret(body, caller)).secret!,
  };
}
