import type { Query } from '@karma-rpa/api';
import { Option, type Command } from 'commander';

type Filter = Query<'GET /client-ids'>;

export interface FilterOptions extends Omit<Filter, 'online' | 'pool' | 'definitionHash'> {
  online?: true;
  offline?: true;
}

export function withClientFilter(command: Command): Command {
  return command
    .option('--search <words>', 'only those whose name has these words')
    .addOption(
      new Option('--status <status>', 'only those with this status').choices([
        'pending',
        'active',
        'revoked',
      ]),
    )
    .addOption(new Option('--online', 'only those that are connected').conflicts('offline'))
    .option('--offline', 'only those that are not')
    .option('--label <label>', 'only the members of this pool')
    .option('--paused', 'only those that are paused, by themselves or with a pool')
    .option('--capability <name>', 'only those that publish it')
    .addOption(
      new Option('--decision <state>', 'only those where that capability, or any, is so').choices([
        'approved',
        'blocked',
        'awaiting',
      ]),
    );
}

export function readClientFilter(options: FilterOptions): Filter {
  const { search, status, online, offline, label, paused, capability, decision } = options;
  return { search, status, label, paused, capability, decision, online: offline ? false : online };
}
