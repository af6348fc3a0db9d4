import { ReceiptKind, ReportKind } from '@karma-rpa/rpc/gateway';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { Policy } from '../admission/policy.ts';
import type { ReportHandler } from '../delivery/link.ts';
import { assignToReporter, findPossiblyRun } from './held-store.ts';

/**
 * A result can come for a job that is queued. If its client may have run the job, the job becomes that client's, so
 * that the result settles it and it does not run again.
 */
export function orClaimQueuedJob(db: Database, policy: Policy, store: ReportHandler): ReportHandler {
  return async (report) => {
    const receipt = await store(report);
    if (receipt !== ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB || report.kind !== ReportKind.REPORT_KIND_RESULT)
      return receipt;
    const job = await findPossiblyRun(db.sql, report);
    // A pool's job names no client, and the one that reports must be of its workspace.
    const resolution = job && (await policy.resolveAgain({ ...job, clientId: report.clientId, pool: '' }));
    if (!resolution?.clients.length) return receipt;
    await assignToReporter(db, resolution.workspaceId, report);
    return store(report);
  };
}
