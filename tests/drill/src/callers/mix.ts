// What callers order.
import type { Dice } from '../dice.ts';
import { LONGEST_JOB_MS } from '../durations.ts';
import { CAPABILITY, RATED, SEATED, type Task } from '../machines/work.ts';
import type { MachineRecord } from '../records.ts';
import type { Request } from './lines.ts';

export function pickDurationMs(dice: Dice): number {
  if (dice.chance(0.02)) return dice.between(500, LONGEST_JOB_MS);
  return dice.chance(0.2) ? dice.between(5, 200) : 0;
}

function pickCapability(dice: Dice, { pool }: MachineRecord, rush: boolean): string {
  // A clone can truthfully disown the original's jobs, which frees their seats.
  if (!pool) return CAPABILITY;
  if (rush) return SEATED.capability;
  return dice.chance(0.005) ? RATED.capability : CAPABILITY;
}

/** An order for the machine or for its pool. In a `rush` it needs a seat. One that is `regretted` gets cancelled. */
export function pickOrder(
  dice: Dice,
  machine: MachineRecord,
  key: string,
  rush: boolean,
): { request: Request; regretted: boolean } {
  const { clientId, pool } = machine;
  const capability = pickCapability(dice, machine, rush);
  const isSeated = capability === SEATED.capability;
  // The seats are scarce, so that is where a cancel finds its job in the queue.
  const regretted = dice.chance(isSeated ? 0.3 : 0.02);
  const task: Task = {
    key,
    durationMs: regretted || isSeated ? dice.between(50, 600) : pickDurationMs(dice),
  };
  if (dice.chance(0.06)) task.twist = dice.pick(['fail', 'reject-once'] as const);
  const request = {
    ...(pool && dice.chance(isSeated ? 0.5 : 0.1) ? { pool } : { clientId }),
    ...(dice.chance(isSeated ? 0.7 : 0.1) && {
      queueSeconds: dice.pick([1, 2, 6]),
      priority: dice.between(-1, 2),
    }),
    capability,
    task,
    // A short Max Wait makes late results, and an early hang-up makes retries that race their first call.
    maxWaitSeconds: dice.pick([1, 3, 6]),
    timeoutMs: dice.chance(0.25) ? dice.between(1000, 4000) : 15_000,
  };
  return { request, regretted };
}
