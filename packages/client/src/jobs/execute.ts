import { cleanText, LIMITS, parseExactly } from '@karma-rpa/protocol';
import type { Trace } from '../processes/process-tree.ts';
import { messageOf } from '../errors.ts';
import { JobFailure, type Capability, type JobContext } from './capability.ts';
import { CommitPoint } from './commit-point.ts';
import { endingOf, isBareAbort, outcomeOf } from './outcome.ts';
import { packOutput, type Result } from './result.ts';

/** What the command runner needs beyond a handler's context. */
export interface RunnerContext extends JobContext {
  /** Notes how to find the job's processes after a crash. */
  trace?: (trace: Trace) => void;
  warn?: (message: string) => void;
  /** Makes the folder whose files are returned with the result. */
  openFilesFolder?: () => string | undefined;
  /** Gives the file that a command creates at its commit point. */
  openCommitFile(): string;
  /** For files that end with the job. What a crash leaves there is removed at the next start. */
  scratchDir?: string;
}

type Optional = 'attempt' | 'inputFiles';
type JobToRun = Omit<RunnerContext, Optional | 'signal' | 'setCost' | 'commit' | 'openCommitFile'> &
  Partial<Pick<RunnerContext, Optional>>;

const NO_FILES = Object.freeze([]);

/** Runs one job to its result. It never rejects. */
export async function execute(
  capability: Capability,
  { attempt = 1, inputFiles = NO_FILES, ...job }: JobToRun,
  controller: AbortController,
  point = new CommitPoint(capability.commitPoint === true),
): Promise<Result> {
  const { timeoutSeconds } = capability;
  const timeOut = (): void => controller.abort(new Error(`Timed out after ${timeoutSeconds} s`));
  const timer = timeoutSeconds === undefined ? undefined : setTimeout(timeOut, timeoutSeconds * 1000);
  const result: Result = { jobId: job.jobId, attempt, success: true };
  const context: RunnerContext = {
    attempt,
    inputFiles,
    ...job,
    // Node makes the signal on first use, and most handlers never ask.
    get signal() {
      return controller.signal;
    },
    setCost: ({ total, billed }) => void (result.cost = { total: Number(total), billed: Number(billed) }),
    commit: () => point.pass(controller.signal),
    openCommitFile: () => point.openFile(),
  };

  let output: unknown;
  try {
    output = await capability.run(parseExactly(job.inputJson, 'bigint'), context);
  } catch (error) {
    const { signal } = controller;
    result.success = false;
    result.error = cleanText(
      messageOf(isBareAbort(error, signal) ? signal.reason : error),
      LIMITS.errorLength,
    );
    const ending = endingOf(error, signal);
    Object.assign(result, outcomeOf(ending, point.settle(ending)));
    if (error instanceof JobFailure) output = error.output;
  }
  clearTimeout(timer);
  point.end();
  Object.assign(result, packOutput(output));
  // Such a job fails for its output, and the server would not count the kind.
  if (result.invalid || result.oversize) delete result.failure;
  return result;
}
