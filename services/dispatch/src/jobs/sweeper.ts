import { Batcher, isInternal } from '@karma-rpa/runtime';
import { columns, type Sql } from '@karma-rpa/runtime/postgres';
import { IS_UNDER_WAY } from '../db/entities.ts';
import type { Backlogs, Overdue } from '../delivery/backlogs.ts';
import type { Waiters } from '../waiting/waiters.ts';
import { endIfOpen, RETURNING_JOB, type ChangedJob } from './change.ts';

const BATCH_SIZE = 1000;
const CATCH_UP_MS = 3000;
const IDLE_INTERVALS = 3;

interface DueJob extends Overdue {
  dueAt: Date;
}

/** The next page, in the order of the deadlines. */
function readDueJobs(sql: Sql, last?: DueJob): Promise<DueJob[]> {
  return sql(
    `SELECT id AS "jobId", client_id AS "clientId", connection_id AS "connectionId", due_at AS "dueAt",
       status = 'dispatched' AS "awaitsAck", (extract(epoch FROM now() - due_at) * 1000)::float8 AS "overdueMs",
       CASE WHEN status = 'dispatched' AND due_at = ack_deadline THEN 'ack'
         WHEN due_at = wait_deadline THEN 'wait' ELSE 'silence' END AS deadline
     FROM dispatch.jobs WHERE due_at BETWEEN $1 AND now() AND (due_at > $1 OR id > $2)
     ORDER BY due_at, id LIMIT ${BATCH_SIZE}`,
    [last?.dueAt ?? '-infinity', last?.jobId],
  );
}

/** A job whose deadline has moved since it was read is left alone: the gateways were asked about the old one. */
function sweepDueJobs(sql: Sql, jobs: DueJob[]): Promise<ChangedJob[]> {
  const unacked = `j.status = 'dispatched' AND j.due_at = j.ack_deadline`;
  const status = `CASE WHEN ${unacked} THEN 'failed' ELSE 'timed_out' END`;
  const reason = `CASE WHEN ${unacked} THEN 'ack_timeout'
    WHEN j.due_at = j.wait_deadline THEN 'wait_timeout' ELSE 'silence_timeout' END`;
  return sql(
    `UPDATE dispatch.jobs j
     SET ${endIfOpen(status, reason)},
         holds_slot = j.holds_slot AND ${IS_UNDER_WAY} AND j.silence_deadline > now()
     WHERE j.id = ANY (ARRAY(
       SELECT due.id FROM unnest($1::uuid[], $2::timestamptz[]) AS r (id, due_at)
       JOIN dispatch.jobs due ON due.id = r.id AND due.due_at = r.due_at FOR UPDATE OF due SKIP LOCKED))
     ${RETURNING_JOB}`,
    columns(jobs, 'jobId', 'dueAt'),
  );
}

async function readNextDeadline(sql: Sql): Promise<'none' | 'later' | 'due'> {
  const [next] = await sql<{ isDue: boolean | null }>(
    'SELECT min(due_at) <= now() AS "isDue" FROM dispatch.jobs',
    [],
  );
  return next!.isDue === null ? 'none' : next!.isDue ? 'due' : 'later';
}

/** Acts on every deadline. They are all in Postgres, so any replica can, whichever one set them. */
export class Sweeper {
  /** Whether any machine may have been at work on a job at the last look. If not, other chores can rest too. */
  hasLiveJobs = true;
  private lastSweptAt = -Infinity;
  private resumeAt = 0;
  private readonly ender = new Batcher<DueJob, void>({
    run: async (jobs) => {
      this.waiters.changed(await sweepDueJobs(this.sql, jobs));
      return [];
    },
    maxItems: BATCH_SIZE,
    repeatable: true,
  });

  constructor(
    private readonly sql: Sql,
    private readonly waiters: Waiters,
    private readonly intervalMs: number,
    private readonly backlogs: Backlogs,
  ) {}

  async runOnce(): Promise<void> {
    if (!this.hasLiveJobs && performance.now() - this.lastSweptAt < IDLE_INTERVALS * this.intervalMs) return;
    // After a start or an outage, links and machines get time to come back with what they hold.
    if (performance.now() - this.lastSweptAt > (IDLE_INTERVALS + 1) * this.intervalMs + CATCH_UP_MS)
      this.resumeAt = Infinity;
    try {
      const next = await readNextDeadline(this.sql);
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
    let due: DueJob[] = [];
    do {
      due = await readDueJobs(this.sql, due.at(-1));
      const late = due.length > 0 ? await this.backlogs.withoutExcused(due) : [];
      await Promise.all(late.map((job) => this.ender.add(job)));
    } while (due.length === BATCH_SIZE);
  }
}
