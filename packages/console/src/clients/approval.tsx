import type { Body, Capability } from '@karma-rpa/api';
import { ApiError } from '@karma-rpa/api/client';
import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useChange, type Change } from '../api/change.ts';
import { useApi } from '../api/hooks.ts';
import { EndsQueued } from '../jobs/ends-queued.tsx';
import { useOpenDialog } from '../ui/dialog.tsx';
import { useWorkspace } from '../workspace.ts';

const DECIDE = 'PUT /clients/{id}/capabilities/{name}/approval';
const CHOICES = { approved: 'Approve', anyVersion: 'Any version', default: 'Default', blocked: 'Block' };
type Choice = keyof typeof CHOICES;

/** None, once the definition that was approved is no longer the published one. */
function choiceOf({
  approval,
  anyVersion,
  changedFrom,
  approved,
  decidedBy,
}: Capability): Choice | undefined {
  if (approval === 'approved' && (changedFrom || (approved && decidedBy === 'pool'))) return undefined;
  return approval === 'approved' && anyVersion ? 'anyVersion' : approval;
}

export interface Approval {
  /** The capability as it was when it got the definition that is on show. An approval names that one. */
  shown: Capability;
  showNewest: () => void;
  decide: Change<Choice>;
  /** The last approval came too late, and the newer definition is on show. */
  definitionChanged: boolean;
}

const isDefinitionChanged = (error: unknown): boolean =>
  error instanceof ApiError && error.failure.reason === 'definition_changed';

export function useApproval(clientId: string, capability: Capability): Approval {
  const api = useApi();
  const openDialog = useOpenDialog();
  const cache = useQueryClient();
  const { isAdmin } = useWorkspace();
  const { name } = capability;

  // A definition that an admin could be about to approve stays on show until they ask for the newer one.
  const [kept, keep] = useState<Capability>();
  const stays =
    isAdmin && kept && kept.definitionHash !== capability.definitionHash && choiceOf(kept) !== 'approved';
  const shown = stays ? kept : capability;
  if (kept !== shown) keep(shown);

  const put = async (body: Body<typeof DECIDE>): Promise<void> =>
    void (await api(DECIDE, { params: { id: clientId, name }, body }));

  async function block(): Promise<void> {
    const jobs = { clientId, capability: name };
    // If they cannot be counted, the dialog says so.
    const queue = await api('GET /queue', { query: jobs }).catch(() => undefined);
    if (queue?.queued === 0) return put({ approval: 'blocked' });
    openDialog({
      title: `Block ${name}?`,
      description:
        'Its jobs that are queued for this client end and do not run. Those for a pool go on waiting.',
      children: <EndsQueued of={jobs} />,
      submitLabel: 'Block',
      danger: true,
      onSubmit: () => put({ approval: 'blocked' }),
    });
  }

  const decide = useChange(`Change the approval of ${name}`, async (choice: Choice) => {
    if (choice === 'blocked') return block();
    if (choice === 'default') return put({ approval: 'default' });
    try {
      await put({
        approval: 'approved',
        definitionHash: shown.definitionHash,
        anyVersion: choice === 'anyVersion',
      });
    } catch (error) {
      if (isDefinitionChanged(error)) {
        await cache.invalidateQueries();
        keep(undefined);
      }
      throw error;
    }
  });
  return {
    shown,
    showNewest: () => keep(undefined),
    decide,
    definitionChanged: isDefinitionChanged(decide.error),
  };
}

/** Buttons, not radios: an arrow key must not approve a capability in passing. */
export function ApprovalButtons({
  capability,
  decide,
}: {
  capability: Capability;
  decide: Change<Choice>;
}): ReactNode {
  const current = choiceOf(capability);
  return (
    <div className="segments" role="group" aria-label="Approval" aria-busy={decide.isPending}>
      {(Object.keys(CHOICES) as Choice[]).map((choice) => (
        <button
          key={choice}
          aria-pressed={choice === current}
          title={choice === 'anyVersion' ? 'Approve this definition and every later one' : undefined}
          onClick={() => choice === current || decide.isPending || decide.mutate(choice)}
        >
          {CHOICES[choice]}
        </button>
      ))}
    </div>
  );
}
