import { isUtf8 } from 'node:buffer';
import { EVENTS, LIMITS } from '@karma-rpa/protocol';
import { Bytes } from './bytes.ts';
import { HEAD_BYTES, Shortener } from './shortener.ts';

/** No heartbeat can pass a packet, so one that takes longer would cost its connection before it had ended its job. */
const MAX_SHORTENING_MS = 30_000;

/** Such a result would close a WebSocket, and over polling it would succeed with its characters replaced. */
function isUndecodableResult(packet: Buffer): boolean {
  return !isUtf8(packet) && packet.subarray(0, HEAD_BYTES).includes(`["${EVENTS.result}"`);
}

/** One Engine.IO packet as it arrives. It is delivered once: whole, or shortened if it is too large or no text. */
export class IncomingPacket {
  private bytes? = new Bytes();
  private shortener?: Shortener;
  private readonly startedAt = performance.now();

  constructor(
    private readonly deliver: (packet: Buffer) => void,
    private readonly announcedBytes = 0,
  ) {}

  write(chunk: Buffer): void {
    if (this.shortener) {
      this.shortener.write(chunk);
      if (performance.now() - this.startedAt > MAX_SHORTENING_MS) this.end();
    }
    if (!this.bytes) return;
    const length = this.bytes.length + chunk.length;
    const isOversize = Math.max(length, this.announcedBytes) > LIMITS.socketMessageBytes;
    if (!isOversize || this.bytes.length < HEAD_BYTES) return this.bytes.add(chunk);
    this.shortener = new Shortener(this.bytes.all);
    this.bytes = undefined;
    this.shortener.write(chunk);
  }

  end(): void {
    if (this.bytes && isUndecodableResult(this.bytes.all)) this.shortener = new Shortener(this.bytes.all);
    const packet = this.shortener ? Buffer.from(this.shortener.end()) : this.bytes?.all;
    this.shortener = this.bytes = undefined;
    if (packet) this.deliver(packet);
  }
}
