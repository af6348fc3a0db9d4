// What the commands that approve or block have in common.
import type { Command } from 'commander';
import { YES, type Consent } from './confirm.ts';

export const CAPABILITY = ['<capability>', "the capability's exact name"] as const;

export interface ApproveOptions extends Consent {
  anyVersion?: true;
  definition?: string;
}

export function withApproveOptions(command: Command, shownBy: string): Command {
  return command
    .option('--definition <hash>', `only the one that "${shownBy}" printed`)
    .option('--any-version', 'also after its definition changes')
    .option(...YES);
}

export const clientCount = (count: number): string => `${count} client${count === 1 ? '' : 's'}`;

export const LIFT_POOL_BLOCKS = ['--lift-blocks', "also where that lifts a pool's block"] as const;
