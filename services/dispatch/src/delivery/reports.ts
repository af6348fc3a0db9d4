import { standInFor } from '@karma-rpa/rpc';
import { ReceiptKind, ReportKind, type Report } from '@karma-rpa/rpc/gateway';
import { Batcher, isInternal, type Logger } from '@karma-rpa/runtime';
import type { Policy } from '../access/policy.ts';
import { findSlotHolders, readStandings } from '../db/live-jobs.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';
import { acceptJobs, declineJobs } from '../lifecycle/offers.ts';
import { keepLateResult, settleWithResults, type LateResultOutcome } from '../lifecycle/results.ts';
import { applyRunningLists, endNotRunning } from '../lifecycle/slots.ts';
import type { Offers } from './offers.ts';
import type { TransientFailures } from './transient-failures.ts';
import { claimIfPossiblyRun } from './unexpected-results.ts';

const RECEIPTS: Record<LateResultOutcome, ReceiptKind> = {
  kept: ReceiptKind.RECEIPT_KIND_STORED,
  repeat: ReceiptKind.RECEIPT_KIND_REPEAT,
  unknown: ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB,
  surplus: ReceiptKind.RECEIPT_KIND_SURPLUS,
  raced: ReceiptKind.RECEIPT_KIND_RETRY,
};

/** Writes what gateways report about jobs, in batches. A receipt means that the report is in Postgres. */
export class Reports {
  private readonly batcher = new Batcher<Report, ReceiptKind>({
    run: (reports) =>
      this.applyAll(reports).catch((err: unknown) => {
        if (!isInternal(err))
          this.log.warn(
            { err, reports: reports.length },
            'could not store reports; their gateways will resend them',
          );
        throw err;
      }),
    repeatable: true,
    maxItems: 1000,
    bytesOf: ({ result }) => result?.outputJson?.length ?? 0,
  });

  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly policy: Policy,
    private readonly offers: Offers,
    private readonly transientFailures: TransientFailures,
    private readonly log: Logger,
  ) {}

  async apply(report: Report): Promise<ReceiptKind> {
    try {
      const takenOver = this.offers.intercept(report);
      if (takenOver) return await takenOver.then(() => ReceiptKind.RECEIPT_KIND_STORED);
      const receipt = await this.store(report);
      const isUnexpected =
        receipt === ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB && report.kind === ReportKind.REPORT_KIND_RESULT;
      if (!isUnexpected || !(await claimIfPossiblyRun(this.lifecycle, this.policy, report))) return receipt;
      return await this.store(report);
    } catch (error) {
      return this.afterFailure(report, error);
    }
  }

  private store(report: Report): Promise<ReceiptKind> {
    if (!report.result?.harmless && !report.result?.mayRetry) return this.batcher.add(report);
    return this.transientFailures
      .retry(report)
      .then((last) => (last ? this.batcher.add(last) : ReceiptKind.RECEIPT_KIND_STORED));
  }

  /** A result that keeps meeting a fault of ours must still end its job. */
  private async afterFailure(report: Report, err: unknown): Promise<ReceiptKind> {
    if (!isInternal(err)) return ReceiptKind.RECEIPT_KIND_RETRY;
    const { kind, jobId, clientId, result, isLastTry } = report;
    this.log.error(
      { err, kind: ReportKind[kind], jobId, clientId },
      'a fault of ours kept a report from being stored',
    );
    if (!isLastTry || !result || result.isStandIn) return ReceiptKind.RECEIPT_KIND_FAULT;

    const standIn = standInFor(
      result,
      'result_invalid',
      'a fault in the server kept the result from being stored',
    );
    const receipt = await this.apply({ ...report, result: standIn });
    return receipt === ReceiptKind.RECEIPT_KIND_STORED ? ReceiptKind.RECEIPT_KIND_STOOD_IN : receipt;
  }

  private async applyAll(reports: Report[]): Promise<ReceiptKind[]> {
    const writer = this.lifecycle.prepared;
    const ofKind = (kind: ReportKind): Report[] => reports.filter((report) => report.kind === kind);

    // Results go first, so that no list in the same batch ends a job that has one. A job's first result wins.
    const results = ofKind(ReportKind.REPORT_KIND_RESULT);
    const first = new Map(
      results.toReversed().map((report) => [`${report.clientId} ${report.jobId}`, report]),
    );
    const winners = new Set(await settleWithResults(writer, [...first.values()]));
    const receipts = new Map<Report, ReceiptKind>();
    for (const report of results) {
      if (winners.has(report)) continue;
      const outcome = await keepLateResult(writer, report);
      if (outcome === 'kept')
        this.log.info({ jobId: report.jobId, clientId: report.clientId }, 'kept a late result');
      receipts.set(report, RECEIPTS[outcome]);
    }

    // A quick job's ack and result share a batch, and the result's write has covered both.
    const settled = new Set(Array.from(winners, ({ jobId }) => jobId));
    await acceptJobs(
      writer,
      ofKind(ReportKind.REPORT_KIND_ACCEPTED).filter(({ jobId }) => !settled.has(jobId)),
    );
    // Every other offer that did not start has been taken over by `Offers`.
    await declineJobs(
      writer,
      ofKind(ReportKind.REPORT_KIND_REJECTED).map((report) => ({ ...report, reason: 'rejected' })),
    );
    await endNotRunning(writer, ofKind(ReportKind.REPORT_KIND_NOT_RUNNING));
    await applyRunningLists(writer, ofKind(ReportKind.REPORT_KIND_RUNNING_LIST));

    const questions = ofKind(ReportKind.REPORT_KIND_ASK_SLOT);
    const holders = questions.length > 0 ? await findSlotHolders(writer.sql, questions) : [];
    for (const question of questions) {
      if (!holders.includes(question.jobId)) receipts.set(question, ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB);
    }

    const confirmations = ofKind(ReportKind.REPORT_KIND_ASK_STANDING);
    const open = confirmations.length > 0 ? await readStandings(writer.sql, confirmations) : [];
    for (const asked of confirmations) {
      const job = open.find(({ jobId, clientId }) => jobId === asked.jobId && clientId === asked.clientId);
      if (!job) receipts.set(asked, ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB);
      else if (job.isCancelled) receipts.set(asked, ReceiptKind.RECEIPT_KIND_CANCELLED);
    }
    return reports.map((report) => receipts.get(report) ?? ReceiptKind.RECEIPT_KIND_STORED);
  }
}
