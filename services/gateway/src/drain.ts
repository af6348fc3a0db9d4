import { setTimeout as sleep } from 'node:timers/promises';
import { startChore, type Logger } from '@karma-rpa/runtime';
import type { CloseReporter } from './sockets/close-reporter.ts';
import type { Forwarder } from './cluster/forwarder.ts';
import type { Lease } from './sockets/lease.ts';
import type { PublicServer } from './public-server.ts';
import type { Outbox } from './links/outbox.ts';
import type { Connections } from './sockets/connections.ts';
import type { Notices } from './sockets/notices.ts';
import type { Rebalancer } from './sockets/rebalancer.ts';
import type { ProgressRelay } from './sockets/events/on-progress.ts';
import type { Results } from './sockets/events/on-result.ts';

interface Drained {
  lease: Lease;
  rebalancer: Rebalancer;
  notices: Notices;
  forwarder: Forwarder;
  connections: Connections;
  server: PublicServer;
  closeReporter: CloseReporter;
  results: Results;
  progress: ProgressRelay;
  outbox: Outbox;
}

/** Owners are also called at this interval, so that a drain does not wait for Redis. */
const DIRECT_DETACH_MS = 2000;

async function until(done: () => boolean): Promise<void> {
  while (!done()) await sleep(50);
}

/** Empties the gateway without failing a dispatch or losing a result. */
export async function drain(gateway: Drained, delayMs: number, log: Logger): Promise<void> {
  const { lease, rebalancer, notices, forwarder, connections } = gateway;
  const { server, closeReporter, results, progress, outbox } = gateway;
  lease.isDraining = true;
  // Machines that we moved now would be sent straight back by a load balancer that has not noticed yet.
  await sleep(delayMs);

  startChore('move machines', 500, log, () => {
    rebalancer.keepAtMost(0);
    // A forwarded session depends on this gateway too, so its owner must let go of it.
    if (!forwarder.isIdle) notices.send('detachSessions', forwarder.sessionIds);
  });
  setInterval(() => void forwarder.askOwnersToDetach(), DIRECT_DETACH_MS);
  // The port stays open until now, because our polling machines reach us through it.
  await until(() => connections.size === 0);
  server.http.close();
  await until(() => server.isIdle && progress.isEmpty && closeReporter.isEmpty && connections.size === 0);

  await until(() => {
    for (const link of outbox.links) link.stopOffers();
    return (
      results.isEmpty && outbox.isEmpty && [...outbox.links].every((link) => link.offersEnded || !link.isUp)
    );
  });
}
