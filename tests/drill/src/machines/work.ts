import { setTimeout as sleep } from 'node:timers/promises';
import { now, type Resource, type Run } from '../records.ts';

export const CAPABILITY = 'place_order';
export const SEATED = { capability: 'file_tax', seats: 3 } satisfies Resource;
export const RATED = { capability: 'pull_credit_report', maxJobsPerHour: 15 } satisfies Resource;
/** Every machine has all three, and they do the same work. */
export const CAPABILITIES = [CAPABILITY, SEATED.capability, RATED.capability];
export const RECEIPT = /receipt-\d+/;

/** A job's input. */
export interface Task {
  key: string;
  durationMs: number;
  /** Only a spec-only machine can reject, and it takes the order when it is offered again. */
  twist?: 'fail' | 'reject-once';
}

/** Does an order and writes that down. A failure has placed the order too, so it counts as a run. */
export async function work(
  runs: Run[],
  job: Pick<Run, 'clientId' | 'jobId' | 'capability'>,
  { key, durationMs, twist }: Task,
  { gateways = () => [], signal }: { gateways?: () => string[]; signal?: AbortSignal },
): Promise<{ receipt: string }> {
  const receipt = `receipt-${runs.length}`;
  const run: Run = { ...job, key, receipt, startedAt: now(), gateways: gateways() };
  runs.push(run);
  if (durationMs > 0) await sleep(durationMs, undefined, { signal }).catch(() => (run.stopped = true));
  run.endedAt = now();
  run.gateways = [...new Set([...run.gateways, ...gateways()])];
  if (run.stopped) throw new Error(`Stopped, with ${receipt}`, { cause: signal!.reason });
  if (twist === 'fail') throw new Error(`Failed as planned, with ${receipt}`);
  return { receipt };
}
