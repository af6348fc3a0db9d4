import { spawnSync } from 'node:child_process';
import {
  chownSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { SetupError, type Environment } from '@karma-rpa/runtime';
import pg from 'pg';
import { findPostgres } from './binaries.ts';
import { logFileIn } from './log-file.ts';
import { HOST } from './ports.ts';
import type { Program } from './supervised.ts';

const USER = 'karma';

/** Postgres refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string, user: string): number =>
    Number(spawnSync('id', [flag, user], { encoding: 'utf8' }).stdout);
  const user = id('-u', 'postgres') ? 'postgres' : 'nobody';
  return { uid: id('-u', user), gid: id('-g', user) };
}

async function accepts(url: string): Promise<boolean> {
  const client = new pg.Client({ connectionString: url, ssl: false, connectionTimeoutMillis: 2000 });
  await client.on('error', () => undefined).connect();
  await client.end();
  return true;
}

export function postgresUrl(port: number, password: string): string {
  return `postgres://${USER}:${password}@${HOST}:${port}/postgres`;
}

/** Creates the data folder on first use, and describes the server that runs on it. */
export function preparePostgres(dir: string, port: number, password: string, env: Environment): Program {
  const home = join(dir, 'postgres');
  const versionFile = join(home, 'data', 'PG_VERSION');
  const major = existsSync(versionFile) ? readFileSync(versionFile, 'utf8').trim() : undefined;
  const bin = findPostgres(major);
  if (!bin) throw new SetupError(`The data in ${home} needs Postgres ${major}, which is not installed.`);

  const user = unprivilegedUser();
  const handOver = (path: string): void => user && chownSync(path, user.uid, user.gid);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  handOver(home);
  // That user may be barred from a folder above ours, such as /root. An open descriptor lets it in anyway.
  const inheritFd = user && process.platform === 'linux' ? openSync(home, 'r') : undefined;
  const seenHome = inheritFd === undefined ? home : '/proc/self/fd/3';
  const options = { ...user, cwd: '/', env: { ...env, LC_ALL: 'C' } };

  if (!major) {
    // Under another name until it is whole, so that an interrupted first start leaves nothing half made.
    rmSync(join(home, 'new'), { recursive: true, force: true });
    writeFileSync(join(home, 'password'), password, { mode: 0o600 });
    handOver(join(home, 'password'));
    const login = [`--username=${USER}`, `--pwfile=${seenHome}/password`, '--auth=scram-sha-256'];
    const initdb = spawnSync(join(bin, 'initdb'), ['-D', `${seenHome}/new`, '-E', 'UTF8', ...login], {
      ...options,
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe', inheritFd ?? 'ignore'],
    });
    rmSync(join(home, 'password'));
    if (initdb.status !== 0) throw new SetupError(`initdb failed: ${initdb.error?.message ?? initdb.stderr}`);
    renameSync(join(home, 'new'), join(home, 'data'));
  }

  const settings = [`--listen_addresses=${HOST}`, '--unix_socket_directories=', '--max_connections=400'];
  return {
    name: 'postgres',
    command: join(bin, 'postgres'),
    args: ['-D', `${seenHome}/data`, `--port=${port}`, ...settings],
    options,
    inheritFd,
    logFile: logFileIn(dir, 'postgres'),
    isReady: () => accepts(postgresUrl(port, password)),
  };
}
