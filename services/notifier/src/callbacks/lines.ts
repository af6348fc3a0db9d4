// The delivery queue has one order for all. So callbacks wait in lines, and only a few of each line are in that queue
// or under way. A receiver that is slow or dead then fills its own share, and nobody else's. No I/O.
import { createHash } from 'node:crypto';
import type { CallbackEvent } from '@karma-rpa/rpc/sources';

const LARGE_BYTES = 256 * 1024;

/** How many attempts may be open at once. Those with large bodies have smaller shares too, which bounds memory. */
export const SHARES = { line: 20, origin: 60, workspace: 240, largeOfOrigin: 4, largeOfWorkspace: 12 };

export interface LineCount {
  line: string;
  count: number;
}

/** A path may be secret, and may differ from job to job, so it only chooses among 256 lines of its origin. */
export function lineOf({
  workspaceId,
  url,
  bytes,
}: Pick<CallbackEvent, 'workspaceId' | 'url' | 'bytes'>): string {
  const { origin, pathname } = new URL(url);
  const hash = (text: string): string => createHash('sha256').update(text).digest('hex');
  const size = bytes >= LARGE_BYTES ? 'large' : 'small';
  return [workspaceId, hash(origin).slice(0, 16), size, hash(pathname).slice(0, 2)].join(' ');
}

function sharesOf(line: string): [name: string, size: number][] {
  const [workspace, origin, size] = line.split(' ') as [string, string, string];
  const shares: [string, number][] = [
    [line, SHARES.line],
    [`${workspace} ${origin}`, SHARES.origin],
    [workspace, SHARES.workspace],
  ];
  if (size === 'large')
    shares.push(
      [`${workspace} ${origin} large`, SHARES.largeOfOrigin],
      [`${workspace} large`, SHARES.largeOfWorkspace],
    );
  return shares;
}

/**
 * How many callbacks each of the `due` lines may add to the `open` attempts. Room goes round one at a time, first to
 * the lines with the fewest open and, among those, in the order given.
 */
export function shareOut(due: LineCount[], open: LineCount[]): LineCount[] {
  const used = new Map<string, number>();
  const use = (line: string, count: number): void => {
    for (const [name] of sharesOf(line)) used.set(name, (used.get(name) ?? 0) + count);
  };
  for (const { line, count } of open) use(line, count);

  const given = new Map<string, number>();
  for (let level = 0; level < SHARES.line; level++) {
    for (const { line, count } of due) {
      const had = given.get(line) ?? 0;
      if (had === count || (used.get(line) ?? 0) !== level) continue;
      if (sharesOf(line).some(([name, size]) => (used.get(name) ?? 0) >= size)) continue;
      use(line, 1);
      given.set(line, had + 1);
    }
  }
  return [...given].map(([line, count]) => ({ line, count }));
}
