import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS, LogTail, type EventAck } from '@karma-rpa/protocol';
import type { Calls } from '@karma-rpa/rpc';
import { LogLine, type Progress } from '@karma-rpa/rpc/dispatch';
import type { IntakeServiceService, ProgressReport } from '@karma-rpa/rpc/intake';
import { Batcher, isInternal } from '@karma-rpa/runtime';
import type { Connection } from '../connections/connection.ts';
import { Malformed, OUR_FAULT, type Ack } from './acks.ts';
import { NO_SUCH_JOB, readProgress, type ProgressEvent } from './read-progress.ts';

/** A connection's reports are stored once in this long, so its limits below are also its rate. */
const ROUND_MS = 200;
const MAX_JOBS_PER_ROUND = 16;
const MAX_WAITING_JOBS = 1000;
const MAX_WAITING_BYTES = 4 * LIMITS.logBurstBytes;
/** For all connections together, when dispatch is slow or away. */
const MAX_GATEWAY_BYTES = 64 * 1024 * 1024;
/** What an entry costs beside its lines. */
const ENTRY_BYTES = 512;
/** How long a result lets its job's last lines go first. */
const HEAD_START_MS = 500;

const NOT_STORED = new Malformed('The progress could not be stored now.', 'unavailable').toAck();

/** The events of one job since its last report, as one. */
interface Waiting {
  tail: LogTail;
  relative: boolean;
  progress?: Progress;
  acks: Ack[];
}

interface Backlog {
  waiting: Map<string, Waiting>;
  /** Each job's report that is on its way. The next goes after it, so that lines keep their order. */
  sending: Map<string, Promise<void>>;
  bytes: number;
}

/** Passes progress and logs on to dispatch, apart from results. What does not fit is dropped, oldest first. */
export class ProgressRelay {
  private readonly backlogs = new Map<Connection, Backlog>();
  private readonly store: Batcher<ProgressReport, boolean>;
  private bytes = 0;

  constructor(intake: Calls<IntakeServiceService>) {
    this.store = new Batcher({
      run: async (reports) => (await intake.recordProgress({ reports })).stored,
      maxItems: 50,
      concurrency: 2,
    });
  }

  get isEmpty(): boolean {
    return this.backlogs.size === 0;
  }

  onProgress(connection: Connection, text: string | undefined, ack?: Ack): void {
    const event = readProgress(text);
    if (event instanceof Malformed) return ack?.(event.toAck());
    const offered = connection.jobs.get(event.jobId);
    if (offered && !offered.hasReported) {
      // However many jobs a machine gets through, each may send its last lines without that being a flood.
      offered.hasReported = true;
      connection.budget.grant(1, LIMITS.logBurstBytes + 8 * LIMITS.logLineLength);
    }

    const known = this.backlogs.get(connection);
    const backlog: Backlog = known ?? { waiting: new Map(), sending: new Map(), bytes: 0 };
    const isFull =
      backlog.waiting.size + backlog.sending.size >= MAX_WAITING_JOBS || this.bytes > MAX_GATEWAY_BYTES;
    if (isFull && !backlog.waiting.has(event.jobId)) return ack?.(NOT_STORED);
    this.add(backlog, event, ack);
    if (!known) void this.work(connection, backlog);
  }

  /** For a result: sends its job's waiting lines now. Undefined if there are none, as for most jobs. */
  flush(connection: Connection, jobId: string): Promise<void> | undefined {
    const backlog = this.backlogs.get(connection);
    const sent = backlog && this.send(connection.clientId, backlog, jobId);
    return sent && Promise.race([sent, sleep(HEAD_START_MS)]);
  }

  private add(backlog: Backlog, { jobId, progress, lines, offset }: ProgressEvent, ack?: Ack): void {
    const known = backlog.waiting.get(jobId);
    const waiting: Waiting = known ?? { tail: new LogTail(), relative: true, acks: [] };
    backlog.waiting.set(jobId, waiting);
    const { tail } = waiting;
    const before = tail.bytes;
    waiting.progress = progress ?? waiting.progress;
    if (ack) waiting.acks.push(ack);

    if (tail.lastNumber === 0) waiting.relative = offset === undefined;
    const base = waiting.relative || offset === undefined ? tail.lastNumber : offset;
    for (let at = Math.max(0, lines.length - LIMITS.logBurstLines); at < lines.length; at++)
      tail.add(lines[at]!, base + at + 1);
    tail.shrinkTo(this.bytes > MAX_GATEWAY_BYTES ? before : MAX_WAITING_BYTES - backlog.bytes + before);
    const grown = tail.bytes - before + (known ? 0 : ENTRY_BYTES);
    backlog.bytes += grown;
    this.bytes += grown;
  }

  /** It outlives the connection, whose last words may say why it ended. */
  private async work(connection: Connection, backlog: Backlog): Promise<void> {
    this.backlogs.set(connection, backlog);
    // Events that came together are stored together.
    await new Promise(setImmediate);
    while (backlog.waiting.size + backlog.sending.size > 0) {
      const jobIds = [...backlog.waiting.keys()].slice(0, MAX_JOBS_PER_ROUND);
      const sent = jobIds.map((jobId) => this.send(connection.clientId, backlog, jobId)!);
      await Promise.all([...sent, sleep(ROUND_MS)]);
    }
    this.backlogs.delete(connection);
  }

  /** Resolves once nothing of the job is on its way. */
  private send(clientId: string, backlog: Backlog, jobId: string): Promise<void> | undefined {
    const waiting = backlog.waiting.get(jobId);
    const earlier = backlog.sending.get(jobId);
    if (!waiting) return earlier;
    backlog.waiting.delete(jobId);
    const { tail, relative, progress, acks } = waiting;
    const bytes = tail.bytes + ENTRY_BYTES;
    backlog.bytes -= bytes;

    const lines = tail.lines.map(({ number, text }) => LogLine.create({ number, text }));
    const sent: Promise<void> = Promise.resolve(earlier)
      .then(() => this.store.add({ clientId, jobId, progress, lines, relative }))
      .then(
        (stored): EventAck => (stored ? { success: true } : NO_SUCH_JOB.toAck()),
        (error: unknown) => (isInternal(error) ? OUR_FAULT : NOT_STORED),
      )
      .then((answer) => {
        this.bytes -= bytes;
        if (backlog.sending.get(jobId) === sent) backlog.sending.delete(jobId);
        for (const ack of acks) ack(answer);
      });
    backlog.sending.set(jobId, sent);
    return sent;
  }
}
