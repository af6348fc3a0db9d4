import { asId, normalEmail } from '@karma-rpa/protocol';
import type { Handlers } from '@karma-rpa/rpc';
import type { SessionServiceService } from '@karma-rpa/rpc/accounts';
import { Fault, invalidRequest } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import { workspaceTokenSecret, writeWorkspaceToken } from '../access/workspace-tokens.ts';
import { endLogin, entryOrWait, notSignedIn, startLogin, useLogin, type LoginSettings } from './logins.ts';
import { findMember } from './members.ts';
import { hashNewPassword } from './passwords.ts';
import type { Throttle } from './throttle.ts';
import { findTokenHolder, linkNotValid, spendLink } from './tokens.ts';
import {
  actorOf,
  auditAccount,
  describeSession,
  findAccount,
  lockUnchanged,
  replacePassword,
} from './users.ts';

const wrongSignIn = (): Fault =>
  new Fault('unauthenticated', 'invalid_sign_in', 'The email or the password is wrong.');

/** Passwords are hashed before a transaction begins, so that none holds a connection meanwhile. */
export function sessionHandlers(
  db: Database,
  throttle: Throttle,
  settings: LoginSettings,
): Omit<Handlers<SessionServiceService>, 'previewInvitation' | 'acceptInvitation'> {
  return {
    signIn: ({ visitor, email: typed, password }) =>
      entryOrWait(async () => {
        const email = normalEmail(typed);
        const account = await findAccount(db.sql, email);
        if (!(await throttle.checkVisitor(visitor!, email, password, account))) throw wrongSignIn();
        return db.transaction(async (_orm, sql) => {
          if (!(await lockUnchanged(sql, account!))) throw wrongSignIn();
          return startLogin(sql, account!, visitor!, settings);
        });
      }),

    signInByLink: ({ visitor, token }) =>
      db.transaction(async (_orm, sql) => ({
        entry: await startLogin(sql, await spendLink(sql, 'signInLink', token), visitor!, settings),
      })),

    async signOut({ loginToken }) {
      await endLogin(db.sql, loginToken);
      return {};
    },

    async getSession({ loginToken }) {
      return { session: await describeSession(db.sql, await useLogin(db.sql, loginToken, settings)) };
    },

    async getPass({ loginToken, workspaceId: named }) {
      const { id, tokenSalt } = await useLogin(db.sql, loginToken, settings);
      if (named === '') throw invalidRequest('Name the workspace in the header X-Karma-Workspace.');
      const workspaceId = asId(named);
      if (!workspaceId || !(await findMember(db.sql, workspaceId, id))) {
        throw new Fault('forbidden', 'permission_denied', 'You are not a member of that workspace.');
      }
      return { pass: writeWorkspaceToken(workspaceTokenSecret(loginToken, tokenSalt), workspaceId) };
    },

    changePassword: ({ visitor, currentPassword, newPassword }) =>
      entryOrWait(async () => {
        const account = await useLogin(db.sql, visitor!.loginToken, settings);
        if (account.passwordHash !== null) {
          if (currentPassword === undefined) throw invalidRequest('currentPassword: is required');
          if (!(await throttle.checkSignedIn(currentPassword, account))) {
            throw new Fault('forbidden', 'wrong_password', 'The current password is wrong.');
          }
        }
        const changed = { ...account, passwordHash: await hashNewPassword(newPassword) };
        return db.transaction(async (orm, sql) => {
          if (!(await lockUnchanged(sql, account))) throw notSignedIn();
          await replacePassword(sql, changed);
          const entry = await startLogin(sql, changed, visitor!, settings);
          await auditAccount(orm, entry.session!, 'user.password_changed', (id) => actorOf(account, id));
          return entry;
        });
      }),

    async resetPassword({ visitor, token, newPassword, name }) {
      // A guessed link must not cost us a hash.
      if (!(await findTokenHolder(db.sql, 'resetLink', token))) throw linkNotValid();
      const passwordHash = await hashNewPassword(newPassword);
      return db.transaction(async (orm, sql) => {
        const account = await spendLink(sql, 'resetLink', token);
        const changed = { ...account, name: name ?? account.name, passwordHash };
        await replacePassword(sql, changed);
        const entry = await startLogin(sql, changed, visitor!, settings);
        await auditAccount(orm, entry.session!, 'user.password_reset', (id) => actorOf(account, id));
        return { entry };
      });
    },
  };
}
