import { setTimeout as sleep } from 'node:timers/promises';
import { Batcher, type Logger } from '@karma-rpa/runtime';
import { Gauge } from 'prom-client';
import { countQueued } from '../db/lanes.ts';
import { hasOverdueJobs } from '../db/queued-jobs.ts';
import type { Job } from '../job/job.ts';
import { markHeldLanes } from '../lifecycle/held.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';
import { endQueuedJobs } from '../lifecycle/queue.ts';
import { REACHES, type Reach, type Refill } from './refill.ts';

const queuedJobs = new Gauge({
  name: 'karma_queued_jobs',
  help: 'Jobs in all queues. Every replica reports the same figure.',
});

interface Cause {
  reach: Reach;
  /** A client that may have room. */
  clientId?: string | null;
}

/** The jobs that a refill started, by id. */
type Started = Map<string, Job>;

/**
 * Decides when to refill. A freed slot and a new job do so at once. What dispatch is not told of (a machine's
 * return, the end of a pause, the passing of the hour) is found by `runOnce`.
 */
export class Queue {
  /** In any workspace, at the last `runOnce`. */
  hasJobs = false;
  private readonly batchers = new Map<string, Batcher<Cause, Started>>();
  private readonly running = new Set<Promise<unknown>>();
  private stopped = false;

  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly refill: Refill,
    private readonly log: Logger,
  ) {
    lifecycle.subscribe((jobs) => {
      for (const { workspaceId, clientId, status, madeRoom } of jobs) {
        // A job that has come back to the queue may have left a seat too.
        if (madeRoom === 'seat' || status === 'queued')
          void this.request(workspaceId, { reach: 'every lane', clientId });
        else if (madeRoom) void this.request(workspaceId, { reach: 'clients', clientId });
      }
    });
  }

  /** Gives a job that was just queued its first chance, and returns it as it then stands. */
  async tryToStart(job: Job): Promise<Job> {
    const { workspaceId, clientId, pool } = job;
    return (
      (await this.request(workspaceId, { reach: pool ? 'some members' : 'clients', clientId }))?.get(
        job.id,
      ) ?? job
    );
  }

  async runOnce(): Promise<void> {
    const start = performance.now();
    const queued = await countQueued(this.lifecycle.prepared.sql);
    queuedJobs.set([...queued.values()].reduce((sum, size) => sum + size.queued, 0));
    this.hasJobs = queued.size > 0;
    for (const workspaceId of this.batchers.keys())
      if (!queued.has(workspaceId)) this.batchers.delete(workspaceId);

    const held = queued.size > 0 ? await markHeldLanes(this.lifecycle) : 0;
    if (held > 0)
      this.log.warn(
        { held },
        'the database was restored or failed over, so its queued jobs wait for an admin',
      );

    for (const workspaceId of queued.keys()) {
      if (await hasOverdueJobs(this.lifecycle.sql, workspaceId))
        await endQueuedJobs(this.lifecycle, workspaceId, ['overdueIn', workspaceId], {
          reason: 'queue_timeout',
        });
      await this.request(workspaceId, { reach: 'every member' });
    }
    // Many lanes that cannot move must not keep the registry busy.
    await sleep(Math.min(2 * (performance.now() - start), 5000));
  }

  /** Leaves the queue to the other replicas, so that no job is booked here and then never offered. */
  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.allSettled(this.running);
  }

  /** Undefined if the refill failed. A later one makes up for it. */
  private request(workspaceId: string, cause: Cause): Promise<Started | undefined> {
    let batcher = this.batchers.get(workspaceId);
    if (!batcher) {
      batcher = new Batcher({ run: (causes) => this.track(workspaceId, causes), maxItems: Infinity });
      this.batchers.set(workspaceId, batcher);
    }
    return batcher.add(cause).catch(() => undefined);
  }

  private async track(workspaceId: string, causes: Cause[]): Promise<Started[]> {
    const reach = REACHES.findLast((each) => causes.some((cause) => cause.reach === each))!;
    const work = this.fill(workspaceId, reach, [
      ...new Set(causes.flatMap(({ clientId }) => clientId ?? [])),
    ]);
    this.running.add(work);
    try {
      const started = await work;
      return causes.map(() => started);
    } catch (err) {
      this.log.warn({ err, workspaceId }, 'could not refill from the queue');
      throw err;
    } finally {
      this.running.delete(work);
    }
  }

  private async fill(workspaceId: string, reach: Reach, clientIds: string[]): Promise<Started> {
    const started: Started = new Map();
    if (this.stopped) return started;
    for await (const pass of this.refill.run(workspaceId, reach, clientIds)) {
      for (const { job } of pass.started) started.set(job.id, job);
      if (pass.cutShort) void this.request(workspaceId, { reach: 'every member' });
      if (pass.cutShort || this.stopped) break;
    }
    return started;
  }
}
