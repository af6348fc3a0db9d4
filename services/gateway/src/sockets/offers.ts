import { cleanText, EVENTS, LIMITS, RawJson } from '@karma-rpa/protocol';
import { GATEWAY_ID_HEADER } from '@karma-rpa/rpc';
import {
  ReceiptKind,
  ReportKind,
  type BacklogQuestion,
  type CancelNotice,
  type Inquiry,
  type LinkRequest,
  type Offer,
} from '@karma-rpa/rpc/gateway';
import { unavailable } from '@karma-rpa/runtime';
import { Link, type LinkStream } from '../links/link.ts';
import type { Outbox } from '../links/outbox.ts';
import { describeBacklog } from './backlog.ts';
import type { Connection } from './connections/connection.ts';
import type { Connections } from './connections/connections.ts';
import { inbox } from './connections/inbox.ts';
import { probe } from './connections/probe.ts';
import { isHoldingOffers } from './connections/rebalancer.ts';

type Answer = { accepted?: unknown; error?: unknown } | null | undefined;

/** Hands offers to machines, and reports what they answer. */
export class Offers {
  constructor(
    private readonly connections: Connections,
    private readonly outbox: Outbox,
    private readonly probeTimeoutMs: number,
  ) {}

  /** Serves the stream from one dispatch replica. */
  acceptLink(stream: LinkStream, gatewayId: string): void {
    if (stream.metadata.get(GATEWAY_ID_HEADER)[0] !== gatewayId) {
      return void stream.emit('error', unavailable(new Error('another gateway now has this address')));
    }
    const onMessage = (message: LinkRequest): void => {
      for (const receipt of message.receipts) this.outbox.receive(receipt);
      for (const offer of message.offers) this.deliver(offer, link);
      for (const inquiry of message.inquiries) void this.inquire(inquiry);
      for (const notice of message.cancelNotices) this.askToStop(notice);
      for (const question of message.backlogQuestions) void this.answer(question, link);
    };
    const link: Link = new Link(stream, onMessage, () => this.outbox.links.delete(link));
    this.outbox.links.add(link);
  }

  private deliver(offer: Offer, link: Link): void {
    const { jobId, clientId, offerNumber, attempt } = offer;
    const report = (kind: ReportKind, error = ''): void =>
      this.outbox.add({ kind, clientId, jobId, offerNumber, error }, link);

    const connection = this.connections.get(offer.connectionId);
    // Dispatch offers it again, unless the job has ended meanwhile.
    if (performance.now() > offer.deadlineClockMs) return report(ReportKind.REPORT_KIND_MOVING);
    if (this.isBetweenSockets(offer.connectionId, connection)) return report(ReportKind.REPORT_KIND_MOVING);
    if (!connection?.isWritable || connection.clientId !== clientId || !connection.takes(offer))
      return report(ReportKind.REPORT_KIND_NOT_DELIVERED);

    const job = {
      accepted: false,
      link,
      offerNumber,
      attempt,
      leewayMs: offer.deadlineClockMs - performance.now(),
      hasResult: false,
    };
    connection.jobs.set(jobId, job);
    connection.budget.grant(2);
    const payload = {
      jobId,
      capabilityName: offer.capability,
      input: new RawJson(offer.inputJson),
      ...(offer.files.length > 0 && { files: offer.files }),
      ...(offer.revision && { revision: offer.revision }),
      ...(attempt > 1 && { attempt }),
      ...connection.clock.stamp(job.leewayMs),
    };
    const onAnswer = (answer: Answer): void => {
      // Anything but a plain yes or no leaves the job in doubt, like no answer.
      if (answer?.accepted === true) {
        job.accepted = true;
        if (!job.hasResult) report(ReportKind.REPORT_KIND_ACCEPTED);
      } else if (answer?.accepted === false && connection.jobs.delete(jobId)) {
        const error = typeof answer.error === 'string' ? cleanText(answer.error, LIMITS.errorLength) : '';
        // A machine that has listed the job as running cannot vouch that it never started.
        report(job.accepted ? ReportKind.REPORT_KIND_NOT_RUNNING : ReportKind.REPORT_KIND_REJECTED, error);
      }
    };
    // No timeout: dispatch keeps the deadline, and a late answer still tells us about the slot.
    connection.socket.emit(EVENTS.dispatch, payload, (answer: Answer) =>
      inbox.add(clientId, 0, () => onAnswer(answer)),
    );
  }

  private async answer({ id, jobs }: BacklogQuestion, link: Link): Promise<void> {
    link.send([], { id, jobs: await describeBacklog(jobs, this.connections, this.outbox) });
  }

  private askToStop({ jobId, connectionId, isEarly }: CancelNotice): void {
    const connection = this.connections.get(connectionId);
    if (!connection?.canCancel || !connection.isWritable || connection.askedToStop?.has(jobId)) return;
    // Right behind the offer, a frozen client reads it before it starts. Others expect no cancel before their ack.
    if (isEarly && !(connection.clock.isKnown && connection.jobs.has(jobId))) return;
    (connection.askedToStop ??= new Set()).add(jobId);
    connection.socket.emit(EVENTS.cancel, { jobId });
  }

  /** The ping queues behind the offer, so a machine that answers it has had the offer, and let it lie. */
  private async inquire({ jobId, connectionId }: Inquiry): Promise<void> {
    const connection = this.connections.get(connectionId);
    if (!(await probe(connection, this.probeTimeoutMs)) || !connection) return;
    if (connection.jobs.get(jobId)?.accepted || inbox.holdsMessagesOf(connection.clientId)) return;
    connection.jobs.delete(jobId);
    this.outbox.add({ kind: ReportKind.REPORT_KIND_NOT_RUNNING, clientId: connection.clientId, jobId });
  }

  /** A job that is never reported would keep its machine busy for good. Dispatch knows if it has lost its slot. */
  async forgetReleased(leaving: Connection[]): Promise<void> {
    const asked = leaving.flatMap(({ clientId, jobs }) =>
      [...jobs.keys()].map(async (jobId) => {
        const question = { kind: ReportKind.REPORT_KIND_ASK_SLOT, clientId, jobId };
        const receipt = await new Promise((resolve) => this.outbox.add(question, undefined, resolve));
        if (receipt === ReceiptKind.RECEIPT_KIND_UNKNOWN_JOB) jobs.delete(jobId);
      }),
    );
    await Promise.all(asked);
  }

  private isBetweenSockets(id: string, connection: Connection | undefined): boolean {
    if (!connection) return this.connections.wasMoved(id);
    // The registry names a connection as the route a moment before its handshake ends here.
    return connection.phase === 'handshake' || isHoldingOffers(connection);
  }
}
