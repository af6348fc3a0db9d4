import type { Backends } from '../../backends.ts';
import { paged, pageOf, type Handlers } from '../handler.ts';

export function memberHandlers({ members }: Backends): Handlers<'members'> {
  return {
    async 'GET /members'({ query, caller }) {
      const page = await members.listMembers(paged(query), caller);
      return pageOf(page.members, page.nextPageToken);
    },
    'PATCH /members/{userId}': async ({ params, body, caller }) =>
      (await members.updateMember({ ...params, ...body }, caller)).member!,
    'DELETE /members/{userId}': ({ params, caller }) =>
      members.removeMember(params, caller).then(() => params),
    async 'POST /invitations'({ body, caller }) {
      const { invitation, token } = await members.createInvitation(body, caller);
      return { ...invitation!, token };
    },
    async 'GET /invitations'({ query, caller }) {
      const { invitations, nextPageToken } = await members.listInvitations(paged(query), caller);
      return pageOf(invitations, nextPageToken);
    },
    'DELETE /invitations/{id}': ({ params, caller }) =>
      members.revokeInvitation(params, caller).then(() => params),
  };
}
