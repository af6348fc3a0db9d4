const NOTHING = Buffer.alloc(0);

/** Gathers bytes in one buffer, so that a million tiny chunks cost no more than a few large ones. */
export class Bytes {
  length = 0;
  private buffer = NOTHING;

  get all(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  add(chunk: Buffer): void {
    const length = this.length + chunk.length;
    if (length > this.buffer.length) {
      const grown = Buffer.allocUnsafe(Math.max(length, 2 * this.length));
      this.all.copy(grown);
      this.buffer = grown;
    }
    this.length += chunk.copy(this.buffer, this.length);
  }
}
