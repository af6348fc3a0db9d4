import type { JobBacklog } from '@karma-rpa/rpc/gateway';
import type { Config } from '../config.ts';
import type { OverdueJob } from '../db/live-jobs.ts';
import type { Links } from '../links/links.ts';

type Patience = Pick<Config, 'ackTimeoutMs' | 'moveTimeoutMs'>;

/** Whether, by one gateway's word, the delay is ours and not the machine's. */
export function isOurDelay(job: OverdueJob, backlog: JobBacklog, timeouts: Patience): boolean {
  // A list shows that a job is running, which is no answer to a caller whose wait is over.
  if (backlog.hasReport || (backlog.hasList && job.deadline !== 'wait')) return true;
  // The offer may be on its way from any replica, or have died with one.
  if (backlog.lacksOffer) return job.awaitsAck && job.overdueMs < timeouts.moveTimeoutMs;
  // The machine's time counts from when the offer was written to its socket.
  return backlog.leewayMs !== undefined && job.overdueMs < timeouts.ackTimeoutMs - backlog.leewayMs;
}

/**
 * Keeps our own delays from counting against machines. A gateway holds each report until it is in Postgres, so it knows
 * of every one that is on its way, through whichever replica. All are asked, since a machine may have changed gateways.
 */
export class Backlogs {
  constructor(
    private readonly links: Links,
    private readonly timeouts: Patience,
  ) {}

  /** Those of the jobs that are really late. A gateway that is dead or frozen excuses none. */
  async withoutExcused(jobs: OverdueJob[]): Promise<OverdueJob[]> {
    if (!this.links.hasDiscovered) return [];
    const late = new Map(jobs.map((job) => [job.jobId, job]));
    const answers = await Promise.all(this.links.all.map((link) => link.askAboutBacklog(jobs)));
    if (answers.includes(undefined)) return [];
    for (const backlog of answers.flatMap((answer) => answer!)) {
      const job = late.get(backlog.jobId);
      if (job && isOurDelay(job, backlog, this.timeouts)) late.delete(job.jobId);
    }
    return [...late.values()];
  }
}
