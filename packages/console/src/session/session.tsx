import type { Session } from '@karma-rpa/api';
import { ApiError } from '@karma-rpa/api/client';
import { Button } from '@radix-ui/themes';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { createCache } from '../api/cache.ts';
import { useChange } from '../api/change.ts';
import { sessionApi } from '../api/client.ts';
import { forgetAttempts } from '../run/attempt.ts';
import { ChangeState } from '../ui/change-state.tsx';

export const sessionCache = createCache();

function nullIfSignedOut(error: unknown): null {
  if (error instanceof ApiError && error.status === 401) return null;
  throw error;
}

/** Null while nobody is signed in. */
export function useSessionQuery(): UseQueryResult<Session | null> {
  return useQuery({
    queryKey: ['session'],
    queryFn: () => sessionApi('GET /session', {}).catch(nullIfSignedOut),
    refetchInterval: ({ state }) => (state.error ? 2000 : state.data !== null && 30_000),
  });
}

/** Opens the console as whoever is signed in now. */
export function enter(to = '/'): void {
  sessionCache.removeQueries();
  navigate(to, { replace: true });
}

/** The secret of a link, which is taken out of the address bar and the history. */
export function useLinkToken(): string {
  const [token] = useState(location.hash.slice(1));
  useEffect(() => {
    history.replaceState(null, '', location.pathname);
    // A second link pasted into this tab changes only the hash, which loads nothing by itself.
    const reload = (): void => location.reload();
    addEventListener('hashchange', reload);
    return () => removeEventListener('hashchange', reload);
  }, []);
  return token;
}

export function SignOut(): ReactNode {
  const signOut = useChange('Sign out', async () => {
    await sessionApi('DELETE /session', {}).catch(nullIfSignedOut);
    forgetAttempts();
    // A full load leaves nothing of this user in memory.
    location.assign('/sign-in');
  });
  return (
    <>
      <Button variant="soft" color="gray" highContrast onClick={() => signOut.mutate()}>
        Sign out
      </Button>
      <ChangeState change={signOut} isRepeatable />
    </>
  );
}
