import type { Permission } from '@karma-rpa/api';
import { Option, type Command } from 'commander';
import { names, repeatable } from '../options.ts';
import { remote, type Report } from '../remote/command.ts';
import { confirm, confirmEndOfQueued, YES, type Consent } from '../remote/confirm.ts';
import { brief, fields, printable, table, time } from '../remote/terminal.ts';
import { noteUnpublished } from '../remote/unpublished.ts';
import type { Api } from '../remote/workspace-api.ts';

interface CreateOptions {
  permission: Permission;
  client?: string[];
  capability?: string[];
}

const scope = (within: string[] | null): string => within?.join(', ') ?? 'all';

async function create(
  api: Api,
  { permission, client, capability }: CreateOptions,
  name: string,
): Promise<Report> {
  const clientIds = client && (await Promise.all(client.map((each) => api.clientId(each))));
  await noteUnpublished(api, capability);
  const body = { name, permission, clientIds, capabilities: capability };
  const key = await api.call('POST /keys', { body });
  const summary = fields({
    Key: key.id,
    Name: key.name,
    Permission: key.permission,
    Clients: scope(key.clientIds),
    Capabilities: scope(key.capabilities),
    'API key': key.apiKey,
  });
  return { data: key, text: `${summary}\n\nKeep the key: it is not shown again.` };
}

async function list(api: Api): Promise<Report> {
  const data = await api.list('GET /keys', {});
  const rows = data.map((key) => [
    ...[key.id, brief(key.name, 40), key.permission, key.hint, time(key.createdAt)],
    ...[key.clientIds?.length ?? 'all', brief(scope(key.capabilities), 40)],
  ]);
  const head = ['KEY', 'NAME', 'PERMISSION', 'ENDS IN', 'CREATED', 'CLIENTS', 'CAPABILITIES'];
  return { data, text: table(head, rows, 'No keys.') };
}

/** An outage of dispatch must not hold up the revocation, and the count of queued jobs says that there is one. */
async function confirmStopOfSchedules(api: Api, id: string, consent: Consent): Promise<void> {
  const listed = await api
    .call('GET /schedules', { signal: AbortSignal.timeout(2000) })
    .catch(() => undefined);
  const owned = listed?.items.filter(({ owner, paused }) => owner.id === id.toLowerCase() && !paused) ?? [];
  const names = owned.map(({ name }) => printable(brief(name, 40))).join(', ');
  if (names)
    await confirm(`Revoking the key stops its schedules until someone resumes them: ${names}.`, consent);
}

export function addKeyCommands(program: Command): void {
  const keys = program.command('keys').description('manage API keys');

  remote(
    keys
      .command('create')
      .description('create a key and print it, once')
      .argument('<name>', 'what it is for')
      .addOption(
        new Option('--permission <permission>', 'read looks, write also runs jobs, admin does everything')
          .choices(['read', 'write', 'admin'])
          .default('write'),
      )
      .option('--client <client>', 'narrow it to this client, by id or name; repeatable', repeatable)
      .option('--capability <names>', 'narrow it to these capabilities', names),
    [
      'keys create Dashboard --permission read',
      'keys create Purchasing --client "Front desk" --capability submit_purchase_order',
    ],
    create,
  );

  remote(keys.command('list').description('list keys, without their secrets'), ['keys list'], list);

  remote(
    keys
      .command('revoke')
      .description('end a key at once, and the jobs that it queued')
      .argument('<key-id>')
      .option(...YES),
    ['keys revoke "$KEY"'],
    async (api, consent: Consent, id: string) => {
      await confirmStopOfSchedules(api, id, consent);
      await confirmEndOfQueued(api, 'Revoking the key', { callerId: id }, consent);
      const data = await api.call('DELETE /keys/{id}', { params: { id } });
      return { data, text: fields({ Revoked: id }) };
    },
  );
}
