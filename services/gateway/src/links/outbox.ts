import { ReceiptKind, Report, ReportKind, type Receipt } from '@karma-rpa/rpc/gateway';
import { LARGE_BYTES, rankOf } from '@karma-rpa/runtime';
import { Gauge } from 'prom-client';
import type { Link } from './link.ts';

type NewReport = Pick<Report, 'kind' | 'clientId'> & Partial<Omit<Report, 'sequence' | 'isLastTry'>>;

interface Entry {
  report: Report;
  bytes: number;
  /** Set for a large result. The lowest goes first. */
  rank?: number;
  /** Where it was sent, or before that, where it would best go. */
  link?: Link;
  faults: number;
  onReceipt?: (kind: ReceiptKind) => void;
}

const heldReports = new Gauge({
  name: 'karma_held_reports',
  help: 'Acks and results that are not yet in Postgres.',
});

/** Of one message, and of the large results that are out on one link. Counted in UTF-16 units. */
const FULL_BYTES = 1024 * 1024;

/** An ack waits this long for company. If its job's result comes meanwhile, one write stores both. */
const LINGER_MS = 3;
/** How often a report may meet a fault of ours. */
const MAX_FAULTS = 3;

/**
 * Holds each report until some dispatch replica has stored it. Small reports go at once, in order. Large results wait
 * here, and go one at a time, so that no small report finds more than one of them ahead of it.
 */
export class Outbox {
  readonly links = new Set<Link>();
  /** Every report that has had no final receipt, wherever it waits. */
  private readonly held = new Set<Entry>();
  private readonly sent = new Map<number, Entry>();
  private unsent: Entry[] = [];
  private large: Entry[] = [];
  private postponed: Entry[] = [];
  private sequence = 0;
  private flushing = false;
  private linger?: NodeJS.Timeout;
  private storeIsAway = false;

  get isEmpty(): boolean {
    return this.held.size === 0;
  }

  get reports(): Report[] {
    return Array.from(this.held, ({ report }) => report);
  }

  /**
   * `link` is the replica that made the offer: its caller waits there, and needs no signal through Redis.
   * With `after`, the report is held from now on, but goes only then.
   */
  add(report: NewReport, link?: Link, onReceipt?: Entry['onReceipt'], after?: Promise<unknown>): void {
    const whole = Object.assign(Report.create(), report, { sequence: ++this.sequence });
    const { result, error, runningJobIds, reportedJobIds } = whole;
    const outputBytes = result?.outputJson?.length ?? 0;
    const texts = outputBytes + (result?.error ?? error).length;
    const bytes = 200 + texts + 40 * (runningJobIds.length + reportedJobIds.length);
    const rank = outputBytes < LARGE_BYTES ? undefined : rankOf(bytes);
    const entry = { report: whole, bytes, rank, link, faults: 0, onReceipt };
    this.held.add(entry);
    heldReports.inc();
    if (after) void after.then(() => this.enqueue(entry));
    else this.enqueue(entry);
  }

  receive({ sequence, kind }: Receipt): void {
    const entry = this.sent.get(sequence);
    if (!entry) return;
    this.sent.delete(sequence);
    if (this.large.length > 0) this.flushSoon();
    this.storeIsAway = kind === ReceiptKind.RECEIPT_KIND_RETRY;
    if (this.storeIsAway || (kind === ReceiptKind.RECEIPT_KIND_FAULT && ++entry.faults < MAX_FAULTS)) {
      entry.report.isLastTry = entry.faults === MAX_FAULTS - 1;
      entry.link = undefined;
      this.postponed.push(entry);
      return;
    }
    this.held.delete(entry);
    heldReports.dec();
    entry.onReceipt?.(kind);
  }

  /** Sends again what a replica could not store, or took with it when it died or froze. */
  resend(): void {
    const anotherIsUp = [...this.links].some((link) => link.isUp);
    for (const [sequence, entry] of this.sent) {
      if (entry.link!.isUp || !anotherIsUp) continue;
      this.sent.delete(sequence);
      this.postponed.push(entry);
    }
    // While Postgres is away, one report at a time is enough to learn when it is back.
    this.unsent = this.postponed.splice(0, this.storeIsAway ? 1 : Infinity).concat(this.unsent);
    this.flush();
  }

  private enqueue(entry: Entry): void {
    this.unsent.push(entry);
    if (entry.report.kind !== ReportKind.REPORT_KIND_ACCEPTED) this.flushSoon();
    else this.linger ??= setTimeout(() => this.flush(), LINGER_MS);
  }

  private flushSoon(): void {
    if (this.flushing) return;
    this.flushing = true;
    setImmediate(() => {
      this.flushing = false;
      this.flush();
    });
  }

  private flush(): void {
    clearTimeout(this.linger);
    this.linger = undefined;
    const up = [...this.links].filter((link) => link.isUp);
    const fallback = up[Math.floor(Math.random() * up.length)];
    if (!fallback) return;
    const small: Entry[] = [];
    for (const entry of this.unsent.splice(0)) (entry.rank === undefined ? small : this.large).push(entry);
    this.send(small, fallback);
    if (this.large.length > 0) this.send(this.takeLarge(fallback), fallback);
  }

  /** A large result follows its job's ack. Otherwise the ack's batch would wait for the row while the result is written. */
  private takeLarge(fallback: Link): Entry[] {
    const bytesOut = new Map<Link, number>();
    const count = (link: Link, bytes: number): void =>
      void bytesOut.set(link, (bytesOut.get(link) ?? 0) + bytes);
    const acksOut = new Set<string>();
    for (const { rank, link, bytes, report } of this.sent.values()) {
      if (rank === undefined) acksOut.add(report.jobId);
      else count(link!, bytes);
    }
    const taken: Entry[] = [];
    for (const entry of this.large.splice(0).sort((a, b) => a.rank! - b.rank!)) {
      const link = entry.link?.isUp ? entry.link : fallback;
      const goes = (bytesOut.get(link) ?? 0) < FULL_BYTES && !acksOut.has(entry.report.jobId);
      if (goes) count(link, entry.bytes);
      (goes ? taken : this.large).push(entry);
    }
    return taken;
  }

  private send(entries: Entry[], fallback: Link): void {
    const messages = new Map<Link, { reports: Report[]; bytes: number }>();
    for (const entry of entries) {
      const link = entry.link?.isUp ? entry.link : fallback;
      entry.link = link;
      this.sent.set(entry.report.sequence, entry);
      const message = messages.get(link) ?? { reports: [], bytes: 0 };
      messages.set(link, message);
      message.reports.push(entry.report);
      message.bytes += entry.bytes;
      if (message.bytes < FULL_BYTES) continue;
      link.send(message.reports);
      messages.delete(link);
    }
    for (const [link, { reports }] of messages) link.send(reports);
  }
}
