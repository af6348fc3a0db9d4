import type { Item } from '@karma-rpa/api';
import { time, type Cell } from './terminal.ts';
import type { Api } from './workspace-api.ts';

type Callback = Item<'GET /jobs/{id}/callbacks'>;

export function describeCallback({
  status,
  attempts,
  lastError,
  nextAttemptAt,
  deliveredAt,
}: Callback): string {
  if (status === 'delivered') return `delivered at ${time(deliveredAt)}`;
  const why = lastError ? ` after ${attempts} attempt(s): ${lastError}` : '';
  return `${status}${why}${lastError && nextAttemptAt ? ` Next at ${time(nextAttemptAt)}.` : ''}`;
}

/** For the status of an ended job with a callback URL, which must not fail with the notifier. */
export async function readCallbacks(
  api: Api,
  id: string,
): Promise<{ callbacks?: Callback[]; rows: Record<string, Cell> }> {
  const callbacks = (await api.call('GET /jobs/{id}/callbacks', { params: { id } }).catch(() => undefined))
    ?.items;
  if (!callbacks) return { rows: { Callback: 'unknown: its state cannot be read right now' } };
  const lines = callbacks.map((each) => `${each.event} ${describeCallback(each)}`);
  return { callbacks, rows: { Callback: lines.join('\n') || 'not picked up yet, or no longer on record' } };
}
