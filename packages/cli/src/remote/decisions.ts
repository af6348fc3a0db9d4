// What the commands that approve or block have in common.
import type { Data } from '@karma-rpa/api';
import type { Command } from 'commander';
import { YES, type Consent } from './confirm.ts';
import { printable } from './terminal.ts';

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

export function describeLiftedBlocks(blocks: Data<'POST /bulk/clients/update'>['liftedBlocks']): string[] {
  return blocks.map(({ capability, pool, clients }) =>
    printable(`Leaving the pool ${pool} lifts its block of ${capability} from ${clientCount(clients)}.`),
  );
}
