import { runService } from '@karma-rpa/runtime';
import { migrate as migrateSchema } from '@karma-rpa/runtime/postgres';
import { startRegistry } from './app.ts';
import { readConfig, readDatabaseUrl } from './config.ts';
import { schema } from './db/schema.ts';

export async function main(): Promise<void> {
  const config = readConfig();
  await runService('registry', config, (log) => startRegistry(config, log));
}

export function migrate(): Promise<string[]> {
  return migrateSchema(readDatabaseUrl(), schema);
}
