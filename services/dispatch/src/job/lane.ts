import type { WaitingFor } from '@karma-rpa/rpc/dispatch';
import type { JobTarget } from './request.ts';

/**
 * The queued jobs that could go to the same machines. Only a lane's first job is ever tried, so a refill costs the
 * same at any depth, and a lane that is blocked holds up no other.
 */
export interface Lane extends JobTarget {
  id: string;
  workspaceId: string;
  callerId: string;
  /** The ids of clients that keep turning the jobs down, and the hashes of schemas that their input does not fit. */
  avoid: string[];
  waitingFor: WaitingFor | null;
}

export type NewLane = Omit<Lane, 'id'>;

export function laneOf(
  job: Omit<NewLane, 'avoid' | 'waitingFor'>,
  avoid: string[],
  waitingFor: WaitingFor,
): NewLane {
  const { workspaceId, callerId, pool, capability } = job;
  const clientId = pool ? '' : job.clientId;
  return { workspaceId, callerId, clientId, pool, capability, avoid: [...new Set(avoid)].sort(), waitingFor };
}
