import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { sessionApi } from '../api/client.ts';
import { TextInput } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Loading, Notice } from '../ui/states.tsx';
import { enter, useLinkToken } from './session.tsx';
import { StandalonePage } from './standalone-page.tsx';

export function SignInForm({ notice, onDone }: { notice?: ReactNode; onDone?: () => void }): ReactNode {
  return (
    <StandalonePage title="Sign in">
      {notice}
      <Form
        submitLabel="Sign in"
        isRepeatable
        onSubmit={({ email, password }) =>
          sessionApi('POST /session', { body: { email: email!, password: password! } }).then(onDone)
        }
      >
        <TextInput label="Email" name="email" inputMode="email" autoComplete="username" required autoFocus />
        <TextInput
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      </Form>
      <p className="hint">
        Forgot your password? Whoever operates this server can make you a reset link with the karma-rpa
        command.
      </p>
    </StandalonePage>
  );
}

export function SignInPage(): ReactNode {
  const token = useLinkToken();
  // The link works once, so it is never sent twice.
  const link = useQuery({
    queryKey: ['link', token],
    queryFn: () => sessionApi('POST /session/link', { body: { token } }).then(() => true),
    enabled: ({ state }) => token !== '' && state.status === 'pending',
  });
  useEffect(() => {
    if (link.isSuccess) enter();
  }, [link.isSuccess]);

  if (token && !link.isError) {
    return (
      <StandalonePage title="Signing in">
        <Loading />
      </StandalonePage>
    );
  }
  const notice = link.error && (
    <Notice tone="warn" title="This link did not sign you in">
      {link.error.message} <a href="/">Open the console</a> if you are signed in already.
    </Notice>
  );
  return <SignInForm notice={notice} onDone={() => enter()} />;
}
