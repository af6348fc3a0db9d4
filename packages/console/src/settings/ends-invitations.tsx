import type { ReactNode } from 'react';
import { plural } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';

/** An invitation lasts only while the member or key that made it is an admin. */
export function EndsInvitations({ count }: { count: number }): ReactNode {
  return (
    count > 0 && (
      <Notice tone="warn" title={`This ends ${plural(count, 'open invitation')}`}>
        Invite those people again if they should still join.
      </Notice>
    )
  );
}
