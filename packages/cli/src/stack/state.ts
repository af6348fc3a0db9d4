import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '@karma-rpa/protocol';
import { SetupError } from '@karma-rpa/runtime/fault';
import { z } from 'zod';

const stateSchema = z.object({
  clusterSecret: z.string(),
  tokenSecret: z.string(),
  encryptionSecret: z.string(),
  postgresPassword: z.string(),
  redisPassword: z.string(),
  workspaceId: z.string().optional(),
  apiKey: z.string().optional(),
  demoClientId: z.string().optional(),
});

/** What the local stack remembers between starts. */
export type State = z.output<typeof stateSchema>;

/** Readable by its owner alone, and never seen half written. */
export function writePrivateJson(file: string, value: object): void {
  // As bytes, since Node 20 ignores `flush` for a string.
  writeFileSync(`${file}.new`, Buffer.from(`${JSON.stringify(value, null, 2)}\n`), {
    mode: 0o600,
    flush: true,
  });
  renameSync(`${file}.new`, file);
}

const stateFile = (dir: string): string => join(dir, 'secrets.json');

export function saveState(dir: string, state: State): void {
  writePrivateJson(stateFile(dir), state);
}

export function loadState(dir: string): State {
  const file = stateFile(dir);
  if (!existsSync(file)) {
    if (existsSync(join(dir, 'postgres', 'data'))) {
      throw new SetupError(
        `${file} is missing, and the database beside it needs it. Restore it, or use another --dir.`,
      );
    }
    const secret = (): string => randomBytes(32).toString('hex');
    saveState(dir, {
      clusterSecret: secret(),
      tokenSecret: secret(),
      encryptionSecret: secret(),
      postgresPassword: secret(),
      redisPassword: secret(),
    });
  }
  return readState(dir);
}

export function readState(dir: string): State {
  const file = stateFile(dir);
  const state = existsSync(file) && stateSchema.safeParse(parseJson(readFileSync(file, 'utf8'))).data;
  if (!state) throw new SetupError(`${file} is missing or damaged. Restore it, or use another --dir.`);
  return state;
}
