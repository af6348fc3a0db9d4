import type { Job } from '@karma-rpa/api';
import { job as jobSchema } from '@karma-rpa/api/jobs';
import { listFields, type Field } from '@karma-rpa/api/list-fields';
import { isOpen } from '@karma-rpa/protocol';
import { EXIT } from '../exit.ts';
import type { Report } from './command.ts';
import { brief, fields, printableJson, table, time, wordsOf, type Cell } from './terminal.ts';
import type { Api } from './workspace-api.ts';

type Rows = Record<string, Cell>;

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

/** The rows for a job's fields, where they differ from `toRow`'s or come in another order. */
function wordedRows(job: Job, cancelledBy?: string): Partial<Record<keyof Job, Rows>> {
  const { lateResult: late, waitingFor } = job;
  const ran = didItRun(job);
  return {
    jobId: { Job: job.jobId },
    clientId: { Client: job.clientId },
    pool: { Pool: job.pool },
    capability: { Capability: job.capability },
    status: { Status: ran ? `${job.status} (${ran})` : job.status },
    waitingFor: { 'Waiting for': waitingFor && `${waitingFor.message} (${waitingFor.reason})` },
    reason: { Reason: job.reason },
    error: { Error: job.error },
    output: { Output: job.output && printableJson(job.output) },
    lateResult: {
      'Late result': late && (late.success ? 'succeeded' : `failed: ${late.error}`),
      'Late output': late?.output && printableJson(late.output),
    },
    holdsSlot: { Slot: job.holdsSlot && !isOpen(job.status) ? 'still held' : null },
    createdAt: { Created: time(job.createdAt) },
    priority: { Priority: job.priority || null },
    queueDeadline: { 'Waits until': job.status === 'queued' ? time(job.queueDeadline) : null },
    cancelRequestedAt: { 'Cancel asked': time(job.cancelRequestedAt), 'Cancelled by': cancelledBy },
    endedAt: { Ended: time(job.endedAt) },
    // Only --json has these.
    ...{ success: {}, mayHaveRun: {}, cost: {}, needsLook: {}, offeredAt: {}, acceptedAt: {} },
  };
}

/** So a new field is shown with no entry above. */
export function toRow({ name, format }: Field, value: unknown): Rows {
  if (value === null || value === undefined) return {};
  const label = wordsOf(name)
    .join(' ')
    .replace(/^./, (first) => first.toUpperCase());
  if (typeof value === 'boolean') return { [label]: value ? 'yes' : 'no' };
  if (typeof value !== 'string') return { [label]: printableJson(value) };
  return { [label]: format === 'date-time' ? time(value) : value };
}

export function reportJob(job: Job, cancelledBy?: string): Report {
  const worded = wordedRows(job, cancelledBy);
  const others = listFields(jobSchema)
    .filter(({ name }) => !(name in worded))
    .map((field) => toRow(field, job[field.name as keyof Job]));
  const rows = Object.assign({}, ...Object.values(worded), ...others) as Rows;
  return { data: job, text: fields(rows), exitCode: exitCodeOf(job) };
}

/** The job as it stands. A cancelled one also has `cancelledBy`, from its details. */
export async function reportStatus(api: Api, id: string): Promise<Report> {
  const job = await api.call('GET /jobs/{id}', { params: { id } });
  if (job.status !== 'cancelled' && !job.cancelRequestedAt) return reportJob(job);

  const { cancelledBy } = await api.call('GET /jobs/{id}/details', { params: { id } });
  const who = cancelledBy?.name ? `${cancelledBy.name} (${cancelledBy.id})` : cancelledBy?.id;
  return { ...reportJob(job, who), data: { ...job, cancelledBy } };
}

export function reportJobs(data: Job[], whenEmpty: string): Report {
  const rows = data.map((job) => [
    ...[job.jobId, time(job.createdAt), job.clientId, job.pool && brief(job.pool, 30)],
    ...[brief(job.capability, 40), job.status],
    job.reason ? `${job.reason} (${didItRun(job)})` : job.waitingFor?.reason,
  ]);
  const head = ['JOB', 'CREATED', 'CLIENT', 'POOL', 'CAPABILITY', 'STATUS', 'REASON'];
  return { data, text: table(head, rows, whenEmpty) };
}
