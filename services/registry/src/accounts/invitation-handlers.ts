import type { AcceptInvitationRequest } from '@karma-rpa/rpc/accounts';
import { Fault } from '@karma-rpa/runtime';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { lockWorkspace } from '../access/changes.ts';
import type { HandlersOf } from '../services.ts';
import { deleteInvitation, readInvitation } from './invitations.ts';
import { entryOrWait, startLogin, type LoginSettings } from './logins.ts';
import { addMember } from './members.ts';
import { hashNewPassword } from './passwords.ts';
import type { Throttle } from './throttle.ts';
import { linkNotValid } from './tokens.ts';
import { actorOf, createAccount, findAccount, lockUnchanged, type Account } from './users.ts';

function notYourAccount(): Fault {
  const message =
    'This email has an account, and that is not its password. If you have forgotten it, or never made the ' +
    'account, ask whoever runs Karma RPA for a password reset, then open this link again.';
  return new Fault('forbidden', 'wrong_password', message);
}

/**
 * Nobody has checked that a link's holder owns its email. So a link opens no account that exists, and an
 * account gets into no workspace without the link: joining takes both.
 */
export function invitationHandlers(
  db: Database,
  throttle: Throttle,
  settings: LoginSettings,
): HandlersOf<'previewInvitation' | 'acceptInvitation'> {
  /** Does the slow work. What it returns locks or creates the account, unless that has changed meanwhile. */
  async function prepare(
    email: string,
    { visitor, name = email.split('@')[0]!, password }: AcceptInvitationRequest,
  ): Promise<(sql: Sql) => Promise<Account | undefined>> {
    const existing = await findAccount(db.sql, email);
    if (!existing) {
      const passwordHash = await hashNewPassword(password);
      return (sql) => createAccount(sql, { email, name, passwordHash });
    }
    if (!(await throttle.checkVisitor(visitor!, email, password, existing))) throw notYourAccount();
    return async (sql) => ((await lockUnchanged(sql, existing)) ? existing : undefined);
  }

  return {
    previewInvitation: ({ token }) => readInvitation(db.sql, token),

    acceptInvitation: (request) =>
      entryOrWait(async () => {
        const { id, workspaceId, email, permission } = await readInvitation(db.sql, request.token);
        const takeAccount = await prepare(email, request);
        return db.transaction(async (orm, sql) => {
          await lockWorkspace(sql, workspaceId);
          if (!(await deleteInvitation(sql, workspaceId, id))) throw linkNotValid();
          const account = await takeAccount(sql);
          if (!account) throw notYourAccount();
          await addMember({ orm, sql, actor: actorOf(account, workspaceId) }, account, permission);
          return startLogin(sql, account, request.visitor!, settings);
        });
      }),
  };
}
