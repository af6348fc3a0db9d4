import type { Permission, Session } from '@karma-rpa/api';
import { createContext, use } from 'react';

export type Membership = Session['workspaces'][number];

export const PERMISSIONS: Record<Permission, string> = {
  read: 'Read: see clients and jobs',
  write: 'Write: also run jobs',
  admin: 'Admin: also manage the workspace',
};

export const WorkspaceContext = createContext<{ session: Session; membership: Membership } | null>(null);

interface Workspace extends Membership {
  session: Session;
  canRun: boolean;
  isAdmin: boolean;
}

/** The flags decide what is shown. The server decides what is allowed. */
export function useWorkspace(): Workspace {
  const { session, membership } = use(WorkspaceContext)!;
  const { permission } = membership;
  return { ...membership, session, canRun: permission !== 'read', isAdmin: permission === 'admin' };
}
