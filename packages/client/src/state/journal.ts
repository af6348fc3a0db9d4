import { createHash } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { join } from 'node:path';
import { jsonMember, parseJson, parseJsonString } from '@karma-rpa/protocol';
import type { Trace } from '../processes/process-tree.ts';
import { replaceFile, syncFolder, writeAndSync } from './folder.ts';

/** A job that an earlier process did not see acknowledged. Without a result, it was cut short. */
export interface OpenJob {
  jobId: string;
  result?: string;
  trace?: Trace;
}

/**
 * Remembers every open job, and between one and two generations of ids, in memory. DiskJournal's writes are
 * synchronous, so that nothing can come between a record and the message that relies on it.
 */
export class Journal {
  protected recent = new Set<string>();
  protected older = new Set<string>();
  protected readonly open = new Set<string>();

  constructor(protected readonly generationSize = 1000) {}

  has(jobId: string): boolean {
    return this.open.has(jobId) || this.recent.has(jobId) || this.older.has(jobId);
  }

  /** If it throws, the job is not remembered, and so can be accepted when it is offered again. */
  accept(jobId: string): void {
    if (this.recent.size >= this.generationSize) this.rotate();
    this.record(jobId);
    this.open.add(jobId);
    this.recent.add(jobId);
  }

  /** Throws if a job could not be recorded now. */
  check(): void {}

  trace(_jobId: string, _trace: Trace): void {}

  finish(_jobId: string, _result: string): void {}

  /** Drops all but the id. */
  close(jobId: string): void {
    this.open.delete(jobId);
  }

  openJobs(_warn: (message: string) => void): OpenJob[] {
    return [];
  }

  protected record(_jobId: string): void {}

  protected rotate(): void {
    [this.older, this.recent] = [this.recent, new Set()];
  }
}

/** An id comes from the server, and is not trusted as a file name. */
export function fileNameOf(jobId: string): string {
  return createHash('sha256').update(jobId).digest('hex').slice(0, 32);
}

/** Its records, a usual input and a usual result. */
const ROOM_FOR_A_JOB_BYTES = 32 * 1024;

/** Each line is written with its line break first, so that one torn by a crash does not spoil the next. */
const line = (value: unknown): string => `\n${JSON.stringify(value)}`;

function readLines<Line>(file: string): Line[] {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.map(parseJson).filter((value) => value !== undefined) as Line[];
}

/**
 * `accepted.log` and `accepted.old` hold ids. An open job also has `<key>.running`, with its id and the traces
 * of its command, and then `<key>.result`, with the message to send.
 */
export class DiskJournal extends Journal {
  private readonly folder: string;
  private readonly log: string;
  private readonly oldLog: string;

  constructor(stateDir: string, generationSize = 100_000) {
    super(generationSize);
    this.folder = join(stateDir, 'journal');
    this.log = join(this.folder, 'accepted.log');
    this.oldLog = join(this.folder, 'accepted.old');
    this.recent = new Set(readLines<string>(this.log));
    this.older = new Set(readLines<string>(this.oldLog));
  }

  override check(): void {
    const probe = join(this.folder, 'probe');
    try {
      writeAndSync(probe, 'w', ' '.repeat(ROOM_FOR_A_JOB_BYTES));
    } finally {
      rmSync(probe, { force: true });
    }
    if (existsSync(this.log)) appendFileSync(this.log, '');
  }

  override trace(jobId: string, trace: Trace): void {
    this.append(jobId, { jobId, trace });
  }

  override finish(jobId: string, result: string): void {
    replaceFile(this.fileOf(jobId, 'result'), result);
  }

  override close(jobId: string): void {
    // In this order, a crash in between leaves a result to repeat, and not a job that looks cut short.
    for (const kind of ['running', 'result.tmp', 'result']) rmSync(this.fileOf(jobId, kind), { force: true });
    super.close(jobId);
  }

  override openJobs(warn: (message: string) => void): OpenJob[] {
    const found = new Map<string, OpenJob>();
    for (const name of readdirSync(this.folder).filter((each) => /\.(running|result(\.tmp)?)$/.test(each))) {
      const file = join(this.folder, name);
      const job = name.endsWith('.running') ? readLines<OpenJob>(file).at(-1) : readResult(file);
      if (job?.jobId) {
        found.set(job.jobId, { ...found.get(job.jobId), ...job });
        this.open.add(job.jobId);
      } else if (name.endsWith('.result')) {
        renameSync(file, `${file}.damaged`);
        warn(`A result in the journal is damaged and cannot be sent. It is kept as ${file}.damaged.`);
      } else rmSync(file);
    }
    return [...found.values()];
  }

  protected override record(jobId: string): void {
    const logBytes = statSync(this.log, { throwIfNoEntry: false })?.size ?? 0;
    try {
      // Not synced: it serves to find surviving processes, and none survives a power cut.
      this.append(jobId, { jobId });
      writeAndSync(this.log, 'a', line(jobId));
      if (this.recent.size === 0) syncFolder(this.folder);
    } catch (error) {
      // The job is rejected and will come again. A record of it would then keep it from ever running.
      rmSync(this.fileOf(jobId, 'running'), { force: true });
      if ((statSync(this.log, { throwIfNoEntry: false })?.size ?? 0) > logBytes)
        truncateSync(this.log, logBytes);
      throw error;
    }
  }

  protected override rotate(): void {
    if (existsSync(this.log)) renameSync(this.log, this.oldLog);
    super.rotate();
  }

  private append(jobId: string, record: OpenJob): void {
    appendFileSync(this.fileOf(jobId, 'running'), line(record), { mode: 0o600 });
  }

  private fileOf(jobId: string, kind: string): string {
    return join(this.folder, `${fileNameOf(jobId)}.${kind}`);
  }
}

/** A whole result counts even under its temporary name: the crash came just before the rename. */
function readResult(file: string): OpenJob | undefined {
  const result = readFileSync(file, 'utf8');
  const jobId = parseJson(result) ? parseJsonString(jsonMember(result, 'jobId')) : undefined;
  return jobId ? { jobId, result } : undefined;
}
