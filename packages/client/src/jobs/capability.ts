import type { Cost } from '@karma-rpa/protocol';

export interface Progress {
  percent?: number;
  message?: string;
}

export interface JobContext {
  jobId: string;
  /**
   * Aborted when the job should stop: at its timeout, when it is cancelled, or when the machine is stopped.
   * Its reason says which. To confirm a cancel, throw that reason, an error caused by it, or an AbortError.
   */
  signal: AbortSignal;
  /** The input as the caller wrote it. */
  inputJson: string;
  /** What this job cost, reported with its result. */
  setCost(cost: Cost): void;
  /** Replaces the job's progress, as callers see it. `percent` is from 0 to 100. */
  setProgress(progress: Progress): void;
  /** Adds to the job's log. It never waits: when lines come faster than they can be sent, the oldest go. */
  log(text: string): void;
  /** Returns a file with the result. One that cannot be stored is noted in the log, and does not fail the job. */
  attach(name: string, content: Uint8Array | string): void;
}

export interface Capability<Input = unknown> {
  name: string;
  description?: string;
  /** JSON Schema, published to callers. */
  inputSchema?: object;
  /** Set by `defineCapability`: the schema before it was loosened. An approval of that one carries over. */
  formerInputSchema?: object;
  /** Any text that changes when the work does. An admin's approval covers one revision. */
  revision?: string;
  /** Aborts the signal. The job ends, and frees its slot, only when `run` returns or throws. */
  timeoutSeconds?: number;
  /** A command's reason why it could not start now. One job fails of it, and the next are rejected while it lasts. */
  findObstacle?(): string | undefined;
  /**
   * A number in the input that JavaScript would round is a bigint or a LongDecimal. Returns the job's output: any JSON
   * value, which may hold those and RawJson. Throwing fails the job.
   */
  run(input: Input, context: JobContext): unknown;
}

/** Fails a job with an output beside the message. */
export class JobFailure extends Error {
  constructor(
    message: string,
    readonly output?: unknown,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The work was ended midway, and not by its own choice. */
export class JobInterrupted extends JobFailure {}

/** Nothing at all was done. */
export class NotStarted extends Error {}

/** The signal's reason when a caller has cancelled the job. */
export class JobCancelled extends Error {
  constructor() {
    super('The job was cancelled');
  }
}
