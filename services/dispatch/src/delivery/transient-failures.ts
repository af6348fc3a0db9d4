import { RETRY_WAIT_SECONDS } from '@karma-rpa/protocol';
import type { Report } from '@karma-rpa/rpc/gateway';
import type { Logger } from '@karma-rpa/runtime';
import { Counter } from 'prom-client';
import type { Policy } from '../access/policy.ts';
import type { ClientMatcher } from '../booking/client-matcher.ts';
import type { Config } from '../config.ts';
import { readUnderWay } from '../db/attempts.ts';
import { readFailureRests } from '../db/failures.ts';
import { avoidedFor } from '../job/input-files.ts';
import { attemptOf, type Job } from '../job/job.ts';
import { laneOf } from '../job/lane.ts';
import { isRefusal } from '../job/refusal.ts';
import type { JobTarget } from '../job/request.ts';
import { ITS_TURN } from '../job/waiting-for.ts';
import { queueNextAttempt } from '../lifecycle/attempts.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';

const retried = new Counter({
  name: 'karma_retried_attempts_total',
  help: 'Attempts that failed transiently and were followed by another.',
});

const BACKOFF_FACTOR = 3;
const MEMBERS_LOOKED_AT = 50;

/** Gives a job whose author says that it changed nothing another attempt, if it has one left. */
export class TransientFailures {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly policy: Policy,
    private readonly matcher: ClientMatcher,
    private readonly config: Pick<Config, 'retryBackoffMs'>,
    private readonly log: Logger,
  ) {}

  /** Undefined if the report is stored as an attempt. Otherwise the report with which to end the job. */
  async retry(report: Report): Promise<Report | undefined> {
    const result = report.result!;
    const job = await readUnderWay(this.lifecycle.prepared.sql, report);
    if (!job) return report;
    if (job.isFromBeforeRestore)
      return { ...report, result: { ...result, harmless: false, unstarted: false, interrupted: true } };
    // A client that names no attempt could not tell its next result from this one.
    if (result.reason === 'cancelled' || result.attempt === 0 || attemptOf(job) >= job.maxAttempts)
      return report;

    const target = { ...job, clientId: report.clientId, pool: job.pool ?? '' };
    const next = {
      lane: laneOf(target, [], ITS_TURN),
      backoffMs: Math.min(
        this.config.retryBackoffMs * BACKOFF_FACTOR ** (attemptOf(job) - 1),
        RETRY_WAIT_SECONDS * 1000,
      ),
      avoidsEarlierClients: job.pool !== null && (await this.hasAnotherMember(job, target)),
    };
    if (
      !(await this.lifecycle.inWorkspace(job.workspaceId, (writer) => queueNextAttempt(writer, report, next)))
    )
      return report;
    retried.inc();
    this.log.info(
      { jobId: job.id, clientId: job.clientId, attempt: attemptOf(job) },
      'an attempt failed transiently',
    );
    return undefined;
  }

  /** A registry that is away must not keep a result from being stored, so in doubt there is one. */
  private async hasAnotherMember(job: Job, target: JobTarget): Promise<boolean> {
    const { workspaceId, callerId, triedBy } = job;
    const { clientId, pool, capability } = target;
    const resolution = await this.policy
      .resolveAgain({ workspaceId, callerId, clientId: '', pool, capability, sample: MEMBERS_LOOKED_AT })
      .catch(() => undefined);
    if (!resolution || resolution.partial) return true;
    const match = this.matcher.ofJob(target, resolution, [...(triedBy ?? []), ...avoidedFor(job), clientId]);
    if (!match || isRefusal(match)) return false;
    const rests = await readFailureRests(this.lifecycle.prepared.sql, [match]);
    return rests.filter((rest) => rest.capability === capability).length < match.placements.length;
  }
}
