import type { Client } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { changedEntries, saveEdits } from '../api/edits.ts';
import { useApi } from '../api/hooks.ts';
import { withQuery } from '../links.ts';
import { Labels, LabelsInput } from '../pools/labels.tsx';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { CheckInput } from '../ui/fields.tsx';
import { readList } from '../ui/list-text.ts';
import { Section } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';
import { useWorkspace } from '../workspace.ts';

export function Pauses({ client: { pauses } }: { client: Client }): ReactNode {
  if (pauses.length === 0) return null;
  return (
    <Notice tone="warn" title="This client is paused, so it starts no new job">
      {pauses.map(({ pool, pausedAt, pauseNote }) => (
        <div key={pool ?? ''}>
          {pool === null ? (
            'By itself'
          ) : (
            <>
              With the pool <Link to={withQuery('/pools', { search: pool })}>{pool}</Link>
            </>
          )}
          , since <Moment at={pausedAt} />
          {pauseNote ? `: ${pauseNote}` : '.'}
        </div>
      ))}
    </Notice>
  );
}

/** Gives its form a `liftBlocks`. */
export function LiftBlocksInput(): ReactNode {
  return (
    <CheckInput
      label="Lift the blocks of a pool that is left"
      name="liftBlocks"
      hint="Without this, no client leaves a pool that keeps a capability blocked on it."
    />
  );
}

export function Memberships({ client: { id, labels } }: { client: Client }): ReactNode {
  const api = useApi();
  const { isAdmin } = useWorkspace();
  const edit = (
    <FormDialog
      trigger={<QuietButton size="1">Edit labels</QuietButton>}
      title="Labels of this client"
      description="It takes the jobs of each pool that it is in, follows their approvals and blocks, and is paused with any of them."
      submitLabel="Save"
      onSubmit={(values) =>
        saveEdits(api, 'PATCH /clients/{id}', {
          params: { id },
          body: {
            ...changedEntries('Labels', labels, readList(values.labels)),
            liftBlocks: values.liftBlocks ? true : undefined,
          },
        })
      }
    >
      <LabelsInput labels={labels} />
      {labels.length > 0 && <LiftBlocksInput />}
    </FormDialog>
  );
  return (
    <Section title="Pools" actions={isAdmin && edit}>
      <div className="row">
        {labels.length > 0 ? (
          <Labels labels={labels} />
        ) : (
          <p className="hint">It has no label, so it gets only jobs that name it.</p>
        )}
      </div>
    </Section>
  );
}
