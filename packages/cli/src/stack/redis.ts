import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@karma-rpa/runtime';
import { Redis } from 'ioredis';
import { findRedis } from './binaries.ts';
import { logFileIn } from './log-file.ts';
import { HOST } from './ports.ts';
import type { Program } from './supervised.ts';

export function redisUrl(port: number, password: string): string {
  return `redis://:${password}@${HOST}:${port}`;
}

async function accepts(url: string): Promise<boolean> {
  const redis = new Redis(url, { lazyConnect: true, retryStrategy: null, commandTimeout: 2000 });
  await redis.on('error', () => undefined).connect();
  redis.disconnect();
  return true;
}

export function prepareRedis(dir: string, port: number, password: string, env: Environment): Program {
  // Nothing in Redis needs to survive, so it saves nothing. The password is in a file to keep it out of `ps`.
  const settings = [`bind ${HOST}`, `port ${port}`, `requirepass ${password}`, 'save ""', 'appendonly no'];
  writeFileSync(join(dir, 'redis.conf'), `${settings.join('\n')}\n`, { mode: 0o600 });
  return {
    name: 'redis',
    command: findRedis()!,
    args: [join(dir, 'redis.conf')],
    options: { cwd: dir, env },
    logFile: logFileIn(dir, 'redis'),
    isReady: () => accepts(redisUrl(port, password)),
  };
}
