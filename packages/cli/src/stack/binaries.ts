import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { SetupError } from '@karma-rpa/runtime/fault';
import { endOfLog, logFileIn, openLog } from './log-file.ts';

const STORES = {
  postgres: { name: 'Postgres', programs: 'initdb and postgres', apt: 'postgresql', brew: 'postgresql@17' },
  redis: { name: 'Redis', programs: 'redis-server', apt: 'redis-server', brew: 'redis' },
};
type Store = keyof typeof STORES;

const list = (stores: Store[], field: keyof (typeof STORES)[Store], separator = ' '): string =>
  stores.map((store) => STORES[store][field]).join(separator);

/** Debian, Red Hat and Homebrew each keep Postgres off PATH, in a folder per version. */
const POSTGRES_HOMES: [string, RegExp][] = [
  ['/usr/lib/postgresql', /^\d+$/],
  ['/usr', /^pgsql-\d+$/],
  ['/opt/homebrew/opt', /^postgresql/],
  ['/usr/local/opt', /^postgresql/],
  ['/home/linuxbrew/.linuxbrew/opt', /^postgresql/],
];

const pathFolders = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

function onPath(program: string): string | undefined {
  return pathFolders()
    .map((folder) => join(folder, program))
    .find((file) => existsSync(file));
}

export function findRedis(): string | undefined {
  return onPath('redis-server') ?? onPath('valkey-server');
}

/** The folder of Postgres's programs: those on PATH, else the newest. Existing data needs its own `major`. */
export function findPostgres(major?: string): string | undefined {
  const installed = POSTGRES_HOMES.filter(([home]) => existsSync(home)).flatMap(([home, pattern]) =>
    readdirSync(home)
      .filter((name) => pattern.test(name))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(home, name, 'bin')),
  );
  const majorOf = (folder: string): string | undefined =>
    /\) (\d+)/.exec(spawnSync(join(folder, 'postgres'), ['--version'], { encoding: 'utf8' }).stdout)?.[1];
  return [...pathFolders(), ...installed]
    .filter((folder) => ['initdb', 'postgres'].every((program) => existsSync(join(folder, program))))
    .find((folder) => !major || majorOf(folder) === major);
}

function installCommand(stores: Store[]): { line: string; needsPassword: boolean } | undefined {
  if (onPath('apt-get')) {
    const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
    return {
      line: `${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y ${list(stores, 'apt')}`,
      needsPassword: sudo !== '' && spawnSync('sudo', ['-n', 'true']).status !== 0,
    };
  }
  return onPath('brew') ? { line: `brew install ${list(stores, 'brew')}`, needsPassword: false } : undefined;
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(question).catch(() => 'no');
  terminal.close();
  return /^(y|yes|)$/i.test(answer.trim());
}

/** Installs those of the stores that are missing, or says exactly how to. */
export async function installStores(stores: Store[], dir: string): Promise<void> {
  const stillMissing = (): Store[] =>
    stores.filter((store) => !(store === 'redis' ? findRedis() : findPostgres()));
  const missing = stillMissing();
  if (missing.length === 0) return;

  const names = list(missing, 'name', ' and ');
  const needs = `Karma RPA needs ${names}.`;
  const command = installCommand(missing);
  if (!command) {
    throw new SetupError(
      `${needs} There is no apt-get or Homebrew here, so put ${list(missing, 'programs', ', ')} on PATH. ` +
        'On Fedora or RHEL:\n\n  sudo dnf install -y postgresql-server redis\n',
    );
  }
  const advice = `${needs} Run this, then try again:\n\n  ${command.line}\n`;
  const allowed = process.stdin.isTTY
    ? await agrees(`${needs} This will run:\n\n  ${command.line}\n\nGo ahead? [Y/n] `)
    : !command.needsPassword;
  if (!allowed) throw new SetupError(advice);

  console.error(`Installing ${names}…`);
  const logFile = logFileIn(dir, 'install-stores');
  const log = openLog(logFile);
  // No input, so that a question which nobody sees fails instead of waiting. sudo asks on the terminal itself.
  spawnSync('/bin/sh', ['-c', command.line], { stdio: ['ignore', log, log] });
  if (stillMissing().length > 0) throw new SetupError(`${endOfLog(logFile)}\n\n${advice}`);
}
