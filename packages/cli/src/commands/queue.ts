import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { remote, type Report } from '../remote/command.ts';
import { brief, table } from '../remote/terminal.ts';
import type { Api } from '../remote/workspace-api.ts';
import { addHeldJobCommands, wholeQueueTimeout } from './held-jobs.ts';

async function show(api: Api): Promise<Report> {
  const data = await api.call('GET /queue', {});
  const rows = data.items.map(({ pool, clientName, capability, queued, waitingFor }) => [
    pool,
    clientName && brief(clientName, 40),
    brief(capability),
    queued,
    waitingFor && brief(waitingFor.message, 100),
  ]);
  const lines = table(['POOL', 'CLIENT', 'CAPABILITY', 'QUEUED', 'WAITING FOR'], rows, 'No job is queued.');
  const held = data.held > 0 ? `\n${data.held} job(s) are held after a restore: see "queue held list".` : '';
  return {
    data,
    text: `${lines}\n\n${data.queued} in all. The queue holds ${data.maxQueued}, beside the rows of batches.${held}`,
  };
}

async function cancel(
  api: Api,
  { client, pool, capability }: Record<string, string | undefined>,
): Promise<Report> {
  if ((client === undefined) === (pool === undefined))
    throw new CommandError('invalid_request', 'Give either --client or --pool.');
  const body = { clientId: client === undefined ? undefined : await api.clientId(client), pool, capability };
  const data = await api.call('POST /queue/cancel', { body, signal: wholeQueueTimeout() });
  return { data, text: `Cancelled ${data.cancelled} queued job(s). Jobs that a machine already has go on.` };
}

export function addQueueCommands(program: Command): void {
  const queue = program.command('queue').description('see and cancel the jobs that wait for a machine');
  remote(
    queue.command('show').description('count queued jobs, by target and capability'),
    ['queue show'],
    show,
  );
  remote(
    queue
      .command('cancel')
      .description('cancel the queued jobs of a client or a pool')
      .option('--client <client>', 'those that were sent to this client, by id or name')
      .option('--pool <label>', 'those that were sent to this pool')
      .option('--capability <name>', 'only those of this capability'),
    [
      'queue cancel --pool purchasing --capability submit_purchase_order',
      'queue cancel --client "Front desk"',
    ],
    cancel,
  );
  addHeldJobCommands(queue);
}
