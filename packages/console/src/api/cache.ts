import { ApiError } from '@karma-rpa/api/client';
import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';

/** `onDenied` hears of a login that has ended, or a permission that has changed. */
export function createCache(onDenied: () => void = () => undefined): QueryClient {
  const onError = (error: Error): void => {
    if (error instanceof ApiError && [401, 403].includes(error.status)) onDenied();
  };
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      // The next poll is the retry.
      queries: { retry: false, networkMode: 'always', gcTime: 60_000 },
      // By default a change made while offline waits and fires later, when nobody expects it.
      mutations: { networkMode: 'always', gcTime: 0 },
    },
  });
}
