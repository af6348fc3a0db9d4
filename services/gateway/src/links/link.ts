import type { ServerDuplexStream } from '@grpc/grpc-js';
import type { BacklogAnswer, LinkRequest, LinkResponse, Report } from '@karma-rpa/rpc/gateway';

export type LinkStream = ServerDuplexStream<LinkRequest, LinkResponse>;

const TICK_MS = 1000;
/** Short enough for an ack to reach another replica before its 5 s are over. */
const STALE_MS = 2500;

/** The stream from one dispatch replica. We tick on it, and the replica echoes. */
export class Link {
  /** Whether the replica has confirmed that it offers no more. */
  offersEnded = false;
  private heardAt = performance.now();
  private open = true;
  private closing = false;

  constructor(
    private readonly stream: LinkStream,
    onMessage: (message: LinkRequest) => void,
    onEnd: () => void,
  ) {
    const ticks = setInterval(() => this.send([]), TICK_MS);
    const end = (): void => {
      this.open = false;
      clearInterval(ticks);
      onEnd();
    };
    stream.on('data', (message: LinkRequest) => {
      this.heardAt = performance.now();
      onMessage(message);
      this.offersEnded ||= message.noMoreOffers;
    });
    for (const event of ['cancelled', 'error', 'end']) stream.on(event, end);
    if (stream.cancelled) setImmediate(end);
    else this.send([]);
  }

  get isUp(): boolean {
    return this.open && performance.now() - this.heardAt < STALE_MS;
  }

  send(reports: Report[], backlogAnswer?: BacklogAnswer): void {
    if (this.open)
      this.stream.write({ clockMs: performance.now(), reports, closing: this.closing, backlogAnswer });
  }

  /** Asks the replica to stop offering, so that no offer is in flight when we exit. */
  stopOffers(): void {
    if (this.closing) return;
    this.closing = true;
    this.send([]);
  }
}
