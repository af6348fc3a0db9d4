import { PAUSING_REASONS } from '@karma-rpa/protocol/schedules';
import type { Logger } from '@karma-rpa/runtime';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';
import { pauseOrphan } from './store.ts';

/**
 * Pauses a schedule once a job of it has failed because its owner or its client is gone. That one failure reaches
 * alerts and callbacks, and is not followed by one for each tick. If the pause is lost, the next job brings it.
 */
export function pauseOrphanedSchedules(lifecycle: Lifecycle, log: Logger): void {
  lifecycle.subscribe((jobs) => {
    for (const job of jobs) {
      if (!job.scheduleId || !job.justEnded || !PAUSING_REASONS.includes(job.reason!)) continue;
      lifecycle
        .inWorkspace(job.workspaceId, ({ sql }) => pauseOrphan(sql, job))
        .catch((err: unknown) => log.warn({ err, scheduleId: job.scheduleId }, 'could not pause a schedule'));
    }
  });
}
