import type { Backends } from '../../backends.ts';
import { listing, type Handlers } from '../handler.ts';

export function enrolmentKeyHandlers({ enrolment }: Backends): Handlers<'enrolmentKeys'> {
  return {
    async 'POST /enrolment-keys'({ body, caller }) {
      const { key, secret } = await enrolment.createEnrolmentKey(body, caller);
      return { ...key!, enrolmentKey: secret };
    },
    'GET /enrolment-keys': listing(enrolment.listEnrolmentKeys, (page) => page.keys),
    'DELETE /enrolment-keys/{id}': async ({ params, caller }) =>
      (await enrolment.revokeEnrolmentKey(params, caller)).key!,
  };
}
