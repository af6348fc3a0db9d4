import type { Scope } from '@karma-rpa/rpc/registry';
import type { AuditRecord } from '../db/entities.ts';

export interface Actor {
  workspaceId: string;
  type: AuditRecord['actorType'];
  id?: string;
  name: string;
  /** What its key is narrowed to. An admin's never is. */
  scope?: Scope;
}

/** Whoever holds the cluster secret. */
export function operatorOf(workspaceId: string): Actor {
  return { workspaceId, type: 'operator', name: 'operator' };
}
