const MiB = 1024 * 1024;

/** Beside these, a file has the limits of its reader, in packages/sheets. */
export const BATCH_LIMITS = {
  /** The cells and inputs of all rows, as text. A small workbook can repeat one long text in every row. */
  textBytes: 400 * MiB,
  nameLength: 200,
  periodLength: 100,
  /** How many rows of one file may have one reference, where that is allowed. */
  rowsPerReference: 100,
  /** How many rows a workspace's batches may have open at a time. */
  openRows: 1_000_000,
  queueSeconds: 366 * 24 * 3600,
  /** How many rows a preview shows as they were read. */
  sampleRows: 10,
  /** How long each of a preview's other lists is at most. */
  listedRows: 100,
} as const;

/** Single jobs go first. */
export const DEFAULT_BATCH_PRIORITY = -10;
export const DEFAULT_BATCH_QUEUE_SECONDS = 90 * 24 * 3600;

export const OPEN_BATCH_STATUSES = ['running', 'paused', 'cancelling'] as const;
export const BATCH_STATUSES = [...OPEN_BATCH_STATUSES, 'finished', 'cancelled'] as const;
export type BatchStatus = (typeof BATCH_STATUSES)[number];

/** What has become of a row. Each row has one of these. */
export const ROW_OUTCOMES = [
  'queued',
  'running',
  'succeeded',
  'failed',
  'needs_look',
  'cancelled',
  'skipped',
  'invalid',
] as const;
export type RowOutcome = (typeof ROW_OUTCOMES)[number];

/** Whether a row has ended without its work being known to be done. */
export function isUndone(outcome: string | undefined): boolean {
  return outcome === 'failed' || outcome === 'needs_look' || outcome === 'cancelled' || outcome === 'invalid';
}

/** Skipped and bad rows take no time, so they are no part of a batch's progress. */
export function progressOf(counts: Record<'total' | 'skipped' | 'invalid' | 'queued' | 'running', number>): {
  ended: number;
  total: number;
} {
  const total = counts.total - counts.skipped - counts.invalid;
  return { ended: total - counts.queued - counts.running, total };
}
