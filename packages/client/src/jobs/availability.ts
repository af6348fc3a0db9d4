import { messageOf } from '../errors.ts';

const RECHECK_MS = 1000;

/** Whether the machine takes work. A stop is for good, and trouble with the disk ends when that is mended. */
export class Availability {
  private isStopping = false;
  private trouble?: string;
  private recheck?: NodeJS.Timeout;

  constructor(
    private readonly host: { onAvailabilityChange(): void; warn(message: string): void },
    /** Throws if a job could not be recorded now. */
    private readonly checkJournal: () => void,
  ) {}

  /** Why it takes none. */
  get refusal(): string | undefined {
    return this.isStopping ? 'The client is shutting down.' : this.trouble;
  }

  stop(): void {
    if (this.isStopping) return;
    this.isStopping = true;
    clearInterval(this.recheck);
    this.host.onAvailabilityChange();
  }

  /** Takes no work until the journal can be written again. */
  suspend(error: unknown): void {
    if (this.refusal) return;
    this.trouble = `The machine could not record a job, so it takes none until its disk is mended: ${messageOf(error)}`;
    this.recheck = setInterval(() => this.check(), RECHECK_MS).unref();
    this.host.warn(this.trouble);
    this.host.onAvailabilityChange();
  }

  /** Suspends or resumes, by what the journal can do now. */
  check(): void {
    try {
      this.checkJournal();
    } catch (error) {
      return this.suspend(error);
    }
    if (!this.trouble || this.isStopping) return;
    this.trouble = undefined;
    clearInterval(this.recheck);
    this.host.warn('The machine can record jobs again, and takes them.');
    this.host.onAvailabilityChange();
  }
}
