import { AfterCommit, Fault, isInternal } from './fault.ts';
import { insertByRank, LARGE_BYTES, rankOf } from './large.ts';

export interface BatcherOptions<Item, Result> {
  /** Answers in the order of the items. If it throws, every item of that batch fails, unless it is `repeatable`. */
  run: (items: Item[]) => Promise<Result[]>;
  maxItems: number;
  /** How many batches may run at once. */
  concurrency?: number;
  /** Large items run in batches of their own, beside the small ones. An item may overtake a larger one. */
  bytesOf?: (item: Item) => number;
  /**
   * Whether the items of a failed batch may run again: `run` only reads, does no harm twice, or throws `AfterCommit`
   * where it would. A fault of ours then fails only the items that cause it.
   */
  repeatable?: boolean;
}

interface Waiting<Item, Result> {
  item: Item;
  bytes: number;
  rank: number;
  since: number;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

const MAX_BATCH_BYTES = 1024 * 1024;
const MAX_WAITING_BYTES = 256 * 1024 * 1024;
const MAX_WAITING_ITEMS = 20_000;
const MAX_WAIT_MS = 10_000;
const OVERLOAD_ITEMS = 1000;
const OVERLOAD_WAIT_MS = 2000;

export function overloaded(): Fault {
  return new Fault('unavailable', 'overloaded', 'The service is overloaded. Try again shortly.');
}

/** Items that run in the order of their ranks, or else of their arrival. */
class Lane<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private waitingBytes = 0;
  private running = 0;

  constructor(private readonly options: BatcherOptions<Item, Result>) {}

  get isOverloaded(): boolean {
    return (
      this.waiting.length >= OVERLOAD_ITEMS && performance.now() - this.waiting[0]!.since > OVERLOAD_WAIT_MS
    );
  }

  add(item: Item, bytes: number, rank = 0): Promise<Result> {
    if (this.waiting.length >= MAX_WAITING_ITEMS || this.waitingBytes >= MAX_WAITING_BYTES) {
      return Promise.reject(overloaded());
    }
    return new Promise((resolve, reject) => {
      this.waitingBytes += bytes;
      insertByRank(this.waiting, { item, bytes, rank, since: performance.now(), resolve, reject });
      if (this.waiting.length === 1) this.schedule();
    });
  }

  private schedule(): void {
    if (this.waiting.length === 0 || this.running >= (this.options.concurrency ?? 1)) return;
    this.running++;
    setImmediate(() => void this.runNext());
  }

  private take(): Waiting<Item, Result>[] {
    let taken = 0;
    let bytes = 0;
    while (taken < Math.min(this.waiting.length, this.options.maxItems) && bytes < MAX_BATCH_BYTES)
      bytes += this.waiting[taken++]!.bytes;
    this.waitingBytes -= bytes;
    return this.waiting.splice(0, taken);
  }

  private async runNext(): Promise<void> {
    const batch = this.take();
    this.schedule();
    await this.settle(batch);
    this.running--;
    this.schedule();
  }

  private async settle(entries: Waiting<Item, Result>[]): Promise<void> {
    const oldest = performance.now() - MAX_WAIT_MS;
    const batch = entries.filter(({ since, reject }) => since >= oldest || reject(overloaded()));
    if (batch.length === 0) return;
    try {
      const results = await this.options.run(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      const maySplit = this.options.repeatable && isInternal(error) && !(error instanceof AfterCommit);
      if (!maySplit || batch.length === 1) return batch.forEach(({ reject }) => reject(error));
      // Halving finds one bad item among a thousand in twenty runs, and keeps the order.
      const half = batch.length >> 1;
      await this.settle(batch.slice(0, half));
      await this.settle(batch.slice(half));
    }
  }
}

/**
 * Group commit with no timer: what arrives while one batch runs forms the next. An item never joins a
 * batch that has started, so its batch sees everything that was committed before it was added.
 */
export class Batcher<Item, Result> {
  private readonly small: Lane<Item, Result>;
  private readonly large: Lane<Item, Result>;

  constructor(private readonly options: BatcherOptions<Item, Result>) {
    this.small = new Lane(options);
    this.large = new Lane(options);
  }

  /** Whether small items come faster than they are done. A burst alone, or a short stall, is not that. */
  get isOverloaded(): boolean {
    return this.small.isOverloaded;
  }

  add(item: Item): Promise<Result> {
    const bytes = this.options.bytesOf?.(item) ?? 0;
    return bytes < LARGE_BYTES ? this.small.add(item, bytes) : this.large.add(item, bytes, rankOf(bytes));
  }
}
