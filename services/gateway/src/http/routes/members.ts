import { isEmail } from '@karma-rpa/protocol';
import { PERMISSIONS, type Calls } from '@karma-rpa/rpc';
import type { MemberServiceService } from '@karma-rpa/rpc/accounts';
import { z } from 'zod';
import * as answers from '../answers.ts';
import { pageOf, paging, route, toPage, type Route } from '../route.ts';

const permission = z.enum(PERMISSIONS);

const member = z
  .object({
    userId: answers.id,
    email: z.string(),
    name: z.string(),
    permission,
    pendingInvitations: z
      .int()
      .describe('The open invitations that they made. Removing or demoting them ends those.'),
  })
  .meta({ id: 'Member' });

const invitation = z
  .object({ id: answers.id, email: z.string(), permission, createdAt: answers.time, expiresAt: answers.time })
  .meta({ id: 'Invitation' });

const MEMBER_ERRORS = { 404: ['member_not_found'], 409: ['last_admin'] };

/** Who may sign in to the caller's workspace. */
export function memberRoutes(registry: Calls<MemberServiceService>): Route[] {
  return [
    route({
      method: 'get',
      path: '/members',
      operationId: 'listMembers',
      summary: 'List members, by email',
      answer: answers.page(member),
      query: z.strictObject(paging),
      async handle({ query, caller }) {
        const { members, nextPageToken } = await registry.listMembers({ page: toPage(query) }, caller);
        return pageOf(members, nextPageToken);
      },
    }),
    route({
      method: 'patch',
      path: '/members/:userId',
      operationId: 'updateMember',
      summary: "Change a member's permission",
      answer: member,
      errors: MEMBER_ERRORS,
      body: z.strictObject({ permission }),
      handle: async ({ params, body, caller }) =>
        (await registry.updateMember({ userId: params.userId!, ...body }, caller)).member,
    }),
    route({
      method: 'delete',
      path: '/members/:userId',
      operationId: 'removeMember',
      summary: 'Remove a member, and end their logins',
      answer: z.object({ userId: answers.id }),
      errors: MEMBER_ERRORS,
      async handle({ params, caller }) {
        await registry.removeMember({ userId: params.userId! }, caller);
        return { userId: params.userId };
      },
    }),
    route({
      method: 'post',
      path: '/invitations',
      operationId: 'createInvitation',
      summary: 'Make a link that lets one person join',
      answer: invitation.extend({
        token: z.string().describe('Shown only here. The link is /invite#<token>.'),
      }),
      errors: { 409: ['already_member'] },
      status: 201,
      body: z.strictObject({ email: z.string().refine(isEmail, 'must be an email address'), permission }),
      async handle({ body, caller }) {
        const { invitation: created, token } = await registry.createInvitation(body, caller);
        return { ...created, token };
      },
    }),
    route({
      method: 'get',
      path: '/invitations',
      operationId: 'listInvitations',
      summary: 'List open invitations, by email',
      answer: answers.page(invitation),
      query: z.strictObject(paging),
      async handle({ query, caller }) {
        const { invitations, nextPageToken } = await registry.listInvitations(
          { page: toPage(query) },
          caller,
        );
        return pageOf(invitations, nextPageToken);
      },
    }),
    route({
      method: 'delete',
      path: '/invitations/:id',
      operationId: 'revokeInvitation',
      summary: 'Revoke an invitation',
      answer: answers.deleted,
      errors: { 404: ['invitation_not_found'] },
      async handle({ params, caller }) {
        await registry.revokeInvitation({ id: params.id! }, caller);
        return { id: params.id };
      },
    }),
  ];
}
