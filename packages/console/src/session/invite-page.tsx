import type { Data } from '@karma-rpa/api';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { sessionApi } from '../api/client.ts';
import { TextInput } from '../ui/fields.tsx';
import { Form, type Values } from '../ui/form.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { NewPassword, readNewPassword } from './new-password.tsx';
import { enter, useLinkToken } from './session.tsx';
import { StandalonePage } from './standalone-page.tsx';

type Preview = Data<'POST /invitations/preview'>;

function Acceptance({ token, preview }: { token: string; preview: Preview }): ReactNode {
  const { email, workspaceName, permission, hasAccount } = preview;

  async function accept(values: Values): Promise<void> {
    const account = hasAccount
      ? { password: values.password! }
      : { name: values.name, password: readNewPassword(values) };
    const before = await sessionApi('GET /session', {}).catch(() => undefined);
    const { workspaces } = await sessionApi('POST /invitations/accept', {
      body: { token, ...account },
    });
    // Two workspaces can share a name.
    const joined = workspaces.find(
      ({ id, name }) => name === workspaceName && !before?.workspaces.some((each) => each.id === id),
    );
    enter(joined && `/w/${joined.id}/`);
  }

  return (
    <Form submitLabel="Join workspace" onSubmit={accept}>
      <p>
        You are invited to <b>{workspaceName}</b>, with {permission} permission.
      </p>
      <TextInput label="Email" value={email} autoComplete="username" readOnly />
      {hasAccount ? (
        <TextInput
          label="Your password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      ) : (
        <>
          <TextInput label="Your name" name="name" autoComplete="name" required />
          <NewPassword />
        </>
      )}
    </Form>
  );
}

export function InvitePage(): ReactNode {
  const token = useLinkToken();
  const query = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => sessionApi('POST /invitations/preview', { body: { token } }),
    enabled: ({ state }) => token !== '' && state.status !== 'success',
  });
  return (
    <StandalonePage title="Join a workspace">
      {token ? (
        <Loaded query={query}>{(preview) => <Acceptance token={token} preview={preview} />}</Loaded>
      ) : (
        <Notice tone="warn">Open the whole link again, with the part after the #.</Notice>
      )}
    </StandalonePage>
  );
}
