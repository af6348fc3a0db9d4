import { earlyAndLate, figure, median } from './statistics.ts';

export interface Verdict {
  id: string;
  measure: string;
  result: string;
  mustReach: string;
  pushToward?: string;
  met: boolean;
}

interface Target {
  measure: string;
  bound: 'at least' | 'at most';
  mustReach: number;
  pushToward: string;
}

const target = (measure: string, bound: Target['bound'], mustReach: number, pushToward: string): Target => ({
  measure,
  bound,
  mustReach,
  pushToward,
});

/** Each is a ratio of medians from one run, so it holds on any hardware. */
const TARGETS = {
  unary: target('RunJob, jobs/s at 64 in flight, against durable BullMQ', 'at least', 1.2, '2×'),
  sdk: target(
    'SDK, jobs/s at 256 in flight, against durable BullMQ',
    'at least',
    1,
    'ahead of batched Graphile Worker',
  ),
  latency: target('p50 of one job at a time, against durable BullMQ', 'at most', 2.5, '1×'),
  'idle-memory': target('Gateway memory per idle machine, against bare Socket.IO', 'at most', 1.5, '1.2×'),
  'idle-cpu': target('CPU for an idle fleet, against bare Socket.IO', 'at most', 2, '1.3×'),
  reconnect: target('Time for a fleet to reconnect, against bare Socket.IO', 'at most', 6, '3×'),
  history: target('Jobs/s with ten times the stored jobs', 'at least', 0.75, '1×'),
  queue: target('Jobs/s with ten times the queued jobs', 'at least', 0.75, '1×'),
  'client-list': target('Time of the client list at ten times the rows', 'at most', 1.5, '1×'),
  'job-list': target('Time of the job list at ten times the rows', 'at most', 1.5, '1×'),
  gateways: target('CPU per job with many gateways, against one', 'at most', 1.5, '1.1×'),
};

export type TargetId = keyof typeof TARGETS;

/** A fault, such as a revoked machine, misses the target whatever the ratio. */
export function judgeRatio(id: TargetId, ours: number[], reference: number[], fault?: string): Verdict {
  const { measure, bound, mustReach, pushToward } = TARGETS[id];
  const [above, below] = [median(ours), median(reference)];
  const ratio = above > 0 && below > 0 ? above / below : NaN;
  return {
    id,
    measure,
    result: Number.isNaN(ratio) ? 'not measured' : `${figure(ratio)}×${fault ? `, ${fault}` : ''}`,
    mustReach: `${bound} ${mustReach}×`,
    pushToward,
    met: !fault && (bound === 'at least' ? ratio >= mustReach : ratio <= mustReach),
  };
}

export interface FloodOutcome {
  succeeded: number;
  refused: number;
  /** Calls with neither a right result nor a refusal. */
  failed: number;
  refusalP99Ms: number;
  /** Stored jobs that did not succeed. */
  unfinished: number;
}

const QUICK_REFUSAL_MS = 1000;

export function judgeOverload(id: string, measure: string, outcome: FloodOutcome): Verdict {
  const { succeeded, refused, failed, refusalP99Ms, unfinished } = outcome;
  const refusals =
    refused > 0 ? `${figure(refused)} refused (p99 ${figure(refusalP99Ms)} ms)` : 'none refused';
  return {
    id,
    measure,
    result: `${figure(succeeded)} succeeded, ${refusals}, ${figure(failed)} calls and ${figure(unfinished)} jobs failed`,
    mustReach: `refusals within ${QUICK_REFUSAL_MS} ms, no failure`,
    met: succeeded > 0 && refused > 0 && refusalP99Ms <= QUICK_REFUSAL_MS && failed + unfinished === 0,
  };
}

/** What counts as flat: the larger of the two. Resident memory also moves with the allocator's whims. */
const FLAT = { live: { share: 0.05, mib: 2 }, resident: { share: 0.1, mib: 16 } };

export interface MemoryTrace {
  process: string;
  kind: keyof typeof FLAT;
  mib: number[];
}

export function judgeSoak(traces: MemoryTrace[]): Verdict {
  const grown = traces.flatMap(({ process, kind, mib }) => {
    const { early, late } = earlyAndLate(mib);
    const isFlat = late - early <= Math.max(FLAT[kind].mib, early * FLAT[kind].share);
    return isFlat ? [] : [`${process} ${kind} +${figure(late - early)} MiB`];
  });
  const rules = Object.entries(FLAT).map(
    ([kind, { share, mib }]) => `${kind} +${share * 100}% or ${mib} MiB`,
  );
  return {
    id: 'soak',
    measure: 'Memory over the soak, last quarter against second',
    result: grown.join(', ') || 'flat',
    mustReach: `at most: ${rules.join(', ')}`,
    met: grown.length === 0,
  };
}

export function lastLine(verdicts: Verdict[], caveat: string | undefined): string {
  const missed = verdicts.filter(({ met }) => !met).map(({ id, result }) => `${id} (${result})`);
  const line =
    missed.length > 0 ? `Missed: ${missed.join('; ')}.` : `Every target is met (${verdicts.length} judged).`;
  return caveat ? `${caveat} ${line}` : line;
}
