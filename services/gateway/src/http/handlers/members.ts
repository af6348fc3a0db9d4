import type { Backends } from '../../backends.ts';
import { listing, type Handlers } from '../handler.ts';

export function memberHandlers({ members }: Backends): Handlers<'members'> {
  return {
    'GET /members': listing(members.listMembers, (page) => page.members),
    'PATCH /members/{userId}': async ({ params, body, caller }) =>
      (await members.updateMember({ ...params, ...body }, caller)).member!,
    'DELETE /members/{userId}': ({ params, caller }) =>
      members.removeMember(params, caller).then(() => params),
    async 'POST /invitations'({ body, caller }) {
      const { invitation, token } = await members.createInvitation(body, caller);
      return { ...invitation!, token };
    },
    'GET /invitations': listing(members.listInvitations, (page) => page.invitations),
    'DELETE /invitations/{id}': ({ params, caller }) =>
      members.revokeInvitation(params, caller).then(() => params),
  };
}
