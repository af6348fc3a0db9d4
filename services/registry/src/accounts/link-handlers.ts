import { LOCAL_EMAIL, normalEmail } from '@karma-rpa/protocol';
import type { Handlers } from '@karma-rpa/rpc';
import type { AccessLinkServiceService } from '@karma-rpa/rpc/accounts';
import { Fault } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import { operatorOf } from '../access/actor.ts';
import { changeAsOperator } from '../access/changes.ts';
import type { Config } from '../config.ts';
import { invite } from './invitations.ts';
import { addMember, findMember } from './members.ts';
import { issueLink } from './tokens.ts';
import { auditAccount, createAccount, describeSession, findAccount, lockAccount } from './users.ts';

/** A workspace's admin never gets a link into an existing account: it may belong to other workspaces too. */
export function accessLinkHandlers(
  db: Database,
  { invitationTtlMs, linkTtlMs }: Pick<Config, 'invitationTtlMs' | 'linkTtlMs'>,
): Handlers<AccessLinkServiceService> {
  return {
    inviteAdmin: ({ workspaceId, email }) =>
      changeAsOperator(db, workspaceId, async (change) => {
        const offer = { email: normalEmail(email), permission: 'admin' };
        const { invitation, token } = await invite(change, offer, invitationTtlMs);
        return { link: { secret: token, expiresAt: invitation!.expiresAt } };
      }),

    issueResetLink: ({ email }) =>
      db.transaction(async (orm, sql) => {
        const found = await findAccount(sql, normalEmail(email));
        const user = found && (await lockAccount(sql, found.id));
        if (!user) throw new Fault('not_found', 'user_not_found', 'No user has this email.');
        const account = await describeSession(sql, user);
        await auditAccount(orm, account, 'user.reset_link_issued', operatorOf);
        return { link: await issueLink(sql, user.id, 'resetLink', linkTtlMs), account };
      }),

    issueLocalLink: ({ workspaceId }) =>
      changeAsOperator(db, workspaceId, async (change) => {
        const { sql } = change;
        await createAccount(sql, { email: LOCAL_EMAIL, name: 'Local admin', passwordHash: null });
        const user = (await lockAccount(sql, (await findAccount(sql, LOCAL_EMAIL))!.id))!;
        const member = await findMember(sql, workspaceId, user.id);
        if (member?.permission !== 'admin') await addMember(change, user, 'admin');
        return { link: await issueLink(sql, user.id, 'signInLink', linkTtlMs) };
      }),
  };
}
