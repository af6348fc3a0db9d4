import type { Item, Permission } from '@karma-rpa/api';
import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { SLOW_POLL_MS, useApi, usePages } from '../api/hooks.ts';
import { EndsQueued } from '../jobs/ends-queued.tsx';
import { shownOnce } from '../ui/copy.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { SelectInput, TextInput } from '../ui/fields.tsx';
import { toLabel } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Remove } from '../ui/remove.tsx';
import { Empty } from '../ui/states.tsx';
import { PagedTable, type Column } from '../ui/table.tsx';
import { Ago } from '../ui/time.tsx';
import { PERMISSIONS } from '../workspace.ts';
import { EndsInvitations } from './ends-invitations.tsx';
import { describeScope, readScope, ScopeFields } from './key-scope.tsx';
import { StopsSchedules } from './stops-schedules.tsx';

type ApiKey = Item<'GET /keys'>;

const COLUMNS: Column<ApiKey>[] = [
  {
    title: 'Name',
    cell: (key) => (
      <>
        {key.name}
        <div className="hint clamp">{describeScope(key)}</div>
      </>
    ),
  },
  { title: 'Permission', style: 'tight', cell: ({ permission }) => toLabel(permission) },
  { title: 'Ends in', style: 'tight wide', cell: ({ hint }) => <code>…{hint}</code> },
  { title: 'Created', style: 'tight wide', cell: ({ createdAt }) => <Ago at={createdAt} /> },
  {
    title: 'Actions',
    style: 'tight',
    cell: ({ id, name, pendingInvitations }) => (
      <Remove
        verb="Revoke"
        name={name}
        remove={(api) => api('DELETE /keys/{id}', { params: { id } })}
        consequence="Whatever uses this key is refused from now on, and the jobs that it queued end. This cannot be undone."
      >
        <EndsInvitations count={pendingInvitations} />
        <EndsQueued of={{ callerId: id }} />
        <StopsSchedules ownerId={id} />
      </Remove>
    ),
  },
];

export function ApiKeys(): ReactNode {
  const api = useApi();
  const pages = usePages('GET /keys', { everyMs: SLOW_POLL_MS });
  const create = (
    <FormDialog
      trigger={<Button>New API key</Button>}
      title="New API key"
      description="Give each program a key of its own. Its name shows as the caller of its jobs."
      submitLabel="Create key"
      onSubmit={async (values, idempotencyKey) => {
        const body = {
          name: values.name!,
          permission: values.permission as Permission,
          ...readScope(values),
          idempotencyKey,
        };
        const { apiKey } = await api('POST /keys', { body });
        return shownOnce('Your new API key', 'Store it where the program keeps its secrets.', apiKey);
      }}
    >
      <TextInput label="Name" name="name" required />
      <SelectInput label="Permission" name="permission" options={PERMISSIONS} defaultValue="write" />
      <ScopeFields />
    </FormDialog>
  );
  return (
    <Section title="API keys" hint="For workflow engines, agents and scripts." actions={create}>
      <PagedTable
        label="API keys"
        pages={pages}
        columns={COLUMNS}
        empty={<Empty title="No API keys">Create one to run jobs from a program.</Empty>}
      />
    </Section>
  );
}
