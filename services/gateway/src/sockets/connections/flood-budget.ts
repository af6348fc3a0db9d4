const CAPACITY = 20_000;
const REFILL_PER_MS = 0.1;
const BYTES_PER_UNIT = 4096;

/**
 * What a socket may send unasked: a burst of 20,000 packets or 80 MiB, then 100 packets or 400 KiB a second.
 * Acks and results of the jobs that we offered are paid for by us.
 */
export class FloodBudget {
  private balance = CAPACITY;
  private updatedAt = performance.now();

  /** False once the socket is flooding. */
  spend(bytes: number): boolean {
    const now = performance.now();
    const refilled = Math.min(CAPACITY, this.balance + (now - this.updatedAt) * REFILL_PER_MS);
    this.balance = Math.max(this.balance, refilled) - 1 - bytes / BYTES_PER_UNIT;
    this.updatedAt = now;
    return this.balance >= 0;
  }

  /** For bytes that turn out later to be unasked. The next packet pays for them. */
  charge(bytes: number): void {
    this.balance -= bytes / BYTES_PER_UNIT;
  }

  grant(packets: number, bytes = 0): void {
    this.balance = Math.min(2 * CAPACITY, this.balance + packets + bytes / BYTES_PER_UNIT);
  }
}
