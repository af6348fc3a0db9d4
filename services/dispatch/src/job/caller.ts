import { isInScope } from '@karma-rpa/rpc';
import type { Resolution } from '@karma-rpa/rpc/registry';

/** A key or a user, and the jobs that it may see. */
export type Caller = Pick<Resolution, 'workspaceId' | 'apiKeyId' | 'scope'>;

/** A pool's job has no client while it waits. A key that is narrowed to clients then sees only its own. */
export function maySee(
  { apiKeyId, scope }: Caller,
  { callerId, clientId, capability }: { callerId: string; clientId: string | null; capability: string },
): boolean {
  return callerId === apiKeyId || isInScope(scope, { clientId: clientId ?? '', capability });
}
