/** From this size on, a value takes longer to move than the job that it belongs to, and so goes apart from small ones. */
export const LARGE_BYTES = 32 * 1024;

const BYTES_PER_MS_YIELDED = 128;

/** The place in line of a large value that arrives now. It lets smaller ones pass, but not for ever: 8 s for 1 MiB. */
export function rankOf(bytes: number): number {
  return performance.now() + bytes / BYTES_PER_MS_YIELDED;
}

/** Keeps the lowest rank first, and equal ones in the order of their arrival. */
export function insertByRank<Entry extends { rank: number }>(line: Entry[], entry: Entry): void {
  line.splice(line.findLastIndex(({ rank }) => rank <= entry.rank) + 1, 0, entry);
}
