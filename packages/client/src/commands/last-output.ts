import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { RawJson } from '@karma-rpa/protocol';
import type { Launched } from './launch.ts';
import type { Printed } from './output.ts';

/** How long a filter may take to end: one that has printed is running, and one that has not may still be loading. */
const RUNNING_FILTER_MS = 100;
const LOADING_FILTER_MS = 1000;

/**
 * Call it when the command has exited. What an application that it left open prints from then on is discarded.
 * A filter, as in `exec > >(tee log)`, also prints after the exit, and is told from that by ending at once.
 */
export async function readLastOutput({ child, stdout, stderr }: Launched, printed: Printed): Promise<void> {
  // Between these two, the event loop reads all that is in the pipes.
  await nextTurn();
  await nextTurn();
  const open = [stdout, stderr].filter((pipe) => !pipe.readableEnded);
  if (open.length > 0) {
    const { length, output } = printed;
    const isWhole = output instanceof RawJson && /^[[{]/.test(output.text);
    const signal = AbortSignal.timeout(length > 0 ? RUNNING_FILTER_MS : LOADING_FILTER_MS);
    await Promise.allSettled(open.map((pipe) => once(pipe, 'end', { signal })));
    await nextTurn();
    if (isWhole || !stdout.readableEnded) printed.length = length;
  }
  child.stdin?.destroy();
  // Closing them would end the application at its next line.
  for (const pipe of [stdout, stderr]) pipe.removeAllListeners('data').resume().unref();
}
