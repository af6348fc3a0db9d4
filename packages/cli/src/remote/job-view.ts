import { isOpen, jsonMembers, type JobStatus } from '@karma-rpa/protocol';
import type { Answer } from './api.ts';
import type { Report } from './command.ts';
import { EXIT } from '../exit.ts';
import { brief, fields, printableJson, table, time } from './terminal.ts';

interface Result {
  success: boolean;
  error: string | null;
  reason: string | null;
}

export interface WaitingFor {
  reason: string;
  message: string;
}

export interface Job extends Result {
  jobId: string;
  clientId: string | null;
  pool: string | null;
  priority: number;
  capability: string;
  status: JobStatus;
  mayHaveRun: boolean;
  holdsSlot: boolean;
  waitingFor: WaitingFor | null;
  lateResult: Result | null;
  createdAt: string;
  queueDeadline: string | null;
  cancelRequestedAt: string | null;
  endedAt: string | null;
}

function outputOf(resultJson: string | undefined): string | null {
  const output = jsonMembers(resultJson, ['output'])?.output ?? 'null';
  return output === 'null' ? null : printableJson(output);
}

/** Whether the machine did the work, for a job that ended without success. */
function didItRun({ success, status, mayHaveRun }: Job): string | null {
  if (success || isOpen(status)) return null;
  return mayHaveRun ? 'may have run' : 'did not run';
}

function exitCodeOf({ success, status, mayHaveRun }: Job): number {
  if (success) return EXIT.ok;
  if (isOpen(status)) return EXIT.notEnded;
  return mayHaveRun ? EXIT.mayHaveRun : EXIT.didNotRun;
}

export function reportJob({ data: job, json }: Answer<Job>, cancelledBy?: string): Report {
  const { lateResult: late } = job;
  const ran = didItRun(job);
  const text = fields({
    Job: job.jobId,
    Client: job.clientId,
    Pool: job.pool,
    Capability: job.capability,
    Status: ran ? `${job.status} (${ran})` : job.status,
    'Waiting for': job.waitingFor && `${job.waitingFor.message} (${job.waitingFor.reason})`,
    Reason: job.reason,
    Error: job.error,
    Output: outputOf(json),
    'Late result': late && (late.success ? 'succeeded' : `failed: ${late.error}`),
    'Late output': outputOf(jsonMembers(json, ['lateResult'])?.lateResult),
    Slot: job.holdsSlot && !isOpen(job.status) ? 'still held' : null,
    Created: time(job.createdAt),
    Priority: job.priority || null,
    'Waits until': job.status === 'queued' ? time(job.queueDeadline) : null,
    'Cancel asked': time(job.cancelRequestedAt),
    'Cancelled by': cancelledBy,
    Ended: time(job.endedAt),
  });
  return { json, text, exitCode: exitCodeOf(job) };
}

export function reportJobs({ data, json }: Answer<Job[]>, whenEmpty: string): Report {
  const rows = data.map((job) => [
    ...[job.jobId, time(job.createdAt), job.clientId, job.pool && brief(job.pool, 30)],
    ...[brief(job.capability, 40), job.status],
    job.reason ? `${job.reason} (${didItRun(job)})` : job.waitingFor?.reason,
  ]);
  const head = ['JOB', 'CREATED', 'CLIENT', 'POOL', 'CAPABILITY', 'STATUS', 'REASON'];
  return { json, text: table(head, rows, whenEmpty) };
}
