import { LIMITS } from '@karma-rpa/protocol/limits';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';

/** For a filter. The address may have `chosen` a pool that is gone, or beyond the first page. */
export function usePoolOptions(chosen: string | undefined): [value: string, label: string][] {
  const pools = useLive('GET /pools', { query: { limit: LIMITS.pageSize }, everyMs: SLOW_POLL_MS });
  const labels = [...(pools.data?.items.map(({ label }) => label) ?? []), chosen || []].flat();
  return [...new Set(labels)].map((label) => [label, label]);
}
