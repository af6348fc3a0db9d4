import { asId, LIMITS } from '@karma-rpa/protocol';
import type { Handlers } from '@karma-rpa/rpc';
import type { DispatchServiceService, QueueLine } from '@karma-rpa/rpc/dispatch';
import type { Policy } from '../access/policy.ts';
import { countJobs, readLanes, type CountedLane } from '../db/lanes.ts';
import { maySee, type Caller } from '../job/caller.ts';
import { readClientOrPool } from '../job/request.ts';
import type { Lifecycle } from '../lifecycle/lifecycle.ts';
import { endQueuedJobs } from '../lifecycle/queue.ts';

export function queueHandlers(
  lifecycle: Lifecycle,
  policy: Policy,
  maxQueued: number,
): Pick<Handlers<DispatchServiceService>, 'getQueue' | 'cancelQueuedJobs'> {
  const visibleLanes = async (caller: Caller): Promise<CountedLane[]> =>
    (await readLanes(lifecycle.sql, caller.workspaceId)).filter((lane) => maySee(caller, lane));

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
      const caller = await policy.authorize(call, 'write');
      const { clientId, pool } = readClientOrPool(request);
      const laneIds = (await visibleLanes(caller))
        .filter((lane) => lane.clientId === clientId && lane.pool === pool)
        .filter(({ capability }) => request.capability === '' || capability === request.capability)
        .map(({ id }) => id);
      const ending = { reason: 'cancelled', by: caller.apiKeyId } as const;
      return { cancelled: await endQueuedJobs(lifecycle, caller.workspaceId, ['lanes', laneIds], ending) };
    },
  };
}
