import { insertByRank, LARGE_BYTES, rankOf } from '@karma-rpa/runtime';

interface Message {
  bytes: number;
  read: () => void;
}

/** A client's large message, and all that it has sent since. */
interface Waiting {
  clientId: string;
  rank: number;
  messages: Message[];
}

const READ_MS = 5;

/**
 * Reading 4 MiB of JSON stops the event loop for a tenth of a second. So large messages are read in turns, with as
 * long a rest after each. What a client sends after a large message waits behind it.
 */
export class Inbox {
  waitingBytes = 0;
  /** Not by connection, since a list on a client's new one must not pass a result on its old one. */
  private readonly byClient = new Map<string, Waiting>();
  private readonly queue: Waiting[] = [];
  private next?: NodeJS.Timeout;

  get isEmpty(): boolean {
    return this.byClient.size === 0;
  }

  holdsMessagesOf(clientId: string): boolean {
    return this.byClient.has(clientId);
  }

  bytesOf(clientId: string): number {
    return this.byClient.get(clientId)?.messages.reduce((sum, { bytes }) => sum + bytes, 0) ?? 0;
  }

  add(clientId: string, bytes: number, read: () => void): void {
    const earlier = this.byClient.get(clientId);
    if (!earlier && bytes < LARGE_BYTES) return read();
    this.waitingBytes += bytes;
    if (earlier) earlier.messages.push({ bytes, read });
    else this.enqueue(clientId, [{ bytes, read }]);
    this.next ??= setTimeout(() => this.readSome());
  }

  /** Reads a client's messages at once, for when they cannot be kept waiting. */
  readAll(clientId: string): void {
    while (this.byClient.has(clientId)) this.readNext(this.byClient.get(clientId)!);
  }

  private enqueue(clientId: string, messages: Message[]): void {
    const waiting = { clientId, rank: rankOf(messages[0]!.bytes), messages };
    this.byClient.set(clientId, waiting);
    insertByRank(this.queue, waiting);
  }

  private readSome(): void {
    const startedAt = performance.now();
    while (this.queue[0] && performance.now() - startedAt < READ_MS) this.readNext(this.queue[0]);
    this.next = this.isEmpty ? undefined : setTimeout(() => this.readSome(), performance.now() - startedAt);
  }

  /** One large message, and the small ones behind it. */
  private readNext(waiting: Waiting): void {
    const { clientId, messages } = waiting;
    this.byClient.delete(clientId);
    this.queue.splice(this.queue.indexOf(waiting), 1);
    const nextLarge = messages.findIndex(({ bytes }, index) => index > 0 && bytes >= LARGE_BYTES);
    if (nextLarge > 0) this.enqueue(clientId, messages.splice(nextLarge));
    for (const { bytes, read } of messages) {
      this.waitingBytes -= bytes;
      read();
    }
  }
}

/** One for the process, like the event loop that it spares. */
export const inbox = new Inbox();
