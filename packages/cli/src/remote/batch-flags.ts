// The flags of `batches run` that become the parameters of its upload.
import { basename } from 'node:path';
import type { Query } from '@karma-rpa/api';
import { DEFAULT_QUEUED_ATTEMPTS, LIMITS } from '@karma-rpa/protocol';
import {
  BATCH_LIMITS,
  DEFAULT_BATCH_PRIORITY,
  DEFAULT_BATCH_QUEUE_SECONDS,
} from '@karma-rpa/protocol/batches';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { CommandError } from '../exit.ts';
import { duration, laterTime, wholeNumber } from '../options.ts';
import type { Api } from './workspace-api.ts';

export type BatchQuery = Query<'POST /batches'>;

/** A heading is more likely than a field to have an equals sign. */
function mapping(text: string, earlier: [string, string][] = []): [string, string][] {
  const at = text.lastIndexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must be like "Order no=orderNumber", or "Notes=".');
  return [...earlier, [text.slice(0, at).trim(), text.slice(at + 1).trim()]];
}

/** By the API's names. */
const FLAGS: Record<keyof BatchQuery, Option> = {
  pool: new Option('-p, --pool <label>', 'run the rows on the clients with this label'),
  clientId: new Option('--client <client>', 'in place of a pool: one client, by id or name'),
  capability: new Option('-c, --capability <name>', 'what each row runs').makeOptionMandatory(),
  reference: new Option(
    '-r, --reference <column>',
    'the column that names each row, and tells which have run',
  ),
  period: new Option('--period <label>', 'such as 2027-03: rows that ran under another label run again'),
  name: new Option('--name <name>', "for lists (default: the file's name)"),
  mapping: new Option(
    '-m, --map <column=field>',
    'fill this field from that column, or with no field leave it out (repeatable)',
  ).argParser(mapping),
  sheet: new Option('--sheet <sheet>', "a workbook's sheet, by name or number"),
  headerRow: new Option('--header-row <n>', 'the row of the headings').argParser(wholeNumber(1, 1_000_000)),
  decimal: new Option('--decimal <mark>', 'where the values do not settle it').choices(['.', ',']),
  dateOrder: new Option('--date-order <order>', 'where the values do not settle it').choices([
    'dmy',
    'mdy',
    'ymd',
  ]),
  encoding: new Option('--encoding <name>', 'of a text file, such as windows-1250'),
  separator: new Option('--separator <char>', 'one character, or tab'),
  skipBadRows: new Option('--skip-bad-rows', 'run the good rows (by default one bad row stops them all)'),
  allowSharedReferences: new Option(
    '--allow-shared-references',
    'run each of the rows that share a reference',
  ),
  notBefore: new Option(
    '--not-before <time>',
    'start no row until then: 2h from now, or a time such as "2027-03-31 18:00"',
  ).argParser(laterTime),
  callbackUrl: new Option('--callback-url <url>', 'is told when the batch ends'),
  priority: new Option(
    '--priority <n>',
    `from -${LIMITS.priority} to ${LIMITS.priority} (default: ${DEFAULT_BATCH_PRIORITY}, so single jobs go first)`,
  ).argParser(wholeNumber(-LIMITS.priority, LIMITS.priority)),
  queueSeconds: new Option(
    '--queue <time>',
    `how long a row may wait for a machine (default: ${DEFAULT_BATCH_QUEUE_SECONDS / 86_400}d)`,
  ).argParser(duration(BATCH_LIMITS.queueSeconds)),
  maxAttempts: new Option(
    '--max-attempts <n>',
    `how often a row may start, while it fails transiently (default: ${DEFAULT_QUEUED_ATTEMPTS})`,
  ).argParser(wholeNumber(1, LIMITS.attempts)),
  maxWaitSeconds: new Option(
    '--max-wait <seconds>',
    'this long after its offer to a machine, a row times out',
  ).argParser(wholeNumber(1, LIMITS.maxWaitSeconds)),
};

export function addBatchFlags(command: Command): Command {
  for (const option of Object.values(FLAGS)) command.addOption(option);
  return command;
}

/** The flag that sets a parameter of the API. */
export function flagOf(parameter: string): Option | undefined {
  return Object.hasOwn(FLAGS, parameter) ? FLAGS[parameter as keyof BatchQuery] : undefined;
}

export async function readBatchFlags(
  api: Api,
  options: Record<string, unknown>,
  path: string,
): Promise<BatchQuery> {
  const { client, pool, map, name } = options as { [flag in 'client' | 'pool' | 'name']?: string } & {
    map?: [string, string][];
  };
  if ((client === undefined) === (pool === undefined))
    throw new CommandError('invalid_request', 'Give either --pool or --client.');
  const given = Object.entries(FLAGS).map(([parameter, flag]) => [parameter, options[flag.attributeName()]]);
  const fileName = path === '-' ? undefined : [...basename(path)].slice(0, BATCH_LIMITS.nameLength).join('');
  return {
    ...(Object.fromEntries(given) as BatchQuery),
    clientId: client === undefined ? undefined : await api.clientId(client),
    mapping: map && JSON.stringify(Object.fromEntries(map)),
    name: name ?? fileName,
  };
}
