import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { navigate, useHistoryState } from 'wouter/use-browser-location';
import { useWorkspace } from '../workspace.ts';
import { isRefusal, request, type Method } from './request.ts';
import { withQuery, type Query } from '../links.ts';
import type { PageOf } from './types.ts';

const POLL_MS = 2000;
export const SLOW_POLL_MS = 10_000;
const SLOWEST_POLL_MS = 30_000;
/** A query rests this many times as long as it took, so that open tabs back off from a busy server. */
const REST_FACTOR = 5;

export type Api = <Data>(method: Method, path: string, body?: object | string) => Promise<Data>;

export function useApi(): Api {
  const workspaceId = useWorkspace().id;
  return (method, path, body) => request(method, path, { workspaceId, body });
}

interface LiveOptions<Data> {
  everyMs?: number;
  /** Polling stops once this holds. */
  until?: (data: Data) => boolean;
  /** A change of it loads the data again. */
  version?: string;
  /** Shows the last path's data until the new path's has come. */
  keepPrevious?: boolean;
}

/** Data that stays current while its page is visible. A hidden tab asks for nothing. */
export function useLive<Data>(
  path: string | undefined,
  { everyMs = POLL_MS, until, version, keepPrevious }: LiveOptions<Data> = {},
): UseQueryResult<Data> {
  const workspaceId = useWorkspace().id;
  const tookMs = useRef(0);
  return useQuery<Data>({
    queryKey: [path, version],
    enabled: path !== undefined,
    async queryFn({ signal }) {
      const start = performance.now();
      try {
        return await request<Data>('GET', path!, { workspaceId, signal });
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

export interface Pages<Item> {
  query: UseQueryResult<PageOf<Item>>;
  number: number;
  previous?: () => void;
  next?: () => void;
}

/** The cursors rest in the history entry, so Back returns to the same page of the list. */
export function usePages<Item>(path: string, filters: Query = {}, everyMs?: number): Pages<Item> {
  const list = withQuery(path, filters);
  const state = useHistoryState<Record<string, string[]> | null>();
  const cursors = state?.[list] ?? [];
  const query = useLive<PageOf<Item>>(withQuery(path, { ...filters, cursor: cursors.at(-1) }), {
    everyMs,
    keepPrevious: true,
  });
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
