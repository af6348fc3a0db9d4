// A workspace token stands for a login in calls between services, where an API key would. It is made from the cookie
// and from a salt that stays in Postgres, so neither a browser nor a copy of the database can show one to dispatch.
// On the wire and in columns its name is `pass`.
import { createHmac } from 'node:crypto';
import { asId } from '@karma-rpa/protocol';
import { hashSecret } from './secrets.ts';

const WORKSPACE_TOKEN = /^karma_pass_([0-9a-f]{64})_(.*)$/;

export function workspaceTokenSecret(loginToken: string, salt: string): string {
  return createHmac('sha256', salt).update(loginToken).digest('hex');
}

export function writeWorkspaceToken(secret: string, workspaceId: string): string {
  return `karma_pass_${secret}_${workspaceId}`;
}

/** What a bearer is looked up by. Only a workspace token names a workspace. */
export function readBearerSecret(bearer: string): { hash: string; workspaceId?: string } {
  const [, secret = bearer, workspaceId] = WORKSPACE_TOKEN.exec(bearer) ?? [];
  return { hash: hashSecret(secret), workspaceId: asId(workspaceId) };
}
