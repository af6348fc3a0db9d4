import type { Capability } from '../jobs/capability.ts';

export interface Command extends Omit<Capability, 'run' | 'findObstacle' | 'formerInputSchema'> {
  /** The program and its arguments. No shell reads them, and the input is never among them. */
  command: [program: string, ...args: string[]];
  cwd?: string;
  env?: Record<string, string>;
  /** The encoding of stdout and stderr where it is not UTF-8, such as `cp850` or `windows-1252`. */
  outputEncoding?: string;
}
