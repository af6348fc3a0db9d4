// Who may sign in to the caller's workspace.
import { isEmail } from '@karma-rpa/protocol/accounts';
import { z } from 'zod';
import { allNeed } from '../call.ts';
import { deleted, id, list, permission, time } from '../fields.ts';

const member = z
  .object({
    userId: id,
    email: z.string(),
    name: z.string(),
    permission,
    pendingInvitations: z.int().describe('The open invitations that end with their admin permission.'),
  })
  .meta({ id: 'Member' });

const invitation = z
  .object({ id, email: z.string(), permission, createdAt: time, expiresAt: time })
  .meta({ id: 'Invitation' });

export const memberCalls = allNeed('admin', {
  'GET /members': {
    operationId: 'listMembers',
    summary: 'List members, by email',
    ...list(member),
  },
  'PATCH /members/{userId}': {
    operationId: 'updateMember',
    summary: "Change a member's permission",
    body: z.strictObject({ permission }),
    answer: member,
    errors: ['member_not_found', 'last_admin'],
  },
  'DELETE /members/{userId}': {
    operationId: 'removeMember',
    summary: 'Remove a member, and end their logins',
    answer: z.object({ userId: id }),
    errors: ['member_not_found', 'last_admin'],
  },
  'POST /invitations': {
    operationId: 'createInvitation',
    summary: 'Make a link that lets one person join',
    body: z.strictObject({ email: z.string().refine(isEmail, 'must be an email address'), permission }),
    answer: invitation.extend({
      token: z.string().describe('Shown only here. The link is `/invite#<token>`.'),
    }),
    status: 201,
    errors: ['already_member'],
  },
  'GET /invitations': {
    operationId: 'listInvitations',
    summary: 'List open invitations, by email',
    ...list(invitation),
  },
  'DELETE /invitations/{id}': {
    operationId: 'revokeInvitation',
    summary: 'Revoke an invitation',
    answer: deleted,
    errors: ['invitation_not_found'],
  },
});
