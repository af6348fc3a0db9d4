import { EVENTS, LIMITS, type EventAck } from '@karma-rpa/protocol';
import type { Socket } from 'socket.io-client';
import type { JobLog } from '../jobs/job-log.ts';

// A round of these sizes, at this pace, stays well within what the server lets a socket send.
const ROUND_MS = 250;
const ROUND_EVENTS = 8;
const BYTES_PER_MS = 150;
const ACK_TIMEOUT_MS = 15_000;
/** The server pays for the last lines of the jobs that it offered on this socket. Those of others count as a flood. */
const MAX_CARRIED_OVER = 300;

/**
 * Sends progress and logs over one socket, job by job in turn. A round starts only when the last is acked, so
 * however slow the link, no backlog stands ahead of a result.
 */
export class ProgressSender {
  private readonly due = new Set<string>();
  private readonly pastAllowance: Set<string>;
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly socket: Socket,
    private readonly logs: Map<string, JobLog>,
    carriedOver: string[],
  ) {
    this.pastAllowance = new Set(carriedOver.slice(MAX_CARRIED_OVER));
    for (const jobId of logs.keys()) this.schedule(jobId);
  }

  schedule(jobId: string): void {
    this.due.add(jobId);
    this.timer ??= setTimeout(() => void this.round());
  }

  /** Sends what is left of the job's log now, ahead of its result. */
  flush(jobId: string): void {
    const log = this.logs.get(jobId);
    if (!log || log.isEmpty || this.pastAllowance.has(jobId)) return;
    this.due.delete(jobId);
    void this.send(jobId, log.read());
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private async round(): Promise<void> {
    const acks: Promise<void>[] = [];
    let bytes = 0;
    for (const jobId of this.due) {
      if (acks.length === ROUND_EVENTS || bytes >= LIMITS.logBurstBytes) break;
      this.due.delete(jobId);
      const log = this.logs.get(jobId);
      if (!log || log.isEmpty) continue;
      const part = log.read();
      bytes += part.bytes;
      acks.push(this.send(jobId, part));
    }
    if (acks.length === 0) return (this.timer = undefined);
    await Promise.all(acks);
    if (!this.closed)
      this.timer = setTimeout(() => void this.round(), Math.max(ROUND_MS, bytes / BYTES_PER_MS));
  }

  private async send(jobId: string, { event, forget }: ReturnType<JobLog['read']>): Promise<void> {
    const ack = (await this.socket
      .timeout(ACK_TIMEOUT_MS)
      .emitWithAck(EVENTS.progress, { jobId, ...event })
      .catch(() => undefined)) as EventAck | undefined;
    if (ack && (ack.success || ack.reason !== 'unavailable')) forget();
    else if (!this.closed) this.schedule(jobId);
  }
}
