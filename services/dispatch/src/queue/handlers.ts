import { asId, LIMITS } from '@karma-rpa/protocol';
import type { Handlers } from '@karma-rpa/rpc';
import type { DispatchServiceService, QueueLine } from '@karma-rpa/rpc/dispatch';
import type { Database } from '@karma-rpa/runtime/postgres';
import { maySee, type Policy, type Viewer } from '../admission/policy.ts';
import { readClientOrPool } from '../admission/request.ts';
import type { Waiters } from '../waiting/waiters.ts';
import { endQueuedJobs } from './job-store.ts';
import { countJobs, readLanes, type CountedLane } from './lane-store.ts';

export function queueHandlers(
  db: Database,
  policy: Policy,
  waiters: Waiters,
  maxQueued: number,
): Pick<Handlers<DispatchServiceService>, 'getQueue' | 'cancelQueuedJobs'> {
  const visibleLanes = async (viewer: Viewer): Promise<CountedLane[]> =>
    (await readLanes(db.sql, viewer.workspaceId)).filter((lane) => maySee(viewer, lane));

  return {
    async getQueue(filter, call) {
      const lanes = (await visibleLanes(await policy.authorize(call, 'read'))).filter(
        (lane) =>
          (filter.clientId === undefined || lane.clientId === asId(filter.clientId)) &&
          (filter.callerId === undefined || lane.callerId === asId(filter.callerId)) &&
          (filter.capability === undefined || lane.capability === filter.capability),
      );
      const lines = new Map<string, QueueLine>();
      for (const { clientId, pool, capability, depth, waitingFor } of lanes) {
        const key = [clientId, pool, capability].join('\0');
        const line = lines.get(key) ?? {
          clientId,
          pool,
          capability,
          queued: 0,
          waitingFor: waitingFor ?? undefined,
        };
        lines.set(key, { ...line, queued: line.queued + depth });
      }
      const longest = [...lines.values()].sort((a, b) => b.queued - a.queued);
      return {
        queued: countJobs(lanes),
        maxQueued,
        held: countJobs(lanes.filter(({ held }) => held)),
        lines: longest.slice(0, LIMITS.pageSize),
      };
    },

    async cancelQueuedJobs(request, call) {
      const viewer = await policy.authorize(call, 'write');
      const { clientId, pool } = readClientOrPool(request);
      const laneIds = (await visibleLanes(viewer))
        .filter((lane) => lane.clientId === clientId && lane.pool === pool)
        .filter(({ capability }) => request.capability === '' || capability === request.capability)
        .map(({ id }) => id);
      const cancelled = await endQueuedJobs(
        db,
        viewer.workspaceId,
        ['lanes', laneIds],
        { reason: 'cancelled', by: viewer.apiKeyId },
        (jobs) => waiters.changed(jobs),
      );
      return { cancelled };
    },
  };
}
