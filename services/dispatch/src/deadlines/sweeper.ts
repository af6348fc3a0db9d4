import { Batcher, isInternal } from '@karma-rpa/runtime';
import { readNextDeadline, readOverdueJobs, type OverdueJob } from '../db/live-jobs.ts';
import { endOverdueJobs } from '../lifecycle/deadlines.ts';
import type { JobWriter } from '../lifecycle/lifecycle.ts';
import type { Backlogs } from './backlogs.ts';

const BATCH_SIZE = 1000;
const CATCH_UP_MS = 3000;
const IDLE_INTERVALS = 3;

/** Acts on every deadline. They are all in Postgres, so any replica can, whichever one set them. */
export class Sweeper {
  /** Whether any machine may have been at work on a job at the last look. If not, other chores can rest too. */
  hasLiveJobs = true;
  private lastSweptAt = -Infinity;
  private resumeAt = 0;
  private readonly ender = new Batcher<OverdueJob, void>({
    run: (jobs) => endOverdueJobs(this.writer, jobs).then(() => []),
    maxItems: BATCH_SIZE,
    repeatable: true,
  });

  constructor(
    private readonly writer: JobWriter,
    private readonly intervalMs: number,
    private readonly backlogs: Backlogs,
  ) {}

  async runOnce(): Promise<void> {
    if (!this.hasLiveJobs && performance.now() - this.lastSweptAt < IDLE_INTERVALS * this.intervalMs) return;
    // After a start or an outage, links and machines get time to come back with what they hold.
    if (performance.now() - this.lastSweptAt > (IDLE_INTERVALS + 1) * this.intervalMs + CATCH_UP_MS)
      this.resumeAt = Infinity;
    try {
      const next = await readNextDeadline(this.writer.sql);
      this.hasLiveJobs = next !== 'none';
      if (next === 'due' && performance.now() >= this.resumeAt) await this.sweep();
    } catch (error) {
      // One job that cannot be ended must not put off the others.
      if (isInternal(error)) this.lastSweptAt = performance.now();
      else this.resumeAt = Infinity;
      throw error;
    }
    this.lastSweptAt = performance.now();
    if (this.resumeAt === Infinity) this.resumeAt = this.lastSweptAt + CATCH_UP_MS;
  }

  private async sweep(): Promise<void> {
    let due: OverdueJob[] = [];
    do {
      due = await readOverdueJobs(this.writer.sql, BATCH_SIZE, due.at(-1));
      const late = due.length > 0 ? await this.backlogs.withoutExcused(due) : [];
      await Promise.all(late.map((job) => this.ender.add(job)));
    } while (due.length === BATCH_SIZE);
  }
}
