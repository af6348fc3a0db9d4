import { isUtf8 } from 'node:buffer';
import { IncomingPacket } from './incoming-packet.ts';

// A frame's first two bytes (RFC 6455, section 5.2).
const [FINAL, RESERVED, OPCODE, CONTROL, CONTINUATION] = [0x80, 0x70, 0x0f, 0x08, 0];
const [MASKED, LENGTH, LENGTH_IN_2_BYTES, LENGTH_IN_8_BYTES] = [0x80, 0x7f, 126, 127];
const MASK_BYTES = 4;
const SMALL_BYTES = 64 * 1024;

function lengthBytes(second: number): number {
  const length = second & LENGTH;
  return length === LENGTH_IN_8_BYTES ? 8 : length === LENGTH_IN_2_BYTES ? 2 : 0;
}

function payloadBytes(chunk: Buffer, at: number): number {
  const size = lengthBytes(chunk[at + 1]!);
  if (size === 0) return chunk[at + 1]! & LENGTH;
  return size === 2 ? chunk.readUInt16BE(at + 2) : Number(chunk.readBigUInt64BE(at + 2));
}

/** In place. `offset` is how many bytes of the frame's payload came before. */
function unmask(payload: Buffer, mask: Buffer, offset: number): void {
  for (let at = 0; at < payload.length; at++) payload[at]! ^= mask[(offset + at) & 3]!;
}

/** Its mask is zero, which leaves the payload as it is. */
function frameOf(opcode: number, payload: Buffer): Buffer {
  const header = Buffer.allocUnsafe(2 + 8 + MASK_BYTES).fill(0);
  header.set([FINAL | opcode, MASKED | LENGTH_IN_8_BYTES]);
  header.writeUInt32BE(payload.length, 6);
  return Buffer.concat([header, payload]);
}

/**
 * Stands between a socket and the WebSocket library, which can only buffer a message whole or close the connection.
 * Each message is gathered here, and passed on as one frame. Control frames pass untouched, and so do those that the
 * library will refuse.
 */
export class FrameFilter {
  private partOfHeader?: Buffer;
  private bytesLeft = 0;
  private packet?: IncomingPacket;
  /** Set while a frame of `packet` is being read. */
  private gathering?: { mask: Buffer; offset: number; isFinal: boolean };

  constructor(private readonly forward: (bytes: Buffer) => void) {}

  write(bytes: Buffer): void {
    const chunk = this.partOfHeader ? Buffer.concat([this.partOfHeader, bytes]) : bytes;
    this.partOfHeader = undefined;
    let [passedTo, at] = [0, 0];
    while (at < chunk.length) {
      const frameAt = at;
      if (this.bytesLeft === 0) {
        const second = chunk[at + 1] ?? 0;
        const headerBytes = 2 + lengthBytes(second) + (second & MASKED ? MASK_BYTES : 0);
        if (at + headerBytes > chunk.length) {
          this.partOfHeader = Buffer.from(chunk.subarray(at));
          break;
        }
        this.beginFrame(chunk, at, (at += headerBytes));
      }
      const end = Math.min(chunk.length, at + this.bytesLeft);
      this.bytesLeft -= end - at;
      if (this.gathering) {
        if (passedTo < frameAt) this.forward(chunk.subarray(passedTo, frameAt));
        passedTo = end;
        this.gather(chunk.subarray(at, end));
      }
      at = end;
    }
    if (passedTo < at) this.forward(chunk.subarray(passedTo, at));
  }

  private beginFrame(chunk: Buffer, at: number, payloadAt: number): void {
    const first = chunk[at]!;
    const [isFinal, opcode] = [(first & FINAL) !== 0, first & OPCODE];
    this.bytesLeft = payloadBytes(chunk, at);
    const isMalformed =
      first & RESERVED ||
      !(chunk[at + 1]! & MASKED) ||
      (opcode === CONTINUATION) !== (this.packet !== undefined);
    if (opcode & CONTROL || isMalformed) return;

    const mask = chunk.subarray(payloadAt - MASK_BYTES, payloadAt);
    // Nearly every message is text, in one frame of one read. Copying those would cost an idle fleet memory.
    if (
      isFinal &&
      !this.packet &&
      payloadAt + this.bytesLeft <= chunk.length &&
      this.bytesLeft <= SMALL_BYTES
    ) {
      const payload = chunk.subarray(payloadAt, payloadAt + this.bytesLeft);
      unmask(payload, mask, 0);
      mask.fill(0);
      if (isUtf8(payload)) return;
    }
    this.packet ??= new IncomingPacket((payload) => this.forward(frameOf(opcode, payload)), this.bytesLeft);
    this.gathering = { mask, offset: 0, isFinal };
  }

  private gather(payload: Buffer): void {
    const frame = this.gathering!;
    const { mask, offset } = frame;
    unmask(payload, mask, offset);
    frame.offset = (offset + payload.length) & 3;
    this.packet!.write(payload);
    if (this.bytesLeft > 0) return;
    this.gathering = undefined;
    if (!frame.isFinal) return;
    this.packet!.end();
    this.packet = undefined;
  }
}
