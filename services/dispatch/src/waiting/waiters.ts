import { OPEN_STATUSES } from '@karma-rpa/protocol';
import type { IncomingCall } from '@karma-rpa/rpc';
import { Batcher, LARGE_BYTES } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import { Gauge } from 'prom-client';
import { readChanged, readChangedBriefly } from '../db/jobs.ts';
import type { Job } from '../job/job.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';
import type { Signals } from './signals.ts';

/** Node fires a longer one at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const waitingCallers = new Gauge({ name: 'karma_waiting_callers', help: 'Calls that wait for a job.' });

export interface Wait {
  until: (job: Job) => boolean;
  timeoutMs: number;
  call: IncomingCall;
  /** A drain does not wait for it: the caller gets the job as it stands, and asks again elsewhere. */
  resumable?: boolean;
}

interface Watch {
  job: Job;
  /** Whether its large outputs are being read. */
  isLoading?: boolean;
  waits: Map<Wait, () => void>;
}

/** Rises with every change of a job's status: a job that goes back to the queue gets another offer. */
function ageOf({ status, offerNumber }: Job): number {
  const step = (OPEN_STATUSES as readonly string[]).indexOf(status);
  return step < 0 ? Infinity : offerNumber * OPEN_STATUSES.length + step;
}

/** The calls that wait for a job. A wait never changes its job, and always ends with the latest state known. */
export class Waiters {
  private readonly watches = new Map<string, Watch>();
  private readonly reader = new Batcher<string, void>({
    run: (jobIds) => this.read(jobIds),
    maxItems: 1000,
    repeatable: true,
  });
  private readonly loader = new Batcher<{ known: Job; bytes: number }, void>({
    run: (changes) => this.load(changes.map(({ known }) => known)),
    maxItems: 1000,
    bytesOf: ({ bytes }) => bytes,
    repeatable: true,
  });
  private draining = false;

  constructor(
    private readonly sql: Sql,
    lifecycle: Lifecycle,
    signals: Signals,
  ) {
    lifecycle.subscribe((jobs) => {
      signals.send(jobs.map(({ id }) => id));
      for (const job of jobs) this.wake(job);
    });
    signals.listen((jobIds) => jobIds.forEach((jobId) => this.reread(jobId)));
  }

  /** For a job that cannot have changed since it was read. */
  wait(job: Job, wait: Wait): Promise<Job> {
    if (wait.until(job) || wait.call.cancelled || (wait.resumable && this.draining))
      return Promise.resolve(job);
    const watch = this.watches.get(job.id) ?? { job, waits: new Map<Wait, () => void>() };
    this.watches.set(job.id, watch);
    return new Promise((resolve) => {
      const finish = (): void => {
        if (!watch.waits.delete(wait)) return;
        if (watch.waits.size === 0) this.watches.delete(job.id);
        waitingCallers.dec();
        clearTimeout(timer);
        resolve(watch.job);
      };
      const timer = setTimeout(finish, Math.min(wait.timeoutMs, LONGEST_TIMER_MS));
      wait.call.once('cancelled', finish);
      watch.waits.set(wait, finish);
      waitingCallers.inc();
      this.wake(job);
    });
  }

  /** For a job whose signal may have passed between its reading and this call. */
  follow(job: Job, wait: Wait): Promise<Job> {
    const waiting = this.wait(job, wait);
    this.reread(job.id);
    return waiting;
  }

  async poll(): Promise<void> {
    await this.read([...this.watches.keys()]);
  }

  drain(): void {
    this.draining = true;
    for (const { waits } of this.watches.values())
      for (const [wait, finish] of waits) if (wait.resumable) finish();
  }

  private reread(jobId: string): void {
    if (this.watches.has(jobId)) this.reader.add(jobId).catch(() => undefined);
  }

  private async read(jobIds: string[]): Promise<void[]> {
    const known = [...new Set(jobIds)].flatMap((jobId) => this.watches.get(jobId)?.job ?? []);
    for (const job of known.length > 0 ? await readChangedBriefly(this.sql, known) : []) {
      const watch = this.watches.get(job.id);
      if (job.outputBytes < LARGE_BYTES) this.wake(job);
      else if (watch && !watch.isLoading) {
        watch.isLoading = true;
        const end = (): boolean => (watch.isLoading = false);
        this.loader.add({ known: watch.job, bytes: job.outputBytes }).then(end, end);
      }
    }
    return [];
  }

  /** Large outputs are read apart, so that no other caller waits behind them. */
  private async load(known: Job[]): Promise<void[]> {
    const awaited = known.filter(({ id }) => this.watches.has(id));
    if (awaited.length > 0) for (const job of await readChanged(this.sql, awaited)) this.wake(job);
    return [];
  }

  private wake(job: Job): void {
    const watch = this.watches.get(job.id);
    if (!watch) return;
    // Reads can overtake each other.
    if (ageOf(job) > ageOf(watch.job)) watch.job = job;
    for (const [wait, finish] of watch.waits) if (wait.until(watch.job)) finish();
  }
}
