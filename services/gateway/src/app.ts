import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { joinHostPort, Peer, RpcServer, Security } from '@karma-rpa/rpc';
import { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import { IntakeServiceService } from '@karma-rpa/rpc/intake';
import { ClusterServiceService, MachineServiceService } from '@karma-rpa/rpc/registry';
import { listen, startChore, type Logger, type Service } from '@karma-rpa/runtime';
import { CloseReporter } from './sockets/close-reporter.ts';
import { Forwarder } from './cluster/forwarder.ts';
import { clusterHandlers } from './cluster/handlers.ts';
import { Lease } from './sockets/lease.ts';
import { GatewayDirectory } from './cluster/gateway-directory.ts';
import type { Config } from './config.ts';
import { drain } from './drain.ts';
import { createApi } from './http/api.ts';
import { PublicServer } from './public-server.ts';
import { Outbox } from './links/outbox.ts';
import { Connections } from './sockets/connections.ts';
import { EventRouter } from './sockets/events/router.ts';
import { Handshake } from './sockets/handshake.ts';
import { Rebalancer, REBALANCE_TICK_MS } from './sockets/rebalancer.ts';
import { Notices } from './sockets/notices.ts';
import { Offers } from './sockets/offers.ts';
import { Manifests } from './sockets/events/on-manifest.ts';
import { ProgressRelay } from './sockets/events/on-progress.ts';
import { Results } from './sockets/events/on-result.ts';
import { RunningLists } from './sockets/events/running-lists.ts';
import { acceptMachines, createSocketServer } from './sockets/server.ts';

function describeSelf(config: Config): { id: string; grpcAddress: string; httpAddress: string } {
  const host = config.advertiseHost ?? (['0.0.0.0', '::'].includes(config.host) ? hostname() : config.host);
  return {
    // New with each start: a restarted gateway holds none of its predecessor's sessions.
    id: randomBytes(8).toString('hex'),
    grpcAddress: joinHostPort(host, config.grpcPort),
    httpAddress: joinHostPort(host, config.httpPort),
  };
}

export async function startGateway(config: Config, log: Logger): Promise<Service> {
  const self = describeSelf(config);
  const security = new Security('gateway', config);
  const registry = new Peer(config.registryAddress, security);
  const machines = registry.calls(MachineServiceService);
  const dispatchers = new Peer(config.dispatchAddress, security);
  const intake = dispatchers.calls(IntakeServiceService);

  const closeReporter = new CloseReporter(machines, self.id);
  const connections = new Connections(closeReporter, log);
  const lease = new Lease(machines, self, connections, closeReporter);
  const rebalancer = new Rebalancer(connections, lease, config.movesPerSecond);
  const outbox = new Outbox();
  const progress = new ProgressRelay(intake);
  const results = new Results(outbox, progress, config.maxHeldResultBytes, log);
  const lists = new RunningLists(outbox, results);
  const offers = new Offers(connections, outbox, config.probeTimeoutMs);

  const io = createSocketServer(self.id, config, log);
  const events = new EventRouter(new Manifests(machines, lists), lists, results, progress, lease);
  const notices = new Notices(io, connections, rebalancer);
  const handshake = new Handshake(machines, connections, closeReporter, lease, notices, config);
  acceptMachines(io, handshake, connections, events);

  const rpc = new RpcServer(security, log);
  rpc.addInternal(GatewayServiceService, clusterHandlers(connections, notices));
  rpc.addInternalStream(GatewayServiceService.link, (stream) => offers.acceptLink(stream, self.id));
  await rpc.listen(config.host, config.grpcPort);

  const closeEverywhere = (connectionIds: string[]): void => {
    const orders = connectionIds.map((connectionId) => ({ connectionId, reason: 'client_revoked' }));
    notices.send('closeConnections', orders);
  };
  // Once ready, a gateway stays so through an outage behind it: its sockets are still worth keeping.
  const gateways = new GatewayDirectory(registry.calls(ClusterServiceService));
  const isReady = (): boolean => lease.isRegistered && gateways.isListed && !lease.isDraining;
  const forwarder = new Forwarder(security, config.tlsForwarding);
  const api = createApi({
    registry,
    dispatch: dispatchers,
    notifier: new Peer(config.notifierAddress, security),
    closeConnections: closeEverywhere,
    isReady,
    config,
    log,
  });
  const server = new PublicServer(api, io, lease, gateways, forwarder);
  if (security.serving) server.acceptTls(security.serving);
  await listen(server.http, config.host, config.httpPort);

  startChore('renew lease', config.leaseRenewalMs, log, async () => {
    await lease.renew();
    if (!gateways.isListed) await gateways.refresh();
  });
  startChore('list gateways', config.leaseRenewalMs, log, () => gateways.refresh());
  startChore('resend reports', 250, log, () => outbox.resend());
  startChore('move machines', REBALANCE_TICK_MS, log, () => rebalancer.runOnce());
  startChore('ask about jobs that hold up a move', 2000, log, () =>
    offers.forgetReleased(rebalancer.stillBusy),
  );
  startChore('drop silent connections', 1000, log, () => connections.dropSilent(config.heartbeatTimeoutMs));

  return {
    isReady,
    drain: () =>
      drain(
        {
          lease,
          rebalancer,
          notices,
          forwarder,
          connections,
          server,
          closeReporter,
          results,
          progress,
          outbox,
        },
        config.drainDelayMs,
        log,
      ),
    async abort(): Promise<void> {
      for (const connection of connections.all()) connections.move(connection);
      await closeReporter.flush();
    },
  };
}
