// The transaction that starts the first jobs of some lanes.
import type { WaitingFor } from '@karma-rpa/rpc/dispatch';
import type { Sql } from '@karma-rpa/runtime/postgres';
import type { Placement } from '../admission/eligibility.ts';
import {
  book,
  findLimit,
  roomFor,
  roomIn,
  type Booking,
  type Claim,
  type Ledgers,
} from '../admission/ledger.ts';
import { readLedgers } from '../admission/ledger-store.ts';
import { isRefusal } from '../admission/request.ts';
import { rebookJobs, type Timeouts } from '../admission/store.ts';
import type { BookedJob } from '../delivery/offers.ts';
import type { ChangedJob } from '../jobs/change.ts';
import { readLeastRejected, readNextJobs, type WaitingJob } from './job-store.ts';
import { takeFromLanes, type CountedLane } from './lane-store.ts';
import { noteTrials, reviewRests, type Rest, type Trial } from './rest-store.ts';
import { waitingForObstacle, waitingForRest } from './waiting-for.ts';

const MAX_JOBS = 200;
const MAX_BYTES = 8 * 1024 * 1024;

export type ReadyLane = CountedLane & { claim: Claim };

/** How a pass has left a lane. */
export interface LaneState {
  depth: number;
  /** Whether other members of its pool could start more of its jobs. */
  wantsMembers: boolean;
  waitingFor?: WaitingFor;
}

export interface Pass {
  started: (BookedJob & { job: ChangedJob })[];
  /** By the lane's id. */
  states: Map<string, LaneState>;
  /** Whether another pass over the same lanes may start more. */
  cutShort: boolean;
}

/** Shares out one pass's room. No I/O. */
class Bookings {
  readonly booked = new Map<string, { booking: Booking; lane: ReadyLane }>();
  readonly trials: Trial[] = [];
  private readonly rests: Map<string, Rest>;
  private readonly tried = new Set<Rest>();
  private bytes = 0;

  constructor(
    private readonly ledgers: Ledgers,
    rests: Rest[],
  ) {
    this.rests = new Map(rests.map((rest) => [`${rest.clientId} ${rest.capability}`, rest]));
  }

  get isFull(): boolean {
    return this.booked.size === MAX_JOBS || this.bytes >= MAX_BYTES;
  }

  /** How many of the lane's jobs could start at most. */
  roomFor(lane: ReadyLane): number {
    return roomFor(
      this.ledgers,
      this.narrow(lane, (rest) => !rest || rest.isTrialDue),
    );
  }

  /** Offers a job that is not first to a client that has just rejected the first. */
  tryAnother(job: WaitingJob, lane: ReadyLane): void {
    this.bookOn(
      job,
      lane,
      (rest) => rest?.mayTryAnother === true && !rest.isTrialDue && rest.jobId !== job.jobId,
    );
  }

  /** A resting client is the last choice. */
  book(job: WaitingJob, lane: ReadyLane): boolean {
    return (
      this.bookOn(job, lane, (rest) => !rest) || this.bookOn(job, lane, (rest) => rest?.isTrialDue === true)
    );
  }

  stateOf(lane: ReadyLane, started: number): LaneState {
    const depth = lane.depth - started;
    const working = this.narrow(lane, (rest) => !rest);
    const limit = working.placements.length > 0 && findLimit(this.ledgers, working);
    if (depth <= 0 || limit === undefined) return { depth, wantsMembers: false };
    const waitingFor = limit
      ? waitingForObstacle(lane, limit)
      : waitingForRest(this.restOf(lane, lane.claim.placements[0]!)!.error);
    return { depth, wantsMembers: roomIn(this.ledgers, working.resource) > 0, waitingFor };
  }

  private restOf({ capability }: ReadyLane, { clientId }: Placement): Rest | undefined {
    return this.rests.size > 0 ? this.rests.get(`${clientId} ${capability}`) : undefined;
  }

  private narrow(lane: ReadyLane, allows: (rest: Rest | undefined) => boolean): Claim {
    const placements = lane.claim.placements.filter((placement) => {
      const rest = this.restOf(lane, placement);
      return !(rest && this.tried.has(rest)) && allows(rest);
    });
    return { ...lane.claim, placements };
  }

  private bookOn(job: WaitingJob, lane: ReadyLane, allows: (rest: Rest | undefined) => boolean): boolean {
    const claim = this.narrow(lane, allows);
    // A job that is younger than our policy may have been sent after a pause. Its own refill follows.
    if (this.isFull || claim.placements.length === 0 || job.createdAt > lane.readAt) return false;
    const booking = book(this.ledgers, job.jobId, claim);
    if (isRefusal(booking)) return false;
    this.booked.set(job.jobId, { booking, lane });
    this.bytes += job.inputBytes;
    const rest = this.restOf(lane, booking.placement);
    if (rest) {
      this.tried.add(rest);
      this.trials.push({ rest, jobId: job.jobId });
    }
    return true;
  }
}

/** The caller holds the workspace's lock. */
export async function startJobs(sql: Sql, ready: ReadyLane[], timeouts: Timeouts): Promise<Pass> {
  const lanes = new Map(ready.map((lane) => [lane.id, lane]));
  const claims = ready.map(({ claim }) => claim);
  const routes = new Map(
    claims.flatMap(({ placements }) => placements.map(({ clientId, route }) => [clientId, route])),
  );
  const [ledgers, rests] = await Promise.all([
    readLedgers(sql, claims, MAX_JOBS),
    reviewRests(
      sql,
      [...routes].map(([clientId, { connectionId }]) => ({ clientId, connectionId })),
    ),
  ]);
  const bookings = new Bookings(ledgers, rests);

  const doubtful = rests.filter(({ mayTryAnother, isTrialDue }) => mayTryAnother && !isTrialDue);
  const theirLanes = ready.filter((lane) =>
    doubtful.some(({ capability }) => capability === lane.capability),
  );
  if (theirLanes.length > 0) {
    const others = await readLeastRejected(
      sql,
      theirLanes.map(({ id }) => id),
      doubtful.map(({ jobId }) => jobId),
      MAX_JOBS,
    );
    for (const job of others) bookings.tryAnother(job, lanes.get(job.laneId)!);
  }

  const open = ready.map((lane) => ({ id: lane.id, count: Math.min(MAX_JOBS, bookings.roomFor(lane)) }));
  const asked = open.flatMap(({ id, count }) =>
    count > 0 ? { id, count: count + bookings.booked.size } : [],
  );
  const blocked = new Set<string>();
  for (const job of asked.length > 0 ? await readNextJobs(sql, asked) : []) {
    if (bookings.isFull) break;
    if (blocked.has(job.laneId) || bookings.booked.has(job.jobId)) continue;
    if (!bookings.book(job, lanes.get(job.laneId)!)) blocked.add(job.laneId);
  }

  const booked = [...bookings.booked.values()];
  const laneIds = booked.map(({ lane }) => lane.id);
  const states = new Map(
    ready.map((lane) => [lane.id, bookings.stateOf(lane, laneIds.filter((id) => id === lane.id).length)]),
  );
  if (booked.length === 0) return { started: [], states, cutShort: false };

  const deadline = performance.now() + timeouts.ackTimeoutMs;
  const [rebooked] = await Promise.all([
    rebookJobs(
      sql,
      booked.map(({ booking }) => booking),
      timeouts,
    ),
    takeFromLanes(sql, laneIds),
    noteTrials(sql, bookings.trials),
  ]);
  const jobs = new Map(rebooked.map((job) => [job.id, job]));
  const started = booked.map(({ booking: { jobId, placement }, lane }) => {
    const { inputJson, ...job } = jobs.get(jobId)!;
    return { job, inputJson, placement, avoid: lane.avoid, deadline };
  });
  return { started, states, cutShort: bookings.isFull };
}
