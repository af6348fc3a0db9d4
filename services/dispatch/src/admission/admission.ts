import { setTimeout as sleep } from 'node:timers/promises';
import { sameJson } from '@karma-rpa/protocol';
import type { Resolution } from '@karma-rpa/rpc/registry';
import { Batcher, overloaded, unavailable } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import { v7 as timeOrderedId } from 'uuid';
import type { Config } from '../config.ts';
import type { Job } from '../db/entities.ts';
import { getJob, readInput } from '../jobs/read-store.ts';
import { bookBatch, type Booked } from './batch.ts';
import { isPassing } from './eligibility.ts';
import type { InputSchemas } from './input-schemas.ts';
import type { Policy } from './policy.ts';
import type { Prospects } from './prospects.ts';
import { checkInput, isRefusal, type JobRequest, type Refusal } from './request.ts';
import { conflictWith, type Candidate } from './rules.ts';

export type Outcome = Exclude<Booked, { kind: 'existing' | 'respelled' }> | { kind: 'existing'; job: Job };

const MOVE_POLL_MS = 100;
/** How many members a pool's job looks at, so that it costs the same in any pool. Only a refusal needs them all. */
const POOL_SAMPLES = [50, 400, 0];

/** While we waited for a link, its gateway may have moved the machine and exited. */
function mayBeStale({ reason }: Refusal, { clients }: Resolution): boolean {
  return (
    (reason === 'client_offline' || reason === 'no_matching_client') && clients.some(({ route }) => route)
  );
}

/** The one way in for a job: find where it may go, then book it there within the limits, or queue it. */
export class Admission {
  private readonly batcher = new Batcher<Candidate, Booked | undefined>({
    run: (candidates) => bookBatch(this.db.prepared, candidates, this.config),
    // Each client in a batch takes one of Postgres's shared lock entries.
    maxItems: 200,
    repeatable: true,
    bytesOf: ({ request }) => request.inputJson.length,
  });

  constructor(
    private readonly db: Database,
    private readonly policy: Policy,
    private readonly prospects: Prospects,
    private readonly schemas: InputSchemas,
    private readonly config: Pick<
      Config,
      'ackTimeoutMs' | 'silenceLimitMs' | 'moveTimeoutMs' | 'maxQueuedJobs'
    >,
  ) {}

  /** A job is not refused for the absence of a machine that we are moving between gateways. */
  async admit(request: JobRequest): Promise<Outcome> {
    if (this.batcher.isOverloaded || this.policy.isOverloaded) throw overloaded();
    const giveUpAt = performance.now() + this.config.moveTimeoutMs;
    for (let isFirstLook = true; ; isFirstLook = false) {
      const { resolution, outcome } = await this.look(request);
      const patient = resolution.clients.some(({ moving }) => moving) && performance.now() < giveUpAt;
      if (outcome.kind !== 'refused' || !isPassing(outcome.refusal)) return outcome;
      if (patient) await sleep(MOVE_POLL_MS);
      else if (!isFirstLook || !mayBeStale(outcome.refusal, resolution)) return outcome;
    }
  }

  private async look(request: JobRequest): Promise<{ resolution: Resolution; outcome: Outcome }> {
    const { apiKey, clientId, pool, capability } = request;
    for (let look = 0; ; look++) {
      const sample = pool ? POOL_SAMPLES[look] : 0;
      const resolution = await this.policy.resolve({ apiKey, clientId, pool, capability, sample }, 'write');
      const outcome = await this.decide(request, resolution);
      if (outcome.kind !== 'refused' || !resolution.partial) return { resolution, outcome };
    }
  }

  private async decide(request: JobRequest, caller: Resolution): Promise<Outcome> {
    const unreadable = checkInput(request);
    const prospect = unreadable ? { verdict: unreadable } : await this.prospects.ofRequest(request, caller);
    if (
      isRefusal(prospect.verdict) &&
      !request.idempotencyKey &&
      !(request.queueMs && prospect.unfitSchemas)
    ) {
      return { kind: 'refused', refusal: prospect.verdict };
    }

    const hasUnreadableInput = unreadable !== undefined;
    const booked = await this.batcher.add({
      verdict: prospect.verdict,
      unfitSchemas: prospect.unfitSchemas,
      jobId: timeOrderedId(),
      caller,
      request,
      hasUnreadableInput,
    });
    if (!booked) throw unavailable();
    if (booked.kind !== 'existing' && booked.kind !== 'respelled') return booked;
    if (
      booked.kind === 'respelled' &&
      !(await this.hasSameInput(booked.jobId, request, caller.workspaceId))
    ) {
      return conflictWith(booked.jobId);
    }
    // The batch has held this job to the key's scope.
    return {
      kind: 'existing',
      job: await getJob(this.db.prepared.sql, { ...caller, scope: undefined }, booked.jobId),
    };
  }

  private hasSameInput(jobId: string, request: JobRequest, workspaceId: string): Promise<boolean> {
    return this.schemas.inTurn(workspaceId, async () => {
      const stored = request.isAbandoned() ? undefined : await readInput(this.db.sql, jobId);
      if (stored === undefined) throw unavailable();
      return sameJson(stored, request.inputJson);
    });
  }
}
