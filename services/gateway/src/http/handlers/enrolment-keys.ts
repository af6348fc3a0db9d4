import type { Backends } from '../../backends.ts';
import { paged, pageOf, type Handlers } from '../handler.ts';

export function enrolmentKeyHandlers({ enrolment }: Backends): Handlers<'enrolmentKeys'> {
  return {
    async 'POST /enrolment-keys'({ body, caller }) {
      const { key, secret } = await enrolment.createEnrolmentKey(body, caller);
      return { ...key!, enrolmentKey: secret };
    },
    async 'GET /enrolment-keys'({ query, caller }) {
      const { keys, nextPageToken } = await enrolment.listEnrolmentKeys(paged(query), caller);
      return pageOf(keys, nextPageToken);
    },
    'DELETE /enrolment-keys/{id}': async ({ params, caller }) =>
      (await enrolment.revokeEnrolmentKey(params, caller)).key!,
  };
}
