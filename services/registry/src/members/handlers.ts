import { asId, normalEmail } from '@karma-rpa/protocol';
import type { Handlers, IncomingCall } from '@karma-rpa/rpc';
import type { Invitation, Member, MemberServiceService } from '@karma-rpa/rpc/accounts';
import { Fault } from '@karma-rpa/runtime';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import type { EntityManager } from 'typeorm';
import { audit, type Actor } from '../audit/store.ts';
import { authorize } from '../workspaces/authorize.ts';
import { deleteInvitation, INVITATIONS, invite } from './invitations.ts';
import { findMember, lockWorkspace, MEMBERS, pageByEmail, remove, stepDown } from './store.ts';

async function getMember(sql: Sql, { workspaceId }: Actor, userId: string): Promise<Member> {
  const member = await findMember(sql, workspaceId, asId(userId));
  if (!member) throw new Fault('not_found', 'member_not_found', 'This workspace has no such member.');
  return member;
}

export function memberHandlers(db: Database, invitationTtlMs: number): Handlers<MemberServiceService> {
  /** Asks again under the lock, so that an admin who is being removed cannot leave an invitation behind. */
  async function asAdmin<T>(
    call: IncomingCall,
    work: (orm: EntityManager, sql: Sql, actor: Actor) => Promise<T>,
  ): Promise<T> {
    const { workspaceId } = await authorize(db, call, 'admin');
    return db.transaction(async (orm, sql) => {
      await lockWorkspace(sql, workspaceId);
      return work(orm, sql, await authorize({ sql }, call, 'admin'));
    });
  }

  return {
    async listMembers({ page }, call) {
      const { workspaceId } = await authorize(db, call, 'admin');
      const { rows, nextPageToken } = await pageByEmail<Member>(db.sql, MEMBERS, workspaceId, page!);
      return { members: rows, nextPageToken };
    },

    updateMember: ({ userId, permission }, call) =>
      asAdmin(call, async (orm, sql, actor) => {
        const member = await getMember(sql, actor, userId);
        if (permission !== 'admin') await stepDown(orm, sql, actor, member);
        await sql('UPDATE registry.members SET permission = $3 WHERE workspace_id = $1 AND user_id = $2', [
          actor.workspaceId,
          member.userId,
          permission,
        ]);
        await audit(orm, actor, 'member.updated', member.userId, { email: member.email, permission });
        return { member: await getMember(sql, actor, userId) };
      }),

    removeMember: ({ userId }, call) =>
      asAdmin(call, async (orm, sql, actor) => {
        const member = await getMember(sql, actor, userId);
        await stepDown(orm, sql, actor, member);
        await remove(sql, actor.workspaceId, member.userId);
        await audit(orm, actor, 'member.removed', member.userId, { email: member.email, name: member.name });
        return {};
      }),

    createInvitation: ({ email: typed, permission }, call) =>
      asAdmin(call, async (orm, sql, actor) => {
        const email = normalEmail(typed);
        if ((await sql(`${MEMBERS} AND u.email = $2`, [actor.workspaceId, email])).length > 0) {
          const message = 'This email belongs to a member already. Change their permission instead.';
          throw new Fault('conflict', 'already_member', message);
        }
        return invite(orm, sql, actor, { email, permission }, invitationTtlMs);
      }),

    async listInvitations({ page }, call) {
      const { workspaceId } = await authorize(db, call, 'admin');
      const { rows, nextPageToken } = await pageByEmail<Invitation>(db.sql, INVITATIONS, workspaceId, page!);
      return { invitations: rows, nextPageToken };
    },

    revokeInvitation: ({ id }, call) =>
      asAdmin(call, async (orm, sql, actor) => {
        const revoked = await deleteInvitation(sql, actor.workspaceId, asId(id));
        if (!revoked) {
          throw new Fault('not_found', 'invitation_not_found', 'This workspace has no such invitation.');
        }
        await audit(orm, actor, 'invitation.revoked', revoked.id, { email: revoked.email });
        return {};
      }),
  };
}
