import { isOpen } from '@karma-rpa/protocol';
import type { Handlers, IncomingCall } from '@karma-rpa/rpc';
import type { DispatchServiceService, Job as WireJob } from '@karma-rpa/rpc/dispatch';
import { Counter } from 'prom-client';
import type { Config } from '../config.ts';
import type { Offers } from '../delivery/offers.ts';
import type { Job } from '../job/job.ts';
import { readJobRequest, readMaxWaitMs, type JobRequest } from '../job/request.ts';
import { viewJob, viewRefusal } from '../job/view.ts';
import type { Queue } from '../queue/queue.ts';
import type { Waiters } from '../waiting/waiters.ts';
import type { Admission } from './admission.ts';

const refusals = new Counter({
  name: 'karma_refusals_total',
  help: 'Dispatches that created no job, by reason.',
  labelNames: ['reason'] as const,
});

/** A call outlasts its job's deadline by this much, so that it sees the sweeper's verdict. */
const SWEEP_ALLOWANCE_MS = 4000;

/** The two calls that create a job. They differ only in how long they then wait. */
export function runHandlers(
  admission: Admission,
  queue: Queue,
  offers: Offers,
  waiters: Waiters,
  config: Pick<Config, 'ackTimeoutMs' | 'moveTimeoutMs' | 'drainGraceMs'>,
): Pick<Handlers<DispatchServiceService>, 'runJob' | 'dispatchJob'> {
  async function start(
    request: JobRequest,
    call: IncomingCall,
    deadlineMs: number,
    until: (job: Job) => boolean,
  ): Promise<WireJob> {
    const decision = await admission.admit(request);
    if (decision.kind === 'refused') {
      refusals.inc({ reason: decision.refusal.reason });
      return viewRefusal(decision.refusal);
    }
    const job = decision.job!;
    const timeoutMs =
      deadlineMs + SWEEP_ALLOWANCE_MS + (decision.kind === 'existing' ? 0 : config.moveTimeoutMs);
    // A wait in the queue can be longer than any drain.
    const wait = {
      until,
      timeoutMs,
      call,
      resumable: request.queueMs !== undefined && timeoutMs > config.drainGraceMs,
    };
    if (decision.kind === 'admitted') {
      const { booking, avoid, deadline } = decision;
      const waiting = waiters.wait(job, wait);
      offers.send({ job, inputJson: request.inputJson, placement: booking.placement, avoid, deadline });
      return viewJob(await waiting);
    }
    const mayStart = decision.kind === 'queued' && !decision.isStuck;
    return viewJob(await waiters.follow(mayStart ? await queue.tryToStart(job) : job, wait));
  }

  return {
    async runJob(wire, call) {
      const maxWaitMs = readMaxWaitMs(wire.maxWaitSeconds);
      const request = readJobRequest(wire, call, maxWaitMs);
      const deadlineMs = maxWaitMs + (request.queueMs ?? 0);
      return { job: await start(request, call, deadlineMs, ({ status }) => !isOpen(status)) };
    },

    async dispatchJob(wire, call) {
      const request = readJobRequest(
        wire,
        call,
        wire.maxWaitSeconds ? readMaxWaitMs(wire.maxWaitSeconds) : undefined,
      );
      return {
        job: await start(request, call, config.ackTimeoutMs, ({ status }) => status !== 'dispatched'),
      };
    },
  };
}
