import type { Environment } from '@karma-rpa/runtime';
import { SetupError } from '@karma-rpa/runtime/fault';
import type { Command } from 'commander';
import type { Operator } from '../operator.ts';
import { DEFAULT_DIR, readStackFile } from '../stack/stack-file.ts';
import { readState } from '../stack/state.ts';

const NEEDS = 'KARMA_REGISTRY_ADDRESS and KARMA_CLUSTER_SECRET, which every gateway has';

interface Cluster {
  env: Environment;
  /** The console's address, where it is known. */
  url?: string;
}

/** As for the workspace's commands: --dir, then the environment, then the usual local stack. */
function findCluster(command: Command, env: Environment): Cluster {
  const { dir, url } = command.opts<{ dir: string; url?: string }>();
  const isNamed = command.getOptionValueSource('dir') === 'cli';
  if (!isNamed && (env.KARMA_REGISTRY_ADDRESS || env.KARMA_CLUSTER_SECRET)) return { env, url };

  const stack = readStackFile(dir);
  if (!stack) throw new SetupError(`No stack runs from ${dir}. Name its folder with --dir, or set ${NEEDS}.`);
  return {
    env: {
      ...env,
      KARMA_REGISTRY_ADDRESS: `ipv4:${stack.registries.map(({ grpc }) => grpc).join(',')}`,
      KARMA_CLUSTER_SECRET: readState(dir).clusterSecret,
    },
    // KARMA_URL may name another server, which must not be sent this one's links.
    url: command.getOptionValueSource('url') === 'cli' ? url : stack.url,
  };
}

/** Completes a command that only the holder of the cluster secret can run. */
export function operatorCommand<Options, Arguments extends unknown[]>(
  command: Command,
  work: (operator: Operator, options: Options & Pick<Cluster, 'url'>, ...args: Arguments) => Promise<void>,
): void {
  command
    .option('--dir <dir>', 'use the local stack in this folder', DEFAULT_DIR)
    .addHelpText('after', `\nIt works beside a local stack. Elsewhere it needs ${NEEDS}.`)
    .action(async () => {
      const { env, url } = findCluster(command, process.env);
      const options = { ...(command.opts() as Options), url };
      const { asOperator } = await import('../operator.ts');
      const { readOperatorConfig } = await import('../config.ts');
      await asOperator(
        (operator) => work(operator, options, ...(command.processedArgs as Arguments)),
        readOperatorConfig(env),
      );
    });
}
