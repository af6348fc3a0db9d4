// Real stores without the services, for the tests beside a service's code.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { postgresUrl, preparePostgres, prepareRedis, redisUrl, Supervised } from '@karma-rpa/cli/stack';
import { createFolder, removeFolder } from './folders.ts';
import { reservePorts } from './ports.ts';
import { runSql } from './sql.ts';
import { cleanEnvironment, ENTRY } from './stack.ts';

export interface TestStore {
  url: string;
  /** To stop, freeze or start it again. */
  server: Supervised;
  dispose(): Promise<void>;
}

const TEMPLATE = 'migrated';

let postgres: Promise<TestStore> | undefined;
let template: Promise<void> | undefined;
const redises: TestStore[] = [];

async function startStore(prepare: typeof prepareRedis, urlOf: typeof redisUrl): Promise<TestStore> {
  const [ports, dir, password] = [await reservePorts(), createFolder(), randomUUID()];
  mkdirSync(join(dir, 'logs'));
  const server = new Supervised(prepare(dir, ports.port, password, { PATH: process.env.PATH }));
  const dispose = async (): Promise<void> => {
    await server.stop();
    ports.close();
    removeFolder(dir);
  };
  await server.start().catch(async (error: unknown) => {
    await dispose();
    throw error;
  });
  return { url: urlOf(ports.port, password), server, dispose };
}

async function createDatabase(name: string, from: string): Promise<string> {
  const { url } = await (postgres ??= startStore(preparePostgres, postgresUrl));
  await runSql(url, `CREATE DATABASE "${name}" TEMPLATE ${from}`);
  return new URL(name, url).href;
}

async function createTemplate(): Promise<void> {
  const env = { ...cleanEnvironment(), KARMA_DATABASE_URL: await createDatabase(TEMPLATE, 'template0') };
  await promisify(execFile)(process.execPath, [ENTRY, 'migrate'], { env });
}

/** The URL of a new database that has every service's schema, or with `migrated: false` nothing at all. */
export async function freshDatabase({ migrated = true } = {}): Promise<string> {
  if (migrated) await (template ??= createTemplate());
  return createDatabase(randomUUID(), migrated ? TEMPLATE : 'template0');
}

/** A Redis server of the test file's own: channels are not kept apart by database number. */
export async function freshRedis(): Promise<TestStore> {
  const redis = await startStore(prepareRedis, redisUrl);
  redises.push(redis);
  return redis;
}

export async function disposeOfFileStores(): Promise<void> {
  await Promise.all(redises.splice(0).map((redis) => redis.dispose()));
}

export async function disposeOfPostgres(): Promise<void> {
  const started = await postgres?.catch(() => undefined);
  postgres = template = undefined;
  await started?.dispose();
}
