import type { ClientStats } from '@karma-rpa/rpc/dispatch';
import type { Client, ClientDetail } from '@karma-rpa/rpc/registry';
import { rawOrNull } from './route.ts';

export function viewClient(client: Client, stats: ClientStats | undefined): object {
  return {
    id: client.id,
    workspaceId: client.workspaceId,
    name: client.name,
    status: client.status,
    online: client.online,
    unavailable: client.unavailable ?? null,
    lastSeenAt: client.lastSeenAt ?? null,
    createdAt: client.createdAt,
    labels: client.labels,
    paused: client.pauses.length > 0,
    pauses: client.pauses.map(({ pool = null, pausedAt, note = null }) => ({
      pool,
      pausedAt,
      pauseNote: note,
    })),
    capabilityCount: client.capabilityCount,
    changedCapabilityCount: client.changedCapabilityCount,
    maxConcurrentJobs: client.maxConcurrentJobs ?? null,
    maxJobsPerHour: client.maxJobsPerHour ?? null,
    effectiveLimits: {
      maxConcurrentJobs: client.effectiveMaxConcurrentJobs,
      maxJobsPerHour: client.effectiveMaxJobsPerHour,
    },
    slotsInUse: stats?.slotsInUse ?? null,
    recentJobs: stats?.recentJobs ?? null,
    successRate: stats?.successRate ?? null,
    averageDurationMs: stats?.averageDurationMs ?? null,
  };
}

export function viewDetail(
  { client, capabilities, ...detail }: ClientDetail,
  stats: ClientStats | undefined,
): object {
  return {
    ...viewClient(client!, stats),
    address: client!.address ?? null,
    health: rawOrNull(client!.healthJson),
    machineFingerprint: rawOrNull(detail.fingerprintJson),
    revocation: rawOrNull(detail.revocationJson),
    capabilities: capabilities.map((capability) => ({
      name: capability.name,
      description: capability.description,
      inputSchema: rawOrNull(capability.inputSchemaJson),
      revision: capability.revision ?? null,
      definitionHash: capability.definitionHash,
      schemaProblem: capability.schemaProblem ?? null,
      inputCheck: capability.inputCheck,
      approval: capability.approval,
      anyVersion: capability.anyVersion,
      approved: capability.approved,
      changedFrom: capability.changedFrom
        ? {
            description: capability.changedFrom.description,
            inputSchema: rawOrNull(capability.changedFrom.inputSchemaJson),
            revision: capability.changedFrom.revision ?? null,
          }
        : null,
    })),
  };
}
