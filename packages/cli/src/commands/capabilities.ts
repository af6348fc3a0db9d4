import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { remote } from '../remote/command.ts';
import { describeFleetCapability, summaryTable } from '../remote/fleet-view.ts';

const POOL = ['--pool <label>', 'only what concerns this pool and its members'] as const;

interface ListOptions {
  search?: string;
  pool?: string;
  awaiting?: true;
  unpublished?: true;
}

export function addCapabilityCommands(program: Command): void {
  const capabilities = program.command('capabilities').description('see what the whole fleet offers');

  remote(
    capabilities
      .command('list')
      .description('list capabilities by name, with how many clients may run each')
      .option('--search <words>', 'only those whose name has these words')
      .option(...POOL)
      .option('--awaiting', 'only those that await a decision')
      .option('--unpublished', 'only those with a decision where they are not published'),
    ['capabilities list', 'capabilities list --awaiting --pool invoicing'],
    async (api, { search, pool, awaiting, unpublished }: ListOptions) => {
      const data = await api.list('GET /capabilities', { query: { search, pool, awaiting, unpublished } });
      return { data, text: summaryTable(data) };
    },
  );
  remote(
    capabilities
      .command('show')
      .description("show a capability's definitions, who publishes each, and what is decided")
      .argument('<capability>', 'its exact name')
      .option(...POOL),
    ['capabilities show file_invoice'],
    async (api, { pool }: { pool?: string }, name: string) => {
      const data = await api.call('GET /capabilities/{name}', { params: { name }, query: { pool } });
      if (data.versionCount + data.pools.length + data.unpublishedApprovals === 0)
        throw new CommandError(
          'capability_not_found',
          `No client publishes "${name}", and nothing is decided for it.`,
        );
      return { data, text: describeFleetCapability(data) };
    },
  );
}
