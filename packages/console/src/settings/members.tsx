import type { Body, Item, Permission } from '@karma-rpa/api';
import { Button } from '@radix-ui/themes';
import { useState, type ReactNode } from 'react';
import { SLOW_POLL_MS, useApi, usePages } from '../api/hooks.ts';
import { EndsQueued } from '../jobs/ends-queued.tsx';
import { sessionCache } from '../session/session.tsx';
import { QuietButton } from '../ui/button.tsx';
import { shownOnce } from '../ui/copy.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { SelectInput, TextInput } from '../ui/fields.tsx';
import { formatMoment, toLabel } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Remove } from '../ui/remove.tsx';
import { Empty } from '../ui/states.tsx';
import { PagedTable, type Column } from '../ui/table.tsx';
import { Moment } from '../ui/time.tsx';
import { PERMISSIONS } from '../workspace.ts';
import { EndsInvitations } from './ends-invitations.tsx';
import { StopsSchedules } from './stops-schedules.tsx';

type Member = Item<'GET /members'>;
type Invitation = Item<'GET /invitations'>;

/** What ends if the member is left with that permission, or with none. */
function Consequences({ member, to }: { member: Member; to?: Permission }): ReactNode {
  const { userId, permission, pendingInvitations } = member;
  const losesWrite = permission !== 'read' && (to === undefined || to === 'read');
  return (
    <>
      {to !== 'admin' && <EndsInvitations count={pendingInvitations} />}
      {losesWrite && <EndsQueued of={{ callerId: userId }} />}
      {losesWrite && <StopsSchedules ownerId={userId} />}
    </>
  );
}

function PermissionFields({ member }: { member: Member }): ReactNode {
  const [permission, setPermission] = useState(member.permission);
  return (
    <>
      <SelectInput
        label="Permission"
        name="permission"
        options={PERMISSIONS}
        value={permission}
        onChange={(event) => setPermission(event.target.value as Permission)}
      />
      <Consequences member={member} to={permission} />
    </>
  );
}

function ChangePermission({ member }: { member: Member }): ReactNode {
  const { userId, email } = member;
  const api = useApi();
  return (
    <FormDialog
      trigger={
        <QuietButton size="1" aria-label={`Change ${email}`}>
          Change
        </QuietButton>
      }
      title="Change permission"
      description={`It applies to ${email} at once.`}
      submitLabel="Save"
      onSubmit={async (values) => {
        const permission = values.permission as Permission;
        if (permission !== member.permission)
          await api('PATCH /members/{userId}', { params: { userId }, body: { permission } });
        await sessionCache.invalidateQueries();
      }}
    >
      <PermissionFields member={member} />
    </FormDialog>
  );
}

function Invite(): ReactNode {
  const api = useApi();
  return (
    <FormDialog
      trigger={<Button>Invite</Button>}
      title="Invite a member"
      description="You get a link to pass on. No email is sent."
      submitLabel="Create invitation"
      onSubmit={async (values) => {
        const { token, expiresAt } = await api('POST /invitations', {
          body: values as Body<'POST /invitations'>,
        });
        const advice = `Send it to ${values.email} alone. It works until ${formatMoment(expiresAt)}.`;
        return shownOnce('Invitation link', advice, `${location.origin}/invite#${token}`);
      }}
    >
      <TextInput label="Email" name="email" type="email" required />
      <SelectInput label="Permission" name="permission" options={PERMISSIONS} />
    </FormDialog>
  );
}

const PERMISSION: Column<{ permission: Permission }> = {
  title: 'Permission',
  style: 'tight',
  cell: ({ permission }) => toLabel(permission),
};

const MEMBER_COLUMNS: Column<Member>[] = [
  {
    title: 'Member',
    cell: ({ name, email }) => (
      <>
        {name}
        <div className="hint">{email}</div>
      </>
    ),
  },
  PERMISSION,
  {
    title: 'Actions',
    style: 'tight',
    cell: (member) => (
      <div className="row end unwrapped">
        <ChangePermission member={member} />
        <Remove
          verb="Remove"
          name={member.email}
          remove={(api) => api('DELETE /members/{userId}', { params: { userId: member.userId } })}
          consequence="They are signed out and lose access to this workspace at once. API keys that they made keep working."
        >
          <Consequences member={member} />
        </Remove>
      </div>
    ),
  },
];

const INVITATION_COLUMNS: Column<Invitation>[] = [
  { title: 'Email', style: 'lead', cell: ({ email }) => email },
  PERMISSION,
  { title: 'Expires', style: 'tight wide', cell: ({ expiresAt }) => <Moment at={expiresAt} /> },
  {
    title: 'Actions',
    style: 'tight',
    cell: ({ id, email }) => (
      <Remove
        verb="Withdraw"
        name={`the invitation of ${email}`}
        remove={(api) => api('DELETE /invitations/{id}', { params: { id } })}
        consequence="Its link stops working."
      />
    ),
  },
];

export function Members(): ReactNode {
  const members = usePages('GET /members', { everyMs: SLOW_POLL_MS });
  const invitations = usePages('GET /invitations', { everyMs: SLOW_POLL_MS });
  return (
    <>
      <Section title="Members" hint="The people who can sign in to this workspace." actions={<Invite />}>
        <PagedTable
          label="Members"
          pages={members}
          columns={MEMBER_COLUMNS}
          keyOf={({ userId }) => userId}
          empty={<Empty title="No members">Choose “Invite” to add one.</Empty>}
        />
      </Section>
      <Section title="Open invitations">
        <PagedTable
          label="Invitations"
          pages={invitations}
          columns={INVITATION_COLUMNS}
          empty={<p className="hint">There are none. Choose “Invite” to add a colleague.</p>}
        />
      </Section>
    </>
  );
}
