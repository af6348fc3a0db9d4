import { printable } from './terminal.ts';
import type { Api } from './workspace-api.ts';

/** A name may be used before it is published. But a mistyped one limits nothing, so it must not pass unseen. */
export async function noteUnpublished(api: Api, capabilities: string[] | undefined): Promise<void> {
  if (!capabilities) return;
  const published = new Set((await api.list('GET /capability-names', {})).map(({ name }) => name));
  for (const name of capabilities.filter((each) => !published.has(each)))
    console.error(`No client publishes a capability named "${printable(name)}" yet.`);
}
