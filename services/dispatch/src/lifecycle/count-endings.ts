import type { Logger } from '@karma-rpa/runtime';
import { Counter } from 'prom-client';
import type { Lifecycle } from './lifecycle.ts';

const endedJobs = new Counter({
  name: 'karma_jobs_ended_total',
  help: 'Jobs that ended, by status and reason.',
  labelNames: ['status', 'reason'] as const,
});

export function countEndings(lifecycle: Lifecycle, log: Logger): void {
  lifecycle.subscribe((jobs) => {
    for (const { justEnded, id: jobId, clientId, status, reason } of jobs) {
      if (!justEnded) continue;
      endedJobs.inc({ status, reason: reason ?? '' });
      log.info({ jobId, clientId, status, reason }, 'job ended');
    }
  });
}
