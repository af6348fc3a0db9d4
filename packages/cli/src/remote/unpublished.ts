import type { Api } from './api.ts';
import { printable } from './terminal.ts';

/** A name may be used before it is published. But a mistyped one limits nothing, so it must not pass unseen. */
export async function noteUnpublished(api: Api, capabilities: string[] | undefined): Promise<void> {
  if (!capabilities) return;
  const published = new Set(
    (await api.list<{ name: string }>('/capability-names')).data.map(({ name }) => name),
  );
  for (const name of capabilities.filter((each) => !published.has(each)))
    console.error(`No client publishes a capability named "${printable(name)}" yet.`);
}
