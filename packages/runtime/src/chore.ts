import { isInternal } from './fault.ts';
import type { Logger } from './logger.ts';

export interface Chore {
  stop(): void;
}

/** Runs now, and again `intervalMs` after each run ends. An outage is logged when it starts and ends. */
export function startChore(name: string, intervalMs: number, log: Logger, runOnce: () => unknown): Chore {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let failing = false;

  async function run(): Promise<void> {
    try {
      await runOnce();
      if (failing) log.info({ chore: name }, 'chore works again');
      failing = false;
    } catch (err) {
      if (!failing && !stopped)
        log[isInternal(err) ? 'error' : 'warn']({ chore: name, err }, 'chore failed and will be retried');
      failing = true;
    }
    if (!stopped) timer = setTimeout(() => void run(), intervalMs);
  }

  void run();
  return {
    stop(): void {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
