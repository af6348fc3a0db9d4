import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, orUndefined } from '../errors.ts';
import { linuxBootId, linuxProcess, listProcesses, type ProcessRow } from './process-table.ts';

/** Tells a command from a later process with the same pid. Times are in the unit of `ProcessRow.started`. */
export interface Trace {
  pid: number;
  startedFrom: number;
  startedTo: number;
  /** Linux counts time from the boot, so a trace is good for one boot only. */
  bootId?: string;
  /** When the pid was last known to be the command's. On Windows an orphan keeps its parent's pid. */
  heldUntil?: number;
}

const POLITE_MS = 2000;
const COMPLAIN_AFTER_MS = 10_000;

/** Call it in the same turn as the spawn, while the pid cannot have been given to another. */
export function traceOf(pid: number, spawnBeganAt: number): Trace | undefined {
  if (process.platform === 'linux') {
    const row = linuxProcess(pid);
    return row && { pid, startedFrom: row.started, startedTo: row.started, bootId: linuxBootId() };
  }
  // macOS rounds a start down to the second, and Windows' clock ticks coarsely.
  const slackMs = process.platform === 'win32' ? 50 : 1000;
  return { pid, startedFrom: spawnBeganAt - slackMs, startedTo: Date.now() + 50 };
}

/** The processes that are provably the job's. A pid alone is never proof. */
export function treeOf(
  table: ProcessRow[],
  jobId: string,
  trace?: Trace,
  known: ProcessRow[] = [],
): ProcessRow[] {
  const startedBy = (row: ProcessRow, latest = -Infinity): boolean =>
    row.started >= trace!.startedFrom && row.started <= latest;
  const tree = new Set(
    table.filter(
      (row) =>
        row.jobId === jobId ||
        (row.pid === trace?.pid && startedBy(row, trace.startedTo)) ||
        (row.parent === trace?.pid && startedBy(row, trace.heldUntil)) ||
        known.some(({ pid, started }) => row.pid === pid && row.started === started),
    ),
  );
  // A Set's loop also visits what is added on the way.
  for (const member of tree) {
    for (const row of table) {
      const isChild = row.parent === member.pid && row.started >= member.started;
      // The command's group keeps its number for as long as one of ours is in it.
      const isInGroup = trace && member.group === trace.pid && row.group === trace.pid;
      if (isChild || isInGroup) tree.add(row);
    }
  }
  return [...tree];
}

/** Whether it was delivered. If not, it is gone already or not ours to end: the next look at the table tells which. */
const signal = (pid: number, name: NodeJS.Signals): boolean =>
  orUndefined(() => process.kill(pid, name)) ?? false;

/**
 * Resolves only when nothing of the job is left, since whatever is left would share the desktop with the next.
 * Its answer is whether a signal reached the command itself. If none did, its ending was its own.
 */
export async function endProcessTree(
  jobId: string,
  trace: Trace | undefined,
  warn?: (message: string) => void,
  giveUp?: AbortSignal,
): Promise<boolean> {
  const current = trace?.bootId === undefined || trace.bootId === linuxBootId() ? trace : undefined;
  const beganAt = performance.now();
  let tree: ProcessRow[] = [];
  let complained = false;
  let reachedCommand = false;
  for (let round = 0; !giveUp?.aborted; round++) {
    const waitedMs = performance.now() - beganAt;
    let obstacle: string;
    try {
      // A job may have restarted the client itself, which then carries its id.
      const table = (await listProcesses()).filter(({ pid }) => pid !== process.pid);
      tree = treeOf(table, jobId, current, tree);
      if (tree.length === 0) break;
      if (round === 0 || waitedMs > POLITE_MS) {
        const reached = tree.filter(({ pid }) => signal(pid, round === 0 ? 'SIGTERM' : 'SIGKILL'));
        reachedCommand ||= reached.some(({ pid }) => pid === current?.pid);
      }
      obstacle = `Its processes ${tree.map(({ pid }) => pid).join(', ')} do not end. End them by hand`;
    } catch (error) {
      obstacle = `Its processes cannot be listed: ${messageOf(error)}`;
    }
    if (waitedMs > COMPLAIN_AFTER_MS && !complained) {
      complained = true;
      warn?.(`Waiting for job ${jobId} to be gone. ${obstacle}.`);
    }
    await sleep(complained ? 2000 : 100);
  }
  return reachedCommand;
}
