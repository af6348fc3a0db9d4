import type { CapabilityVersion, FleetCapability, PoolDecision } from '@karma-rpa/api';
import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { useChange } from '../api/change.ts';
import { useApi } from '../api/hooks.ts';
import { DECIDE } from '../clients/bulk-forecast.tsx';
import { DefinitionView, versionName } from '../clients/definition.tsx';
import { ChangeState } from '../ui/change-state.tsx';
import { useOpenDialog } from '../ui/dialog.tsx';
import { CheckInput, SelectInput } from '../ui/fields.tsx';
import { plural } from '../ui/format.ts';

export const DECIDE_FOR_POOL = 'PUT /pools/{label}/capabilities/{name}/approval';

/** A pool, or without a label the clients that publish the version now. */
interface Target {
  label?: string;
  everyRevision?: boolean;
  text: string;
}

const covers = (
  { anyVersion, definitionHashes }: PoolDecision,
  { definitionHash }: CapabilityVersion,
): boolean => anyVersion || definitionHashes.includes(definitionHash);

/** Approves one version, for a pool or for the clients that publish it now. It lifts no block. */
export function ApproveVersion({
  capability,
  version,
}: {
  capability: FleetCapability;
  version: CapabilityVersion;
}): ReactNode {
  const api = useApi();
  const openDialog = useOpenDialog();
  const { name } = capability;
  const { definitionHash, tally } = version;
  const decision = tally.awaiting > 0 ? 'awaiting' : 'approved';
  const pools = capability.pools
    .filter(
      (pool) => version.pools.includes(pool.label) && pool.approval !== 'blocked' && !covers(pool, version),
    )
    .toSorted((a, b) => b.tally.awaiting - a.tally.awaiting);

  const hasOtherRevisions = (label: string): boolean =>
    capability.versions.some(
      (other) =>
        other.pools.includes(label) &&
        other.description === version.description &&
        other.revision !== version.revision,
    );

  async function approve(
    { label, everyRevision }: Target,
    clientIds: string[],
    anyVersion: boolean,
  ): Promise<void> {
    const body = { approval: 'approved', definitionHash, anyVersion } as const;
    if (!label) return void (await api(DECIDE, { body: { ...body, clientIds, capability: name } }));
    const now = await api('GET /capabilities/{name}', { params: { name }, query: { pool: label } });
    if (now.pools[0]?.approval === 'blocked')
      throw new Error('An admin has just blocked it for this pool, so nothing was approved.');
    await api(DECIDE_FOR_POOL, {
      params: { label, name },
      body: { ...body, everyRevision: everyRevision && !anyVersion },
    });
  }

  const open = useChange(`Approve ${name}`, async () => {
    const { clientIds } = await api('GET /client-ids', {
      query: { capability: name, definitionHash, decision },
    });
    const targets = pools.flatMap(({ label }): Target[] => [
      { label, text: `The pool ${label}, later members included` },
      ...(hasOtherRevisions(label)
        ? [
            {
              label,
              everyRevision: true,
              text: `The pool ${label}, with every revision that it publishes now`,
            },
          ]
        : []),
    ]);
    if (clientIds.length > 0)
      targets.push({
        text: `Just the ${plural(clientIds.length, 'client')} ${decision === 'awaiting' ? 'awaiting it' : 'running it'} now`,
      });
    if (targets.length === 0) return;
    openDialog({
      title: `Approve ${name}?`,
      description: `${versionName(version)}, as shown here. A block of a client or of one of its pools still holds.`,
      children: (
        <>
          <DefinitionView {...version} />
          <SelectInput
            label="Approve for"
            name="target"
            options={targets.map(({ text }, at): [string, string] => [`${at}`, text])}
          />
          <CheckInput
            label="Any version"
            name="anyVersion"
            hint="Also every other one, now and later, without a look."
          />
        </>
      ),
      submitLabel: 'Approve',
      onSubmit: ({ target, anyVersion }) =>
        approve(targets[Number(target)]!, clientIds, anyVersion !== undefined),
    });
  });

  if (pools.length + tally[decision] === 0) return null;
  return (
    <>
      <ChangeState change={open} isRepeatable />
      <Button
        variant={tally.awaiting > 0 ? 'solid' : 'soft'}
        aria-haspopup="dialog"
        aria-label={`Approve ${versionName(version)}`}
        onClick={() => open.mutate()}
      >
        Approve…
      </Button>
    </>
  );
}
