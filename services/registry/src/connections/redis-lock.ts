import { setTimeout as sleep } from 'node:timers/promises';
import { isInternal, unavailable, type Logger } from '@karma-rpa/runtime';
import type { Redis } from 'ioredis';
import { Counter } from 'prom-client';
import acquireLock from './lua/acquire-lock.lua';
import releaseLock from './lua/release-lock.lua';

const bypasses = new Counter({
  name: 'karma_lock_bypasses_total',
  help: 'Checks for a duplicate connection that ran without the Redis lock.',
});

const POLL_MS = 50;

/**
 * Makes a credential's contenders take turns, across registries, so that each probes the winner before it. Without
 * Redis they go ahead together: the fence in Postgres still lets only one win.
 */
export class RedisLock {
  /** Three probes, and time for the write that follows. */
  private readonly holdMs: number;

  constructor(
    private readonly redis: Redis,
    probeTimeoutMs: number,
  ) {
    this.holdMs = 4 * probeTimeoutMs;
  }

  async hold<T>(credentialId: string, connectionId: string, log: Logger, work: () => Promise<T>): Promise<T> {
    const key = `karma:registry:lock:${credentialId}`;
    const bypass = (err: unknown): void => {
      bypasses.inc();
      log[isInternal(err) ? 'error' : 'warn']({ err, connectionId }, 'going ahead without the Redis lock');
    };
    const giveUpAt = performance.now() + this.holdMs + 1000;
    while ((await this.redis.eval(acquireLock, 1, key, connectionId, this.holdMs).catch(bypass)) === 0) {
      if (performance.now() > giveUpAt) throw unavailable();
      await sleep(POLL_MS);
    }
    try {
      return await work();
    } finally {
      this.redis.eval(releaseLock, 1, key, connectionId).catch(() => undefined);
    }
  }
}
