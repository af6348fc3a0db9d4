import { statusName } from '@karma-rpa/rpc';
import type { Job, LateResult } from '@karma-rpa/rpc/dispatch';
import { rawOrNull } from '../http/route.ts';

function viewOutcome({ success, outputJson, error, reason, cost }: Job | LateResult): object {
  return {
    success,
    output: rawOrNull(outputJson),
    error: error || null,
    reason: reason || null,
    cost: cost ?? null,
  };
}

export function viewJob(job: Job): object {
  return {
    jobId: job.jobId,
    clientId: job.clientId || null,
    pool: job.pool || null,
    capability: job.capability,
    status: statusName(job.status),
    waitingFor: job.waitingFor ?? null,
    ...viewOutcome(job),
    mayHaveRun: job.mayHaveRun,
    lateResult: job.lateResult
      ? { ...viewOutcome(job.lateResult), receivedAt: job.lateResult.receivedAt }
      : null,
    holdsSlot: job.holdsSlot,
    needsLook: job.needsLook,
    priority: job.priority,
    createdAt: job.createdAt,
    queueDeadline: job.queueDeadline ?? null,
    offeredAt: job.offeredAt ?? null,
    acceptedAt: job.acceptedAt ?? null,
    cancelRequestedAt: job.cancelRequestedAt ?? null,
    endedAt: job.endedAt ?? null,
  };
}
