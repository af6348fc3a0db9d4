import { LARGE_BYTES } from '@karma-rpa/runtime';

interface Message {
  bytes: number;
  read: () => void;
}

/**
 * Reading 4 MiB of JSON stops the event loop for a tenth of a second. So large messages are read one at a time, with
 * as long a rest after each. Clients take turns, and what a client sends after a large message waits behind it.
 */
export class Inbox {
  waitingBytes = 0;
  /** By client, since a list on its new connection must not pass a result on its old one. */
  private readonly waiting = new Map<string, Message[]>();
  private next?: NodeJS.Timeout;

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  holdsMessagesOf(clientId: string): boolean {
    return this.waiting.has(clientId);
  }

  bytesOf(clientId: string): number {
    return this.waiting.get(clientId)?.reduce((sum, { bytes }) => sum + bytes, 0) ?? 0;
  }

  add(clientId: string, bytes: number, read: () => void): void {
    const earlier = this.waiting.get(clientId);
    if (!earlier && bytes < LARGE_BYTES) return read();
    this.waitingBytes += bytes;
    if (earlier) earlier.push({ bytes, read });
    else this.waiting.set(clientId, [{ bytes, read }]);
    this.next ??= setTimeout(() => this.takeTurn());
  }

  /** Reads a client's messages at once, for when they cannot be kept waiting. */
  readAll(clientId: string): void {
    while (this.waiting.has(clientId)) this.readNext(clientId);
  }

  private takeTurn(): void {
    const startedAt = performance.now();
    const [clientId] = this.waiting.keys();
    if (clientId !== undefined) this.readNext(clientId);
    this.next = this.isEmpty ? undefined : setTimeout(() => this.takeTurn(), performance.now() - startedAt);
  }

  /** One large message, and the small ones behind it. */
  private readNext(clientId: string): void {
    const messages = this.waiting.get(clientId)!;
    this.waiting.delete(clientId);
    const nextLarge = messages.findIndex(({ bytes }, index) => index > 0 && bytes >= LARGE_BYTES);
    if (nextLarge > 0) this.waiting.set(clientId, messages.splice(nextLarge));
    for (const { bytes, read } of messages) {
      this.waitingBytes -= bytes;
      read();
    }
  }
}

/** One for the process, like the event loop that it spares. */
export const inbox = new Inbox();
