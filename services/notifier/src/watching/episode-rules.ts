// When to speak of trouble that lasts, with no I/O. Each rule updates its state, and returns what to tell now: an
// episode once, and one message of a kind per `groupMs`. Times are milliseconds on Postgres's clock.
import { PAUSING_REASONS } from '@karma-rpa/protocol/schedules';
import type { Ending, MissedRun } from '@karma-rpa/rpc/sources';
import type { AlertQueue, AlertRate, AlertRest } from '../channels/alert.ts';
import { areReturnsDue, isGathered } from './outage-rules.ts';

interface Clock {
  now: number;
  groupMs: number;
}

const isQuiet = (toldAt: number, { now, groupMs }: Clock): boolean => now < toldAt + groupMs;

export type Rest = Omit<AlertRest, 'clientName'>;

export interface RestState {
  told: { rest: Rest; endedAt?: number }[];
  beginningsToldAt: number;
  endsToldAt: number;
}
export const NO_RESTS: RestState = { told: [], beginningsToldAt: 0, endsToldAt: 0 };

const restKey = ({ clientId, capability, since }: Rest): string => `${clientId} ${since} ${capability}`;

/** Beginnings are gathered first: a pool fails one machine after another, and a first trial often ends a rest. */
export function dueRests(state: RestState, rests: Rest[], clock: Clock): { ended: Rest[]; begun: Rest[] } {
  const { now, groupMs } = clock;
  const toldKeys = new Set(state.told.map(({ rest }) => restKey(rest)));
  const untold = rests.filter((rest) => !toldKeys.has(restKey(rest)));
  const beginnings = untold.map(({ since }) => Date.parse(since));
  const begun = !isQuiet(state.beginningsToldAt, clock) && isGathered(beginnings, now, groupMs) ? untold : [];

  const openKeys = new Set(rests.map(restKey));
  const open = state.told.filter(({ rest }) => openKeys.has(restKey(rest)));
  const over = state.told.filter(({ rest }) => !openKeys.has(restKey(rest)));
  const ends = over.map((told) => (told.endedAt ??= now));
  // Ends go out before a new rest, which may be the same client's.
  const areEndsDue =
    begun.length > 0 || (!isQuiet(state.endsToldAt, clock) && areReturnsDue(ends, open.length, now, groupMs));
  const ended = areEndsDue ? over.map(({ rest }) => rest) : [];

  state.told = [...(areEndsDue ? open : state.told), ...begun.map((rest) => ({ rest }))];
  if (begun.length > 0) state.beginningsToldAt = now;
  if (ended.length > 0) state.endsToldAt = now;
  return { ended, begun };
}

export interface WaitState {
  told: { key: string; shortSince?: number }[];
  toldAt: number;
}
export const NO_WAITS: WaitState = { told: [], toldAt: 0 };

const queueKey = ({ clientId, pool, capability }: AlertQueue): string =>
  JSON.stringify([clientId, pool, capability]);

/**
 * `slow` are the queues with a job that has waited for half of `limitMs`. An episode lasts until its queue has not been
 * among them for `groupMs`, so that neither a wait near the limit nor a job that is out on a trial starts another.
 */
export function dueWaits(state: WaitState, slow: AlertQueue[], limitMs: number, clock: Clock): AlertQueue[] {
  const { now, groupMs } = clock;
  const slowKeys = new Set(slow.map(queueKey));
  state.told = state.told
    .map(({ key, shortSince = now }) => ({ key, shortSince: slowKeys.has(key) ? undefined : shortSince }))
    .filter(({ shortSince = now }) => now < shortSince + groupMs);
  if (isQuiet(state.toldAt, clock)) return [];

  const toldKeys = new Set(state.told.map(({ key }) => key));
  const due = slow.filter(
    (queue) => Date.parse(queue.since) + limitMs <= now && !toldKeys.has(queueKey(queue)),
  );
  state.told.push(...due.map((queue) => ({ key: queueKey(queue) })));
  if (due.length > 0) state.toldAt = now;
  return due;
}

interface Tally {
  capability: string;
  /** The reasons of its latest jobs, the oldest first. A success has an empty one. */
  reasons: string[];
  countedAt: number;
  /** While an episode lasts: when the rate was last high. */
  highAt?: number;
  untold?: AlertRate;
}

export interface RateState {
  tallies: Tally[];
  toldAt: number;
}
export const NO_RATES: RateState = { tallies: [], toldAt: 0 };

export interface RateLimit {
  failurePercent: number;
  failureWindowJobs: number;
}

/** For how many times `groupMs` a rate must not have been high before its episode can end. */
const CALM_GROUPS = 10;
const FORGET_AFTER_MS = 35 * 86_400_000;

function rateOf({ capability, reasons }: Tally): AlertRate {
  const failures = reasons.filter(Boolean);
  const counts: AlertRate['reasons'] = {};
  for (const reason of failures) counts[reason] = (counts[reason] ?? 0) + 1;
  return { capability, jobs: reasons.length, failed: failures.length, reasons: counts };
}

function count(tally: Tally, added: string[], limit: RateLimit, { now, groupMs }: Clock): void {
  const size = limit.failureWindowJobs;
  // Of a whole window: the first job's failure is no rate of 100%, and no alert waits for the window to fill.
  const high = Math.ceil((size * limit.failurePercent) / 100);
  const reasons = (tally.reasons = tally.reasons.slice(-size));
  let failed = reasons.filter(Boolean).length;
  for (const reason of added) {
    if (failed <= high / 2 && now >= (tally.highAt ?? now) + CALM_GROUPS * groupMs) tally.highAt = undefined;
    if (reasons.length === size && reasons.shift()) failed--;
    reasons.push(reason);
    if (reason) failed++;
    if (failed < high) continue;
    if (tally.highAt === undefined || failed > (tally.untold?.failed ?? Infinity))
      tally.untold = rateOf(tally);
    tally.highAt = now;
  }
  tally.countedAt = now;
}

/** A rate is of a capability's latest jobs, not of a span of time, so it means the same at ten jobs a day or a second. */
export function dueRates(state: RateState, endings: Ending[], limit: RateLimit, clock: Clock): AlertRate[] {
  const { now } = clock;
  const added = new Map<string, string[]>();
  for (const { capability, reason } of endings)
    (added.get(capability) ?? added.set(capability, []).get(capability)!).push(reason);

  const kept = state.tallies.filter(({ countedAt }) => now < countedAt + FORGET_AFTER_MS);
  const tallies = new Map(kept.map((tally) => [tally.capability, tally]));
  for (const [capability, reasons] of added) {
    if (!tallies.has(capability)) tallies.set(capability, { capability, reasons: [], countedAt: now });
    count(tallies.get(capability)!, reasons, limit, clock);
  }
  state.tallies = [...tallies.values()];
  if (isQuiet(state.toldAt, clock)) return [];

  const due = state.tallies.flatMap(({ untold }) => untold ?? []);
  for (const tally of state.tallies) tally.untold = undefined;
  if (due.length > 0) state.toldAt = now;
  return due;
}

export interface MissState {
  told: { key: string; at: number }[];
}
export const NO_MISSES: MissState = { told: [] };

/** Well under a day, so that a nightly schedule is told of every night. */
const MISS_REPEAT_MS = 12 * 3_600_000;

/**
 * A schedule that runs in between starts no new episode: one that overlaps at every other tick would be told of all day.
 * A pause is always told, since it comes again only after someone has resumed the schedule.
 */
export function dueMisses(state: MissState, runs: MissedRun[], { now }: Clock): MissedRun[] {
  state.told = state.told.filter(({ at }) => now < at + MISS_REPEAT_MS);
  const toldKeys = new Set(state.told.map(({ key }) => key));
  return runs.filter(({ scheduleId, reason }) => {
    const key = `${scheduleId} ${reason}`;
    if (toldKeys.has(key)) return false;
    toldKeys.add(key);
    if (!PAUSING_REASONS.includes(reason)) state.told.push({ key, at: now });
    return true;
  });
}
