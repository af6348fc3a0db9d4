import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { invalidRequest } from '@karma-rpa/runtime';
import pLimit from 'p-limit';
import type { FileToCheck, Verdict } from './check-file.ts';

/** scripts/build.js puts it beside every other file of the bundle. */
const WORKER = new URL('./batch-worker.js', import.meta.url);
const TIME_LIMIT_MS = 120_000;
/** A small young generation is most of what keeps the gateway's memory flat. */
const resourceLimits = { maxOldGenerationSizeMb: 128, maxYoungGenerationSizeMb: 8 };

const inTurn = pLimit(2);

const tooLarge = (what: string): Verdict => ({
  refusal: { message: `Reading the file takes too much ${what}. Split it.`, tooLarge: true },
});

/** Nobody hears the answer, but the log does, and this is no outage. */
export function stopIfHungUp(hungUp: AbortSignal): void {
  if (hungUp.aborted) throw invalidRequest('The caller hung up.');
}

/** Checks a file off the event loop, which holds machines' sockets. It stops when `hungUp` aborts. */
export function checkInWorker(task: FileToCheck, hungUp: AbortSignal): Promise<Verdict> {
  return inTurn(async () => {
    stopIfHungUp(hungUp);
    const worker = new Worker(WORKER, { workerData: task, resourceLimits });
    const overdue = AbortSignal.timeout(TIME_LIMIT_MS);
    try {
      const [verdict] = (await once(worker, 'message', { signal: AbortSignal.any([hungUp, overdue]) })) as [
        Verdict,
      ];
      return verdict;
    } catch (error) {
      if (overdue.aborted) return tooLarge('time');
      if ((error as { code?: string }).code === 'ERR_WORKER_OUT_OF_MEMORY') return tooLarge('memory');
      stopIfHungUp(hungUp);
      throw error;
    } finally {
      // Its last words must not end the process.
      await worker.on('error', () => undefined).terminate();
    }
  });
}
