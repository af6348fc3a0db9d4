import { standInFor } from '@karma-rpa/rpc';
import { ReceiptKind, ReportKind, type Report } from '@karma-rpa/rpc/gateway';
import { Batcher, isInternal, type Logger } from '@karma-rpa/runtime';
import type { Sql } from '@karma-rpa/runtime/postgres';
import { acceptJobs, declineJobs } from '../jobs/answer-store.ts';
import { keepLateResult, settleWithResults } from '../jobs/result-store.ts';
import { endNotRunning, endUnlisted, findSlotHolders, noteListed } from '../jobs/slot-store.ts';
import type { Waiters } from '../waiting/waiters.ts';

/** A write to such a job would wait for its row while a large result is stored, and hold up its batch. */
function withoutReported(list: Report): Report {
  if (list.reportedJobIds.length === 0) return list;
  const reported = new Set(list.reportedJobIds);
  return { ...list, runningJobIds: list.runningJobIds.filter((jobId) => !reported.has(jobId)) };
}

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
    private readonly sql: Sql,
    private readonly waiters: Waiters,
    private readonly silenceLimitMs: number,
    private readonly log: Logger,
  ) {}

  apply(report: Report): Promise<ReceiptKind> {
    return this.batcher.add(report).catch((error: unknown) => this.afterFailure(report, error));
  }

  /** A result that keeps meeting a fault of ours must still end its job. */
  async afterFailure(report: Report, err: unknown): Promise<ReceiptKind> {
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
    const { sql, waiters } = this;
    const ofKind = (...kinds: ReportKind[]): Report[] => reports.filter(({ kind }) => kinds.includes(kind));

    // Results go first, so that no list in the same batch ends a job that has one.
    const { settled, receipts } = await this.storeResults(ofKind(ReportKind.REPORT_KIND_RESULT));

    // A quick job's ack and result share a batch, and the result's write has covered both.
    const accepts = ofKind(ReportKind.REPORT_KIND_ACCEPTED).filter(({ jobId }) => !settled.has(jobId));
    if (accepts.length > 0) waiters.changed(await acceptJobs(sql, accepts, this.silenceLimitMs));

    // Every other offer that did not start has been taken over by `Offers`.
    const rejections = ofKind(ReportKind.REPORT_KIND_REJECTED).map((report) => ({
      ...report,
      reason: 'rejected' as const,
    }));
    if (rejections.length > 0) waiters.changed(await declineJobs(sql, rejections));

    const notRunning = ofKind(ReportKind.REPORT_KIND_NOT_RUNNING);
    if (notRunning.length > 0) waiters.changed(await endNotRunning(sql, notRunning));

    const lists = ofKind(ReportKind.REPORT_KIND_RUNNING_LIST);
    if (lists.length > 0) {
      waiters.changed(await endUnlisted(sql, lists));
      waiters.changed(await noteListed(sql, lists.map(withoutReported), this.silenceLimitMs));
    }

    const questions = ofKind(ReportKind.REPORT_KIND_ASK_SLOT);
    const holders = questions.length > 0 ? await findSlotHolders(sql, questions) : [];
    for (const question of questions) {
      if (!holders.includes(question.jobId)) receipts.set(question, ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB);
    }
    return reports.map((report) => receipts.get(report) ?? ReceiptKind.RECEIPT_KIND_STORED);
  }

  private async storeResults(
    results: Report[],
  ): Promise<{ settled: Set<string>; receipts: Map<Report, ReceiptKind> }> {
    const keyOf = (clientId: string, jobId: string): string => `${clientId} ${jobId}`;
    const first = new Map(
      results.toReversed().map((report) => [keyOf(report.clientId, report.jobId), report]),
    );
    const jobs = first.size > 0 ? await settleWithResults(this.sql, [...first.values()]) : [];
    this.waiters.changed(jobs);

    const winners = new Set(jobs.map(({ clientId, id }) => first.get(keyOf(clientId!, id))));
    const receipts = new Map<Report, ReceiptKind>();
    for (const report of results) {
      if (winners.has(report)) continue;
      const { fate, kept } = await keepLateResult(this.sql, report);
      this.waiters.changed(kept);
      const ids = { jobId: report.jobId, clientId: report.clientId };
      if (fate === 'kept') this.log.info(ids, 'kept a late result');
      if (fate === 'repeat') receipts.set(report, ReceiptKind.RECEIPT_KIND_REPEAT);
      if (fate === 'unknown') receipts.set(report, ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB);
      if (fate === 'surplus') receipts.set(report, ReceiptKind.RECEIPT_KIND_SURPLUS);
      if (fate === 'raced') receipts.set(report, ReceiptKind.RECEIPT_KIND_RETRY);
    }
    return { settled: new Set(jobs.map(({ id }) => id)), receipts };
  }
}
