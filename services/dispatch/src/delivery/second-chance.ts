import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import { book, type Claim } from '../admission/ledger.ts';
import { lockWorkspace, readLedgers } from '../admission/ledger-store.ts';
import type { Policy } from '../admission/policy.ts';
import type { Prospects } from '../admission/prospects.ts';
import { isRefusal } from '../admission/request.ts';
import { rebookJobs, type Timeouts } from '../admission/store.ts';
import type { Job } from '../db/entities.ts';
import { declineJobs, withdrawOffer, type Decline } from '../jobs/answer-store.ts';
import type { ChangedJob } from '../jobs/change.ts';
import { requeueJob } from '../queue/job-store.ts';
import { laneOf } from '../queue/lane.ts';
import { noteRejection } from '../queue/rest-store.ts';
import { ITS_TURN, waitingForRest } from '../queue/waiting-for.ts';
import type { BookedJob } from './offers.ts';

interface Fate {
  changed: ChangedJob[];
  moved?: BookedJob;
}

/** After a client has passed it over this often, the fault is taken to be the job's and not the machine's. */
const TIMES_PASSED_OVER = 2;

export function hasSecondChance({ pool, queueDeadline }: Job, reason: Decline['reason']): boolean {
  return pool !== null || (queueDeadline !== null && reason !== 'invalid_input');
}

/** The clients that must not be asked again. A job that can wait gives a rejecting machine time to recover. */
function findUnwilling({ queueDeadline, passedOverBy }: Job, { reason, clientId }: Decline): string[] {
  if (!queueDeadline || reason === 'invalid_input') return [clientId];
  return reason === 'rejected' && passedOverBy && passedOverBy.length >= TIMES_PASSED_OVER
    ? passedOverBy
    : [];
}

/** For a job that provably did not start: back to the queue, on to another member of its pool, or else its end. */
export class SecondChance {
  constructor(
    private readonly db: Database,
    private readonly policy: Policy,
    private readonly prospects: Prospects,
    private readonly timeouts: Timeouts,
  ) {}

  async decide({ job, avoid }: Pick<BookedJob, 'job' | 'avoid'>, decline: Decline): Promise<Fate> {
    const end = async (sql: Sql): Promise<Fate> => ({ changed: await declineJobs(sql, [decline]) });
    if (!hasSecondChance(job, decline.reason)) return end(this.db.sql);

    const { workspaceId, callerId, capability } = job;
    const target = {
      workspaceId,
      callerId,
      capability,
      pool: job.pool ?? '',
      clientId: job.pool ? '' : decline.clientId,
    };
    const unwilling = findUnwilling(job, decline);
    const tried = [...avoid, ...unwilling];
    const resolution = job.pool && unwilling.length > 0 ? await this.policy.resolveAgain(target) : undefined;
    const elsewhere = resolution && this.prospects.ofJob(target, resolution, tried);
    const isRejected = decline.reason === 'rejected';

    return this.db.transaction(async (_orm, sql) => {
      await lockWorkspace(sql, workspaceId);
      const withdrawn = await withdrawOffer(sql, decline);
      const hasHope = unwilling.length === 0 || elsewhere || (isRejected && withdrawn?.hasCompany);
      if (withdrawn?.mayWait && hasHope) {
        if (isRejected) await noteRejection(sql, decline);
        const lane = laneOf(
          target,
          elsewhere ? tried : avoid,
          isRejected ? waitingForRest(decline.error) : ITS_TURN,
        );
        return { changed: await requeueJob(sql, job.id, lane) };
      }
      const moved =
        withdrawn && elsewhere && !isRefusal(elsewhere) && (await this.move(sql, job.id, elsewhere, tried));
      return moved || end(sql);
    });
  }

  private async move(sql: Sql, jobId: string, claim: Claim, avoid: string[]): Promise<Fate | undefined> {
    const booking = book(await readLedgers(sql, [claim], 1), jobId, claim);
    if (isRefusal(booking)) return undefined;
    const deadline = performance.now() + this.timeouts.ackTimeoutMs;
    const { inputJson, ...job } = (await rebookJobs(sql, [booking], this.timeouts))[0]!;
    // The job holds a slot again, but has left one, which the queue may be waiting for.
    const changed = [{ ...job, madeRoom: 'seat' as const }];
    return { changed, moved: { job, inputJson, placement: booking.placement, avoid, deadline } };
  }
}
