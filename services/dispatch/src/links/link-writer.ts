import type { Writable } from 'node:stream';
import type { LinkRequest, Offer, Receipt } from '@karma-rpa/rpc/gateway';
import { insertByRank, LARGE_BYTES, rankOf } from '@karma-rpa/runtime';

/** No caller waits for a receipt, so it waits this long for a message to ride on. */
const LINGER_MS = 10;
const FULL_BYTES = 1024 * 1024;

const emptyRequest = (): LinkRequest => ({
  offers: [],
  receipts: [],
  inquiries: [],
  cancelNotices: [],
  backlogQuestions: [],
  noMoreOffers: false,
});

/**
 * Writes one message per event-loop turn to a link's stream. Large offers wait here, and go 1 MiB at a time once the
 * last have left, so that nothing small finds more than that ahead of it.
 */
export class LinkWriter {
  private outgoing = emptyRequest();
  private offerBytes = 0;
  private readonly large: { offer: Offer; rank: number }[] = [];
  private isWritingLarge = false;
  private sending?: NodeJS.Immediate;
  private linger?: NodeJS.Timeout;

  constructor(private readonly stream: Writable) {}

  /** To add to. It goes at the end of this turn. */
  nextMessage(): LinkRequest {
    this.sending ??= setImmediate(() => {
      this.stream.write(this.outgoing);
      clearTimeout(this.linger);
      this.outgoing = emptyRequest();
      this.offerBytes = 0;
      this.sending = this.linger = undefined;
      this.writeLarge();
    });
    return this.outgoing;
  }

  addReceipt(receipt: Receipt, isAwaited: boolean): void {
    this.outgoing.receipts.push(receipt);
    if (isAwaited) this.nextMessage();
    else this.linger ??= setTimeout(() => this.nextMessage(), LINGER_MS);
  }

  addOffer(offer: Offer): void {
    const { offers } = this.nextMessage();
    const bytes = offer.inputJson.length;
    if (bytes >= LARGE_BYTES || this.offerBytes >= FULL_BYTES)
      return insertByRank(this.large, { offer, rank: rankOf(bytes) });
    this.offerBytes += bytes;
    offers.push(offer);
  }

  holdsOfferOf(jobId: string): boolean {
    return this.large.some(({ offer }) => offer.jobId === jobId);
  }

  /** Gives back the offers that have not been written. */
  takeOffers(): Offer[] {
    return [...this.outgoing.offers.splice(0), ...this.large.splice(0).map(({ offer }) => offer)];
  }

  private writeLarge(): void {
    if (this.isWritingLarge || this.large.length === 0) return;
    const message = emptyRequest();
    for (let bytes = 0; bytes < FULL_BYTES && this.large.length > 0;) {
      const { offer } = this.large.shift()!;
      bytes += offer.inputJson.length;
      message.offers.push(offer);
    }
    this.isWritingLarge = true;
    this.stream.write(message, () => {
      this.isWritingLarge = false;
      setImmediate(() => this.writeLarge());
    });
  }
}
