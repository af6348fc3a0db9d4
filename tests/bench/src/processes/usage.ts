import { readdirSync, readFileSync } from 'node:fs';

export interface Process {
  /** Replicas share one. */
  name: string;
  pid: number;
}

/** The unit of /proc's times, which Linux fixes at a hundredth of a second. */
const TICK_MS = 10;

function readTable(): Map<number, { parent: number; ticks: number }> {
  const table = new Map<number, { parent: number; ticks: number }>();
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
      const fields = stat
        .slice(stat.lastIndexOf(')') + 2)
        .split(' ')
        .map(Number);
      // User and system time, of the process and of its children that have ended.
      table.set(pid, { parent: fields[1]!, ticks: fields[11]! + fields[12]! + fields[13]! + fields[14]! });
    } catch {
      // It has just ended.
    }
  }
  return table;
}

/** CPU time so far, by name. Children count, since Postgres works in them. */
export function cpuMs(processes: Process[]): Record<string, number> {
  const table = readTable();
  const used: Record<string, number> = {};
  for (const { name, pid } of processes) {
    if (!table.has(pid)) throw new Error(`The ${name} process has exited.`);
    for (const [each, { parent, ticks }] of table)
      if (each === pid || parent === pid) used[name] = (used[name] ?? 0) + ticks * TICK_MS;
  }
  return used;
}

export function residentBytes({ pid }: Process): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) * 1024;
}

/** Node raises the limit as far as it may, so this is what its children get too. */
export function openFileLimit(): number {
  return Number(/Max open files\s+(\d+)/.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? Infinity);
}
