import type { FleetCapability, PoolDecision } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../api/hooks.ts';
import { versionName } from '../clients/definition.tsx';
import { EndsQueued } from '../jobs/ends-queued.tsx';
import { poolMembersLink } from '../links.ts';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { plural } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Status } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { useWorkspace } from '../workspace.ts';
import { DECIDE_FOR_POOL } from './approve-version.tsx';
import { TallyTags } from './tally.tsx';

function Decision({ approval, anyVersion, definitionHashes: hashes }: PoolDecision): ReactNode {
  if (approval === 'default') return <Status tone="plain">No decision</Status>;
  if (approval === 'blocked') return <Status tone="bad">Blocked</Status>;
  const named =
    hashes.length > 2
      ? plural(hashes.length, 'version')
      : hashes.map((definitionHash) => versionName({ definitionHash })).join(', ');
  return (
    <>
      <Status tone="good">Approved</Status>
      <div className="hint">
        {anyVersion ? 'Any version' : named || 'The first version that is published'}
      </div>
    </>
  );
}

function Actions({ name, pool: { label, approval } }: { name: string; pool: PoolDecision }): ReactNode {
  const api = useApi();
  const decide = (to: PoolDecision['approval']) => async (): Promise<void> =>
    void (await api(DECIDE_FOR_POOL, { params: { label, name }, body: { approval: to } }));
  const undo = approval === 'blocked' ? 'Lift block' : 'Withdraw';
  return (
    <div className="row unwrapped end">
      {approval !== 'default' && (
        <FormDialog
          trigger={
            <QuietButton size="1" aria-label={`${undo} for ${label}`}>
              {undo}
            </QuietButton>
          }
          title={`${approval === 'blocked' ? 'Lift the block' : 'Withdraw the approval'} of ${name} for ${label}?`}
          description="Each member then follows its own decision, its other pools’, or the workspace’s default. No queued job ends."
          submitLabel={undo}
          onSubmit={decide('default')}
        />
      )}
      {approval !== 'blocked' && (
        <FormDialog
          trigger={
            <QuietButton size="1" aria-label={`Block for ${label}`}>
              Block
            </QuietButton>
          }
          title={`Block ${name} for ${label}?`}
          description="No member runs it, later ones included, whatever else approves it. Its jobs that are queued for this pool end and do not run. Those that name a member go on waiting."
          submitLabel="Block"
          danger
          onSubmit={decide('blocked')}
        >
          <EndsQueued of={{ pool: label, capability: name }} />
        </FormDialog>
      )}
    </div>
  );
}

export function PoolDecisions({ capability: { name, pools } }: { capability: FleetCapability }): ReactNode {
  const { isAdmin } = useWorkspace();
  if (pools.length === 0) return null;
  const columns: Column<PoolDecision>[] = [
    { title: 'Pool', style: 'lead', cell: ({ label }) => <Link to={poolMembersLink(label)}>{label}</Link> },
    {
      title: 'Members',
      style: 'lead',
      cell: ({ label, tally }) => (
        <div className="row">
          <TallyTags tally={tally} filter={{ capability: name, label }} />
        </div>
      ),
    },
    { title: 'Decision', cell: (pool) => <Decision {...pool} /> },
  ];
  if (isAdmin)
    columns.push({
      title: 'Actions',
      style: 'tight right',
      cell: (pool) => <Actions name={name} pool={pool} />,
    });
  return (
    <Section
      title="Pools"
      hint="A pool’s decision covers its later members too. Any block outweighs any approval."
    >
      <Table label="Pools" items={pools} columns={columns} keyOf={({ label }) => label} />
    </Section>
  );
}
