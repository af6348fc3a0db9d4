import { cleanText, LIMITS, parseExactly } from '@karma-rpa/protocol';
import type { Trace } from '../processes/process-tree.ts';
import { messageOf } from '../errors.ts';
import {
  JobCancelled,
  JobFailure,
  JobInterrupted,
  NotStarted,
  type Capability,
  type JobContext,
} from './capability.ts';
import { packOutput, type Result } from './result.ts';

/** What the command runner needs beyond a handler's context. */
export interface RunnerContext extends JobContext {
  /** Notes how to find the job's processes after a crash. */
  trace?: (trace: Trace) => void;
  warn?: (message: string) => void;
  /** Makes the folder whose files are returned with the result. */
  openFilesFolder?: () => string | undefined;
  /** For files that end with the job. What a crash leaves there is removed at the next start. */
  scratchDir?: string;
}

function describeFailure(error: unknown, signal: AbortSignal): Partial<Result> {
  const { name, cause } = Object(error) as Error;
  const reason: unknown = signal.reason;
  // Node's own functions throw a bare AbortError, where the signal's reason says why.
  const isBare = signal.aborted && name === 'AbortError';
  const text = cleanText(messageOf(isBare ? reason : error), LIMITS.errorLength);
  const isFromSignal = signal.aborted && (isBare || error === reason || cause === reason);
  // Any other error is the work's own, and would have come without the cancel.
  if (isFromSignal && reason instanceof JobCancelled) return { error: text, cancelled: true };
  if (error instanceof NotStarted) return { error: text, started: false };
  // A library may answer a timeout with an error of its own. Only a JobFailure is surely the author's verdict.
  const mayBeFromSignal =
    signal.aborted && !(reason instanceof JobCancelled) && !(error instanceof JobFailure);
  if (error instanceof JobInterrupted || isFromSignal || mayBeFromSignal)
    return { error: text, interrupted: true };
  return { error: text };
}

/** Runs one job to its result. It never rejects. */
export async function execute(
  capability: Capability,
  job: Omit<RunnerContext, 'signal' | 'setCost'>,
  controller: AbortController,
): Promise<Result> {
  const { timeoutSeconds } = capability;
  const timeOut = (): void => controller.abort(new Error(`Timed out after ${timeoutSeconds} s`));
  const timer = timeoutSeconds === undefined ? undefined : setTimeout(timeOut, timeoutSeconds * 1000);
  const result: Result = { jobId: job.jobId, success: true };
  const context: RunnerContext = {
    ...job,
    // Node makes the signal on first use, and most handlers never ask.
    get signal() {
      return controller.signal;
    },
    setCost: ({ total, billed }) => void (result.cost = { total: Number(total), billed: Number(billed) }),
  };

  let output: unknown;
  try {
    output = await capability.run(parseExactly(job.inputJson, 'bigint'), context);
  } catch (error) {
    Object.assign(result, { success: false }, describeFailure(error, controller.signal));
    if (error instanceof JobFailure) output = error.output;
  }
  clearTimeout(timer);
  return Object.assign(result, packOutput(output));
}
