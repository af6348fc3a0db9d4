import { Lines, Peer, RpcServer, Security } from '@karma-rpa/rpc';
import { DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import { FleetServiceService } from '@karma-rpa/rpc/fleet';
import { ReceiptKind } from '@karma-rpa/rpc/gateway';
import { IntakeServiceService } from '@karma-rpa/rpc/intake';
import { OverviewServiceService } from '@karma-rpa/rpc/overview';
import { AdminServiceService, ClusterServiceService } from '@karma-rpa/rpc/registry';
import { ReviewServiceService } from '@karma-rpa/rpc/review';
import { JobSourceServiceService } from '@karma-rpa/rpc/sources';
import { startChore, type Logger, type Service } from '@karma-rpa/runtime';
import { openDatabase } from '@karma-rpa/runtime/postgres';
import { connectRedis, connectRedisSubscriber } from '@karma-rpa/runtime/redis';
import { Admission } from './admission/admission.ts';
import { InputSchemas } from './admission/input-schemas.ts';
import { Policy } from './admission/policy.ts';
import { Prospects } from './admission/prospects.ts';
import { alertSourceHandlers } from './alerts/handlers.ts';
import { cancelHandlers } from './cancel/handlers.ts';
import { CancelNotices } from './cancel/notices.ts';
import type { Config } from './config.ts';
import { schema } from './db/schema.ts';
import { sideLane } from './db/side-lane.ts';
import { Backlogs } from './delivery/backlogs.ts';
import { Links } from './delivery/links.ts';
import { Offers } from './delivery/offers.ts';
import { Reports } from './delivery/reports.ts';
import { SecondChance } from './delivery/second-chance.ts';
import { downloadFile, fileHandlers } from './files/handlers.ts';
import { pruneUploads, uploadIntake } from './files/uploads.ts';
import { pruneJobs } from './jobs/prune.ts';
import { readHandlers } from './jobs/read-handlers.ts';
import { listHandlers } from './lists/handlers.ts';
import { endReleasedJobs } from './jobs/released.ts';
import { endJobsOfRevoked, freeSlotsOfDeleted } from './jobs/revoked.ts';
import { runHandlers } from './jobs/run-handlers.ts';
import { claimUnackedOffers } from './jobs/slot-store.ts';
import { Sweeper } from './jobs/sweeper.ts';
import { progressHandlers, progressIntake } from './progress/handlers.ts';
import { Watches } from './progress/watches.ts';
import { Assessor } from './queue/assessor.ts';
import { queueHandlers } from './queue/handlers.ts';
import { heldHandlers } from './queue/held-handlers.ts';
import { Queue } from './queue/queue.ts';
import { Refill } from './queue/refill.ts';
import { pruneRests } from './queue/rest-store.ts';
import { orClaimQueuedJob } from './queue/unexpected-results.ts';
import { reviewHandlers } from './review/handlers.ts';
import { Signals } from './waiting/signals.ts';
import { Waiters } from './waiting/waiters.ts';

const CHORE_INTERVAL_MS = 1000;

export async function startDispatch(config: Config, log: Logger): Promise<Service> {
  const security = new Security('dispatch', config);
  const signals = new Signals(
    connectRedis(config.redisUrl, log),
    connectRedisSubscriber(config.redisUrl, log),
  );
  const db = await openDatabase(config.databaseUrl, schema, config.databasePoolSize, log);
  const registry = new Peer(config.registryAddress, security);
  const cluster = registry.calls(ClusterServiceService);

  const policy = new Policy(new Lines(() => registry.stream(ClusterServiceService.resolveTargets)));
  const waiters = new Waiters(db.prepared.sql, signals, log);
  const reports = new Reports(db.prepared.sql, waiters, config.silenceLimitMs, log);
  const store = orClaimQueuedJob(db, policy, (report) => reports.apply(report));
  const links: Links = new Links(cluster, security, (report) =>
    (offers.intercept(report)?.then(() => ReceiptKind.RECEIPT_KIND_STORED) ?? store(report)).catch(
      (error: unknown) => reports.afterFailure(report, error),
    ),
  );
  const schemas = new InputSchemas(cluster);
  const prospects = new Prospects(schemas, links);
  const secondChance = new SecondChance(db, policy, prospects, config);
  const offers = new Offers(db.sql, policy, schemas, secondChance, links, waiters, config, log);
  const admission = new Admission(db, policy, prospects, schemas, config);
  const refill = new Refill(
    db,
    cluster,
    new Assessor(db.sql, cluster, policy, prospects),
    offers,
    waiters,
    config,
  );
  const queue = new Queue(db, refill, waiters, log);
  const cancelNotices = new CancelNotices(db.prepared.sql, cluster, links, waiters);
  const sweeper = new Sweeper(db.prepared.sql, waiters, config.sweepIntervalMs, new Backlogs(links, config));
  // Two lanes, so that a large file does not keep a log waiting either.
  const laneWidth = Math.ceil(config.databasePoolSize / 5);
  const [logLane, fileLane] = [sideLane(db, laneWidth), sideLane(db, laneWidth)];
  const watches = new Watches(logLane.sql, policy);

  const server = new RpcServer(security, log, config.grpcMaxConnectionAgeMs);
  server.addPublic(DispatchServiceService, {
    ...runHandlers(admission, queue, offers, waiters, config),
    ...cancelHandlers(db, policy, waiters),
    ...queueHandlers(db, policy, waiters, config.maxQueuedJobs),
    ...heldHandlers(db, policy, waiters, registry.calls(AdminServiceService)),
    ...listHandlers(registry.calls(AdminServiceService), registry.calls(FleetServiceService)),
    ...readHandlers(db, policy, waiters, registry.calls(AdminServiceService)),
    ...progressHandlers(logLane.sql, policy),
    ...fileHandlers(fileLane.sql, policy),
  });
  server.addPublicStream(DispatchServiceService.watchJob, (request, call, stop) =>
    watches.watch(request, call, stop),
  );
  server.addPublicStream(DispatchServiceService.downloadJobFile, (request, call) =>
    downloadFile(fileLane.sql, policy, request, call),
  );
  server.addInternal(IntakeServiceService, {
    ...progressIntake(logLane.sql, log),
    ...uploadIntake(fileLane, config.fileQuotaMib),
  });
  server.addInternal(
    ReviewServiceService,
    reviewHandlers(db.sql, policy, registry.calls(OverviewServiceService)),
  );
  server.addInternal(JobSourceServiceService, alertSourceHandlers(db.sql));

  // These run until the process exits: the calls that a drain waits for depend on them.
  let reachedRegistry = false;
  startChore('discover gateways', CHORE_INTERVAL_MS, log, async () => {
    offers.forgetStale();
    await links.discover();
    reachedRegistry = true;
  });
  startChore('sweep', config.sweepIntervalMs, log, () => sweeper.runOnce());
  startChore('refill from the queue', config.queueIntervalMs, log, () => queue.runOnce());
  startChore('poll for waiters', CHORE_INTERVAL_MS, log, () => waiters.poll());
  const forLiveJobs = (name: string, runOnce: () => Promise<void>): unknown =>
    startChore(name, CHORE_INTERVAL_MS, log, () => sweeper.hasLiveJobs && runOnce());
  forLiveJobs('repeat cancel notices', () => cancelNotices.runOnce());
  forLiveJobs('end jobs of revoked clients', async () => {
    waiters.changed(await endJobsOfRevoked(db.prepared.sql, cluster));
    waiters.changed(await freeSlotsOfDeleted(db.prepared.sql, cluster));
  });
  forLiveJobs('end released jobs', async () =>
    waiters.changed(await endReleasedJobs(db.prepared.sql, cluster)),
  );
  forLiveJobs('inquire about unacked offers', async () => {
    for (const offer of await claimUnackedOffers(db.prepared.sql, config.unackedSlotMs)) {
      links.find(offer.gatewayId)?.inquire(offer);
    }
  });
  startChore('prune', config.pruneIntervalMs, log, () => pruneJobs(db.sql, config.jobRetentionDays));
  startChore('prune rests', config.pruneIntervalMs, log, () => pruneRests(db.sql));
  startChore('prune uploads', config.pruneIntervalMs, log, () => pruneUploads(db.sql));

  await server.listen(config.host, config.grpcPort);
  return {
    isReady: () => reachedRegistry,
    async drain(): Promise<void> {
      waiters.drain();
      await server.drain();
      await queue.stop();
      await offers.drain();
    },
  };
}
