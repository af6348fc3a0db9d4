import { asId } from '@karma-rpa/protocol';
import { onBehalfOf, type Calls, type Handlers, type IncomingCall, type Permission } from '@karma-rpa/rpc';
import type { CallbackServiceService, CallbackSubject } from '@karma-rpa/rpc/notifier';
import type { ClientSourceServiceService } from '@karma-rpa/rpc/sources';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { CallbackSource } from './collect.ts';
import type { CallbackSecrets } from './secrets.ts';
import { listCallbacks, resendCallbacks } from './store.ts';

export function callbackHandlers(
  sql: Sql,
  registry: Calls<ClientSourceServiceService>,
  dispatch: CallbackSource,
  secrets: CallbackSecrets,
): Handlers<CallbackServiceService> {
  async function find(
    call: IncomingCall,
    subject: CallbackSubject,
    permission: Permission,
  ): Promise<[workspaceId: string, subjectId: string]> {
    const { workspaceId } = await dispatch.authorizeSubject({ ...subject, permission }, onBehalfOf(call));
    return [workspaceId, asId(subject.id)!];
  }

  async function audit(call: IncomingCall, act: string, details: object = {}): Promise<string> {
    const check = { action: '', subjectId: '', detailsJson: JSON.stringify(details) };
    const { workspaceId } = await registry.authorizeAdmin(check, onBehalfOf(call));
    await registry.authorizeAdmin(
      { ...check, action: `callback_secret.${act}`, subjectId: workspaceId },
      onBehalfOf(call),
    );
    return workspaceId;
  }

  return {
    listCallbacks: async ({ subject }, call) => ({
      callbacks: await listCallbacks(sql, ...(await find(call, subject!, 'read'))),
    }),
    resendCallbacks: async ({ subject }, call) => ({
      resent: await resendCallbacks(sql, ...(await find(call, subject!, 'write'))),
    }),
    revealCallbackSecret: async (_request, call) => ({
      secret: await secrets.reveal(await audit(call, 'revealed')),
    }),
    rotateCallbackSecret: async ({ overlapSeconds }, call) => ({
      secret: await secrets.rotate(await audit(call, 'rotated', { overlapSeconds }), overlapSeconds),
    }),
  };
}
