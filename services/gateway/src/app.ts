import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { joinHostPort, Peer, RpcServer, Security } from '@karma-rpa/rpc';
import { MemberServiceService, SessionServiceService } from '@karma-rpa/rpc/accounts';
import { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import { EnrolmentServiceService } from '@karma-rpa/rpc/enrolment';
import { FleetServiceService } from '@karma-rpa/rpc/fleet';
import { GatewayServiceService } from '@karma-rpa/rpc/gateway';
import { IntakeServiceService } from '@karma-rpa/rpc/intake';
import { SubscriptionServiceService } from '@karma-rpa/rpc/notifier';
import { OverviewServiceService } from '@karma-rpa/rpc/overview';
import { AdminServiceService, ClusterServiceService, MachineServiceService } from '@karma-rpa/rpc/registry';
import { ReviewServiceService } from '@karma-rpa/rpc/review';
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
import { clientRoutes } from './http/routes/clients.ts';
import { enrolmentRoutes } from './http/routes/enrolment.ts';
import { fileRoutes } from './http/routes/files.ts';
import { jobRoutes } from './http/routes/jobs.ts';
import { machineRoutes } from './http/routes/machines.ts';
import { subscriptionRoutes } from './http/routes/subscriptions.ts';
import { memberRoutes } from './http/routes/members.ts';
import { poolRoutes } from './http/routes/pools.ts';
import { resourceRoutes } from './http/routes/resources.ts';
import { queueRoutes } from './http/routes/queue.ts';
import { progressRoutes } from './http/routes/progress.ts';
import { reviewRoutes } from './http/routes/review.ts';
import { sessionRoutes } from './http/routes/session.ts';
import { workspaceRoutes } from './http/routes/workspace.ts';
import { Outbox } from './links/outbox.ts';
import { mcpEndpoint } from './mcp/endpoint.ts';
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
  const admin = registry.calls(AdminServiceService);
  const sessions = registry.calls(SessionServiceService);
  const overview = registry.calls(OverviewServiceService);
  const fleet = registry.calls(FleetServiceService);
  const dispatchers = new Peer(config.dispatchAddress, security);
  const dispatch = dispatchers.calls(DispatchServiceService);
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
  const routes = [
    ...machineRoutes(machines),
    ...clientRoutes(admin, dispatch, closeEverywhere),
    ...jobRoutes(dispatch, overview),
    ...progressRoutes(dispatch),
    ...fileRoutes(dispatch, dispatchers, intake, machines),
    ...queueRoutes(dispatch, overview),
    ...reviewRoutes(dispatchers.calls(ReviewServiceService), overview, dispatch),
    ...enrolmentRoutes(registry.calls(EnrolmentServiceService)),
    ...poolRoutes(fleet),
    ...resourceRoutes(fleet, dispatchers.calls(ReviewServiceService)),
    ...workspaceRoutes(admin, overview),
    ...sessionRoutes(sessions),
    ...memberRoutes(registry.calls(MemberServiceService)),
    ...subscriptionRoutes(new Peer(config.notifierAddress, security).calls(SubscriptionServiceService)),
  ];
  // Once ready, a gateway stays so through an outage behind it: its sockets are still worth keeping.
  const gateways = new GatewayDirectory(registry.calls(ClusterServiceService));
  const isReady = (): boolean => lease.isRegistered && gateways.isListed && !lease.isDraining;
  const forwarder = new Forwarder(security, config.tlsForwarding);
  const api = createApi(
    routes,
    mcpEndpoint({ admin, dispatch, log }, config.mcpOrigins),
    sessions,
    isReady,
    config.trustedProxies,
    log,
  );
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
