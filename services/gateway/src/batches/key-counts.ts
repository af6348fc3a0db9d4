import { SHEET_LIMITS } from '@karma-rpa/sheets/limits';

/** A row has three keys at most. */
const SLOTS = 4 * SHEET_LIMITS.rows;

/** Counts keys that are hashes in hex, by their first 96 bits, in memory of a fixed size. A Map would grow with the file. */
export class KeyCounts {
  /** Each slot has three words of a key, and its count. */
  private readonly words = new Uint32Array(4 * SLOTS);

  /** Returns the key's count, with this one. */
  add(key: string): number {
    return ++this.words[this.find(key) + 3]!;
  }

  get(key: string): number {
    return this.words[this.find(key) + 3]!;
  }

  private find(key: string): number {
    const wanted = [0, 8, 16].map((at) => parseInt(key.slice(at, at + 8), 16));
    for (let slot = wanted[0]! % SLOTS; ; slot = (slot + 1) % SLOTS) {
      const at = 4 * slot;
      if (this.words[at + 3] === 0) this.words.set(wanted, at);
      if (wanted.every((word, index) => this.words[at + index] === word)) return at;
    }
  }
}
