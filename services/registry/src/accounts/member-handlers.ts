import { asId, normalEmail } from '@karma-rpa/protocol';
import type { Handlers, IncomingCall } from '@karma-rpa/rpc';
import type { Invitation, Member, MemberServiceService } from '@karma-rpa/rpc/accounts';
import { Fault } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import { authorize } from '../access/authorize.ts';
import { changeWorkspace, type Change } from '../access/changes.ts';
import { audit } from '../audit/store.ts';
import { deleteInvitation, INVITATIONS, invite } from './invitations.ts';
import { findMember, MEMBERS, pageByEmail, removeMember, setMember, stepDown } from './members.ts';

async function getMember({ sql, actor }: Change, userId: string): Promise<Member> {
  const member = await findMember(sql, actor.workspaceId, asId(userId));
  if (!member) throw new Fault('not_found', 'member_not_found', 'This workspace has no such member.');
  return member;
}

export function memberHandlers(db: Database, invitationTtlMs: number): Handlers<MemberServiceService> {
  /**
   * The lock keeps two admins from removing each other. Asking again under it keeps an admin who is being removed from
   * leaving an invitation behind.
   */
  const asAdmin = <T>(call: IncomingCall, work: (change: Change) => Promise<T>): Promise<T> =>
    changeWorkspace(db, call, async (change) =>
      work({ ...change, actor: await authorize(change, call, 'admin') }),
    );

  return {
    async listMembers({ page }, call) {
      const { workspaceId } = await authorize(db, call, 'admin');
      const { rows, nextPageToken } = await pageByEmail<Member>(db.sql, MEMBERS, workspaceId, page);
      return { members: rows, nextPageToken };
    },

    updateMember: ({ userId, permission }, call) =>
      asAdmin(call, async (change) => {
        const member = await getMember(change, userId);
        if (permission !== 'admin') await stepDown(change, member);
        await setMember(change, member.userId, permission);
        await audit(change, 'member.updated', member.userId, { email: member.email, permission });
        return { member: await getMember(change, userId) };
      }),

    removeMember: ({ userId }, call) =>
      asAdmin(call, async (change) => {
        const member = await getMember(change, userId);
        await stepDown(change, member);
        await removeMember(change.sql, change.actor.workspaceId, member.userId);
        await audit(change, 'member.removed', member.userId, { email: member.email, name: member.name });
        return {};
      }),

    createInvitation: ({ email: typed, permission }, call) =>
      asAdmin(call, async (change) => {
        const email = normalEmail(typed);
        if ((await change.sql(`${MEMBERS} AND u.email = $2`, [change.actor.workspaceId, email])).length > 0) {
          const message = 'This email belongs to a member already. Change their permission instead.';
          throw new Fault('conflict', 'already_member', message);
        }
        return invite(change, { email, permission }, invitationTtlMs);
      }),

    async listInvitations({ page }, call) {
      const { workspaceId } = await authorize(db, call, 'admin');
      const { rows, nextPageToken } = await pageByEmail<Invitation>(db.sql, INVITATIONS, workspaceId, page);
      return { invitations: rows, nextPageToken };
    },

    revokeInvitation: ({ id }, call) =>
      asAdmin(call, async (change) => {
        const revoked = await deleteInvitation(change.sql, change.actor.workspaceId, asId(id));
        if (!revoked) {
          throw new Fault('not_found', 'invitation_not_found', 'This workspace has no such invitation.');
        }
        await audit(change, 'invitation.revoked', revoked.id, { email: revoked.email });
        return {};
      }),
  };
}
