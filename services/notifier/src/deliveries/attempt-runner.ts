import { Batcher, type Logger } from '@karma-rpa/runtime';
import type { Attempt, AttemptQueue } from './attempt-queue.ts';

/** Makes a queue's attempts, a number at a time. Each one that ends makes room for the next at once. */
export class AttemptRunner {
  private readonly underWay = new Set<Promise<void>>();
  /** One pass at a time, for all who asked during the last. */
  private readonly passes = new Batcher<void, void>({
    run: (asked) => this.startAttempts().then(() => asked),
    maxItems: Infinity,
  });
  private stopped = false;

  constructor(
    private readonly queue: Pick<AttemptQueue, 'take'>,
    private readonly concurrency: number,
    private readonly attempt: (attempt: Attempt) => Promise<void>,
    private readonly log: Logger,
  ) {}

  runOnce(): Promise<void> {
    return this.passes.add();
  }

  async drain(): Promise<void> {
    this.stopped = true;
    await Promise.allSettled([this.runOnce()]);
    await Promise.all(this.underWay);
  }

  private async startAttempts(): Promise<void> {
    const room = this.stopped ? 0 : this.concurrency - this.underWay.size;
    for (const attempt of room > 0 ? await this.queue.take(room) : []) {
      const work: Promise<void> = this.attempt(attempt)
        .catch((err: unknown) =>
          this.log.warn({ err, ...attempt }, 'an attempt went unrecorded and will be repeated'),
        )
        .finally(() => {
          this.underWay.delete(work);
          // If this pass fails, so does the chore's, which logs it.
          this.runOnce().catch(() => undefined);
        });
      this.underWay.add(work);
    }
  }
}
