import { asId, cleanText, isNestedTooDeeply, LIMITS, parseJson } from '@karma-rpa/protocol';
import type { Progress } from '@karma-rpa/rpc/dispatch';
import { z } from 'zod';
import { Malformed } from './acks.ts';

export interface ProgressEvent {
  jobId: string;
  progress?: Progress;
  lines: string[];
  /** How many lines of the job came before these. */
  offset?: number;
}

export const NO_SUCH_JOB = new Malformed('This client runs no such job.', 'job_not_found');

const MAX_EVENT_LENGTH = 1024 * 1024;
const EVENT = z.object({
  jobId: z.string(),
  percent: z.number().nullish(),
  message: z.string().nullish(),
  // Checked by hand: a schema would describe each of half a million wrong members.
  lines: z
    .custom<string[]>(
      (lines) => Array.isArray(lines) && lines.every((line) => typeof line === 'string'),
      'must be an array of strings',
    )
    .nullish(),
  offset: z.int().min(0).max(1e12).nullish(),
});

export function readProgress(text = 'null'): ProgressEvent | Malformed {
  if (text.length > MAX_EVENT_LENGTH)
    return new Malformed('A progress event has 1 MiB at most.', 'too_large');
  const parsed = EVENT.safeParse(isNestedTooDeeply(text, LIMITS.nesting) ? undefined : parseJson(text));
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    return new Malformed(`${path.join('.') || 'The event'}: ${message}.`);
  }
  const { percent, message, lines, offset } = parsed.data;
  const jobId = asId(parsed.data.jobId);
  if (!jobId) return NO_SUCH_JOB;
  const progress = {
    percent: typeof percent === 'number' ? Math.min(100, Math.max(0, percent)) : undefined,
    message: cleanText(message ?? '', LIMITS.logLineLength),
    reportedAt: undefined,
  };
  const hasProgress = progress.percent !== undefined || typeof message === 'string';
  return {
    jobId,
    progress: hasProgress ? progress : undefined,
    lines: lines ?? [],
    offset: offset ?? undefined,
  };
}
