import type { Data, Item, Route } from '@karma-rpa/api';
import type { CallArguments, PagedRoute } from '@karma-rpa/api/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { navigate, useHistoryState } from 'wouter/use-browser-location';
import { useWorkspace } from '../workspace.ts';
import { createApi, isRefusal, type Api } from './client.ts';

const POLL_MS = 2000;
export const SLOW_POLL_MS = 10_000;
const SLOWEST_POLL_MS = 30_000;
/** A query rests this many times as long as it took, so that open tabs back off from a busy server. */
const REST_FACTOR = 5;

export function useApi(): Api {
  return createApi(useWorkspace().id);
}

interface LiveOptions<Value> {
  enabled?: boolean;
  everyMs?: number;
  /** Polling stops once this holds. */
  until?: (data: Value) => boolean;
  /** A change of it loads the data again. */
  version?: string;
  /** Shows the data for the last arguments until that for the new ones has come. */
  keepPrevious?: boolean;
}

/** Where `useLive` keeps a call's data. */
export function cacheKey<R extends Route>(
  route: R,
  { params, query }: CallArguments<R>,
  version?: string,
): unknown[] {
  return [route, params, query, version];
}

/** Data that stays current while its page is visible. A hidden tab asks for nothing. */
export function useLive<R extends Route>(
  route: R,
  options: CallArguments<R> & LiveOptions<Data<R>>,
): UseQueryResult<Data<R>> {
  const { enabled = true, everyMs = POLL_MS, until, version, keepPrevious } = options;
  const api = useApi();
  const tookMs = useRef(0);
  return useQuery<Data<R>>({
    // A disabled query would still show what another has loaded under its key.
    queryKey: enabled ? cacheKey(route, options, version) : [],
    enabled,
    async queryFn({ signal }) {
      const start = performance.now();
      try {
        return await api(route, { ...options, signal });
      } finally {
        tookMs.current = performance.now() - start;
      }
    },
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval({ state: { data, error } }) {
      if (isRefusal(error) || (!error && data !== undefined && until?.(data))) return false;
      return Math.min(SLOWEST_POLL_MS, Math.max(everyMs, REST_FACTOR * tookMs.current));
    },
  });
}

export interface Pages<Each> {
  query: UseQueryResult<{ items: Each[]; nextCursor: string | null }>;
  number: number;
  previous?: () => void;
  next?: () => void;
}

/** The cursors rest in the history entry, so Back returns to the same page of the list. */
export function usePages<R extends PagedRoute>(
  route: R,
  options: CallArguments<R> & { everyMs?: number },
): Pages<Item<R>> {
  const list = JSON.stringify(cacheKey(route, options));
  const state = useHistoryState<Record<string, string[]> | null>();
  const cursors = state?.[list] ?? [];
  const page = { ...options, query: { ...options.query, cursor: cursors.at(-1) }, keepPrevious: true };
  const query = useLive(route, page) as Pages<Item<R>>['query'];
  const turnTo = (to: string[]) => (): void => {
    if (!query.isPlaceholderData) navigate(location.href, { replace: true, state: { ...state, [list]: to } });
  };
  const nextCursor = query.data?.nextCursor;
  return {
    query,
    number: cursors.length + 1,
    previous: cursors.length > 0 ? turnTo(cursors.slice(0, -1)) : undefined,
    next: nextCursor ? turnTo([...cursors, nextCursor]) : undefined,
  };
}
