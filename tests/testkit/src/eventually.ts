import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing. The time limit bounds a hang; it is no measure of speed. */
export async function eventually<T>(check: () => T | Promise<T>, timeoutMs = 45_000): Promise<T> {
  const giveUpAt = performance.now() + timeoutMs;
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 1.5, 200)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
    }
    await sleep(pauseMs);
  }
}
