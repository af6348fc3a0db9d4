import { RpcServer, Security } from '@karma-rpa/rpc';
import { EnrolmentServiceService } from '@karma-rpa/rpc/enrolment';
import { FleetServiceService } from '@karma-rpa/rpc/fleet';
import { OverviewServiceService } from '@karma-rpa/rpc/overview';
import { AdminServiceService, ClusterServiceService, MachineServiceService } from '@karma-rpa/rpc/registry';
import { ClientSourceServiceService } from '@karma-rpa/rpc/sources';
import { startChore, type Logger, type Service } from '@karma-rpa/runtime';
import { openDatabase } from '@karma-rpa/runtime/postgres';
import { connectRedis } from '@karma-rpa/runtime/redis';
import { alertSourceHandlers } from './alerts/handlers.ts';
import { pruneSignIns } from './accounts/logins.ts';
import { addAccountServices } from './accounts/services.ts';
import { auditHandlers } from './audit/handlers.ts';
import { pruneAuditRecords } from './audit/store.ts';
import { capabilityHandlers } from './capabilities/handlers.ts';
import { ClientDirectory } from './clients/directory.ts';
import { clientHandlers } from './clients/handlers.ts';
import type { Config } from './config.ts';
import { Contest } from './connections/contest.ts';
import { Gateways } from './connections/gateways.ts';
import { connectionHandlers } from './connections/handlers.ts';
import { Sightings } from './connections/sightings.ts';
import { pruneConnections } from './connections/store.ts';
import { Turns } from './connections/turns.ts';
import { ConnectTokens } from './credentials/connect-tokens.ts';
import { credentialHandlers } from './credentials/handlers.ts';
import { schema } from './db/schema.ts';
import { enrollHandlers } from './enrolment/enroll.ts';
import { enrolmentKeyHandlers } from './enrolment/keys.ts';
import { overviewHandlers } from './overview/handlers.ts';
import { policyHandlers } from './policy/handlers.ts';
import { resolveTargets } from './policy/resolve.ts';
import { poolHandlers } from './pools/handlers.ts';
import { resourceHandlers } from './resources/handlers.ts';
import { apiKeyHandlers } from './workspaces/api-keys.ts';
import { workspaceHandlers } from './workspaces/handlers.ts';

export async function startRegistry(config: Config, log: Logger): Promise<Service> {
  const security = new Security('registry', config);
  const redis = connectRedis(config.redisUrl, log);
  const db = await openDatabase(config.databaseUrl, schema, config.databasePoolSize, log);

  const tokens = new ConnectTokens(config.tokenSecret);
  const sightings = new Sightings(redis);
  const gateways = new Gateways(security, config.probeTimeoutMs);
  const contest = new Contest(db, new Turns(redis, config.probeTimeoutMs), gateways, log);
  const directory = new ClientDirectory(db, sightings, config.gatewayLeaseMs);

  const { createWorkspace, issueAdminKey, ...workspace } = workspaceHandlers(db);
  const { publishManifest, setApproval, setInputCheck } = capabilityHandlers(db);
  const { listGateways, ...connections } = connectionHandlers(db, tokens, contest, sightings, config);

  const server = new RpcServer(security, log);
  server.addInternal(AdminServiceService, {
    ...workspace,
    ...apiKeyHandlers(db),
    ...auditHandlers(db),
    ...clientHandlers(db, directory, config.registrationTokenTtlMs),
    setApproval,
    setInputCheck,
  });
  server.addInternal(FleetServiceService, {
    ...poolHandlers(db, config.gatewayLeaseMs),
    ...resourceHandlers(db),
  });
  server.addInternal(EnrolmentServiceService, { ...enrolmentKeyHandlers(db), ...enrollHandlers(db) });
  server.addInternal(OverviewServiceService, overviewHandlers(db, directory));
  server.addInternal(MachineServiceService, {
    ...credentialHandlers(db, tokens, config.connectTokenTtlMs),
    ...connections,
    publishManifest,
  });
  server.addInternal(ClusterServiceService, {
    ...policyHandlers(db),
    listGateways,
    createWorkspace,
    issueAdminKey,
  });
  server.addInternalLine(ClusterServiceService.resolveTargets, async ({ targets }) => ({
    resolutions: await resolveTargets(db.prepared.sql, targets),
  }));
  server.addInternal(ClientSourceServiceService, alertSourceHandlers(db, config.gatewayLeaseMs));
  addAccountServices(server, db, config);
  await server.listen(config.host, config.grpcPort);

  const pruning = startChore('prune', config.pruneIntervalMs, log, async () => {
    await pruneConnections(db.sql);
    await pruneSignIns(db.sql);
    await pruneAuditRecords(db.sql, config.auditRetentionDays);
  });

  return {
    isReady: () => true,
    async drain(): Promise<void> {
      pruning.stop();
      await server.drain();
    },
  };
}
