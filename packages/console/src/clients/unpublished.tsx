// A client's decision on a name that it does not publish.
import type { ClientDetail } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Section } from '../ui/page.tsx';
import { Remove } from '../ui/remove.tsx';
import { Tag } from '../ui/states.tsx';
import { Table, type Column } from '../ui/table.tsx';
import { useWorkspace } from '../workspace.ts';
import { capabilityLink } from './links.ts';

type Unpublished = ClientDetail['unpublishedApprovals'][number] & { clientId: string; clientName: string };

const SUBJECTS = {
  client: {
    title: 'Client',
    cell: ({ clientId, clientName }) => <Link to={`/clients/${clientId}`}>{clientName}</Link>,
  },
  capability: { title: 'Capability', cell: ({ name }) => <Link to={capabilityLink(name)}>{name}</Link> },
} satisfies Record<string, Column<Unpublished>>;

const DECISION: Column<Unpublished> = {
  title: 'Decision',
  style: 'tight',
  cell: ({ approval, anyVersion }) =>
    approval === 'blocked' ? (
      <Tag tone="bad">Blocked</Tag>
    ) : (
      <Tag tone="good">Approved{anyVersion && ' in any version'}</Tag>
    ),
};

const ACTIONS: Column<Unpublished> = {
  title: 'Actions',
  style: 'tight right',
  cell: ({ clientId: id, clientName, name, approval }) => (
    <Remove
      verb="Remove"
      name={`the ${approval === 'blocked' ? 'block' : 'approval'} of ${name} on ${clientName}`}
      consequence="If the client publishes it, its pools’ decisions or the workspace’s default apply."
      remove={(api) =>
        api('PUT /clients/{id}/capabilities/{name}/approval', {
          params: { id, name },
          body: { approval: 'default' },
        })
      }
    />
  ),
};

export function UnpublishedApprovals({
  items,
  by,
}: {
  items: Unpublished[];
  by: keyof typeof SUBJECTS;
}): ReactNode {
  const { isAdmin } = useWorkspace();
  if (items.length === 0) return null;
  return (
    <Section
      title="Decided, but not published"
      hint="Each applies once the client publishes that exact name."
    >
      <Table
        label="Decided, but not published"
        items={items}
        columns={[SUBJECTS[by], DECISION, ...(isAdmin ? [ACTIONS] : [])]}
        keyOf={({ clientId, name }) => clientId + name}
      />
    </Section>
  );
}
