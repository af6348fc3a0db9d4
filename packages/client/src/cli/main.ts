#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ClientError, codeOf, messageOf } from '../errors.ts';
import { defaultStateDir } from '../state/folder.ts';
import { printable } from '../text.ts';
import type { Options } from './options.ts';

const DEFAULT_CONFIGS = ['karma-rpa.yaml', 'karma-rpa.yml', 'karma-rpa.json'];

const program = new Command('karma-rpa-client')
  .description('Connects this machine to Karma RPA, and runs its commands as jobs.')
  .version(manifest.version)
  .addOption(
    new Option('-c, --config <file>', 'the config (default: karma-rpa.yaml, .yml or .json)').env(
      'KARMA_CLIENT_CONFIG',
    ),
  )
  .addOption(
    new Option('--state-dir <folder>', 'where the credential and the journal are kept')
      .env('KARMA_CLIENT_STATE_DIR')
      .default(defaultStateDir()),
  )
  .option('--ca <file>', "your company's certificate authority; enroll keeps a copy")
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('(add --help for usage)');

function options(own: object = {}): Options {
  const { config, stateDir, ca } = program.opts<Partial<Options>>();
  const file = config ?? DEFAULT_CONFIGS.find((name) => existsSync(name)) ?? DEFAULT_CONFIGS[0]!;
  return { ...own, config: resolve(file), stateDir: resolve(stateDir!), ca: ca && resolve(ca) };
}

program
  .command('enroll')
  .description('trade a registration token or an enrolment key for a credential, and store it')
  .usage(
    '[options] <url> <client id> <registration token>\n       karma-rpa-client enroll [options] <url> < key.txt',
  )
  .argument(
    '[words...]',
    "the printed line; or the URL alone, with an enrolment key or the registration's JSON answer on stdin",
  )
  .option('--allow-http', 'permit plain HTTP to another machine, which shows the credential to the network')
  .option('--image', 'only store the enrolment key: each copy of this machine enrols at its first start')
  .addOption(
    new Option('--name <name>', "with an enrolment key, the client's name (default: the hostname)").conflicts(
      'image',
    ),
  )
  .option('--replace', 'give up the other client that this user is enrolled as')
  .action(async (words: string[], own: object) =>
    (await import('./enrol.ts')).enrolCommand(words, options(own)),
  );
program
  .command('init')
  .description('write a commented config')
  .action(async () => (await import('./init.ts')).initCommand(options()));
program
  .command('run')
  .description('serve the config until Ctrl-C')
  .action(async () => (await import('./run.ts')).runCommand(options()));
program
  .command('try')
  .description('run one capability here, with no server')
  .argument('<capability>')
  .argument('[input...]', 'JSON, name=value pairs, @file.json, or - for stdin')
  .action(async (name: string, words: string[]) =>
    (await import('./try.ts')).tryCommand(name, words, options()),
  );
program
  .command('doctor')
  .description('check the config, URL, proxy, TLS and credential; safe beside a running client')
  .action(async () => (await import('./doctor.ts')).doctorCommand(options()));
program
  .command('install-service')
  .description('start the client by itself: systemd, launchd, or a Windows task at logon')
  .option('--print', 'show the definition, and install nothing')
  .action(async (own: object) => (await import('./install-service.ts')).installServiceCommand(options(own)));

// A reader that has seen enough, a closed terminal or a full log file must end neither a command nor a job.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  // The system's own errors name their file and cause. Anything else is a fault of ours, and keeps its stack.
  if (!(error instanceof ClientError) && !/^E[A-Z]+$/.test(codeOf(error) ?? '')) throw error;
  console.error(printable(messageOf(error)));
  process.exitCode = 1;
}
// A socket to a dead server may linger for half a minute. What was printed is flushed first.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
