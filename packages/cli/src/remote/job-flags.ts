// Every field of a job's request is a flag of `jobs run` and `jobs dispatch`, so a new one needs no entry here.
import { jobRequest } from '@karma-rpa/api/jobs';
import { listFields, type Field } from '@karma-rpa/api/list-fields';
import { DEFAULT_QUEUED_ATTEMPTS, LIMITS, RawJson, syntaxProblem } from '@karma-rpa/protocol';
import { InvalidArgumentError, Option } from 'commander';
import { duration, laterTime, wholeNumber } from '../options.ts';
import { wordsOf } from './terminal.ts';

/** The commands read these in ways of their own. */
const READ_APART = ['clientId', 'capability', 'input', 'fileIds', 'idempotencyKey', 'maxWaitSeconds', 'wait'];

/** In place of the API's name and description. */
const WORDING: Record<string, [flags: string, help: string, parse?: (text: string) => unknown]> = {
  pool: ['-p, --pool <label>', 'in place of a client: the least busy one with this label'],
  queueSeconds: [
    '-q, --queue <time>',
    'wait this long for a free machine, such as 30m',
    duration(LIMITS.queueSeconds),
  ],
  notBefore: [
    '--not-before <time>',
    'queue it until then: 2h from now, or a time such as "2027-03-31 18:00"',
    laterTime,
  ],
  callbackUrl: ['--callback-url <url>', 'send the outcome there'],
  priority: ['--priority <n>', 'with --queue: from -100 to 100, and higher goes first'],
  maxAttempts: [
    '--max-attempts <n>',
    `how often it may start, while it fails transiently (default: ${DEFAULT_QUEUED_ATTEMPTS} with --queue, otherwise 1)`,
  ],
};

function json(text: string): RawJson {
  if (syntaxProblem(text)) throw new InvalidArgumentError('It must be JSON.');
  return new RawJson(text);
}

function valueOf({
  type,
  minimum,
  maximum,
}: Field): [placeholder: string, parse?: (text: string) => unknown] {
  if (type === 'boolean') return [''];
  if (type === 'integer') return [' <n>', wholeNumber(minimum!, maximum!)];
  return type === 'string' ? [' <text>'] : [' <json>', json];
}

export function toOption(field: Field): Option {
  const [placeholder, parseByType] = valueOf(field);
  const flag = `--${wordsOf(field.name).join('-')}${placeholder}`;
  const [flags, help, parse = parseByType] = WORDING[field.name] ?? [flag, field.description];
  return parse ? new Option(flags, help).argParser(parse) : new Option(flags, help);
}

const FILE_FLAG = new Option('--file <path>', 'a file that the job brings; repeat it for more').argParser(
  (path, paths: string[] = []) => [...paths, path],
);

export const JOB_FLAGS = [
  ...listFields(jobRequest)
    .filter(({ name }) => !READ_APART.includes(name))
    .map((field) => ({ name: field.name, option: toOption(field) })),
  { name: 'filePaths', option: FILE_FLAG },
];

/** The fields that the flags have set, by the names that `runJob` takes. */
export function readJobFlags(options: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(JOB_FLAGS.map(({ name, option }) => [name, options[option.attributeName()]]));
}
