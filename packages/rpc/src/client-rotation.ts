import type { Client } from '@grpc/grpc-js';

const CONNECT_MS = 5000;

/**
 * The gRPC client in use. grpc-js looks a name up again only when a connection drops, so a fresh client takes over
 * now and then, and finds the new replicas. Having servers end old connections would do that too, but grpc-js then
 * cuts the calls that are open on them at its next keepalive.
 */
export class ClientRotation {
  private current: Client;
  private refreshedAt = performance.now();
  /** Each client that is not closed, with its open calls. */
  private readonly openCalls = new Map<Client, number>();

  constructor(
    private readonly create: () => Client,
    private readonly refreshMs = 30_000,
  ) {
    this.current = this.open();
  }

  /** The client to make a call on. Give it back once the call has ended. */
  borrow(): Client {
    if (performance.now() - this.refreshedAt > this.refreshMs) this.refresh();
    this.count(this.current, 1);
    return this.current;
  }

  giveBack(client: Client): void {
    this.count(client, -1);
  }

  /** grpc-js waits for ever on a frozen replica's handshake. Calls in flight outlive their client. */
  replace(stuck: Client): void {
    if (this.current !== stuck || !this.openCalls.delete(stuck)) return;
    this.current = this.open();
    stuck.close();
  }

  close(): void {
    this.refreshedAt = Infinity;
    for (const client of this.openCalls.keys()) client.close();
    this.openCalls.clear();
  }

  private open(): Client {
    const client = this.create();
    this.openCalls.set(client, 0);
    return client;
  }

  /** The old client stays unless the new one connects, so an outage of DNS costs nothing. */
  private refresh(): void {
    this.refreshedAt = performance.now();
    const fresh = this.open();
    fresh.waitForReady(Date.now() + CONNECT_MS, (error) => {
      const retired = error ? fresh : this.current;
      if (!error) this.current = fresh;
      this.count(retired, 0);
    });
  }

  private count(client: Client, change: number): void {
    const before = this.openCalls.get(client);
    if (before === undefined) return;
    this.openCalls.set(client, before + change);
    if (client === this.current || before + change > 0) return;
    this.openCalls.delete(client);
    client.close();
  }
}
