import fc from 'fast-check';
import { OFFLINE } from '../booking/eligibility.ts';
import { ITS_TURN } from '../job/waiting-for.ts';
import { Resting } from '../job/resting.ts';
import { decideBatch } from './rules.ts';

const SEEDED = { seed: 11, numRuns: 1000 };
const CLIENTS = ['a', 'b', 'c'];
const LIMITS = [1, 2, 3, 4, 5, 6, 7, 8];
const MAX_QUEUED = 4;

// Limits differ within a batch when an admin changes them between two calls.
const limits = fc.record({
  maxConcurrentJobs: fc.integer({ min: 1, max: 6 }),
  maxJobsPerHour: fc.constantFrom(...LIMITS),
});
const resource = fc.record({
  id: fc.constant('portal'),
  seats: fc.nat(6),
  maxJobsPerHour: fc.constantFrom(0, ...LIMITS),
});
const call = fc.record({
  target: fc.constantFrom(...CLIENTS, 'pool'),
  online: fc.subarray(CLIENTS, { minLength: 1 }),
  limits,
  resource: fc.option(resource, { nil: undefined, freq: 2 }),
  capability: fc.constantFrom('x', 'x', 'x', 'y'),
  inputJson: fc.constantFrom('[1]', '[1]', '[2]'),
  idempotencyKey: fc.constantFrom(undefined, undefined, undefined, 'k1', 'k2'),
  queueMs: fc.constantFrom(undefined, undefined, 1000),
});
const use = fc.record({ slots: fc.nat(4), thisHour: fc.nat(6), older: fc.nat(100) });
const uses = fc.record(Object.fromEntries([...CLIENTS, 'portal'].map((id) => [id, use])));

function candidateOf({ target, online, limits, resource, ...request }, index) {
  const [pool, clientId] = target === 'pool' ? [target, ''] : ['', target];
  const placements = online
    .filter((id) => pool || id === clientId)
    .map((id) => ({ clientId: id, ...limits }));
  return {
    caller: { workspaceId: 'w', apiKeyId: 'key' },
    request: { ...request, jobId: `job${index}`, pool, clientId },
    match: placements.length > 0 ? { pool, placements, resource } : OFFLINE,
    unfitSchemas: [],
  };
}

function stateOf(used, queued = 0) {
  const usageOf = ({ slots, thisHour, older }) => ({
    lastNumber: older + thisHour,
    lastOfferedAt: 0,
    slotsInUse: slots,
    someSlotHolders: Array.from({ length: slots }, (_, index) => `held${index}`),
    quota: new Map([0, ...LIMITS].map((limit) => [limit, { lastAllowedNumber: older + limit }])),
  });
  const usages = new Map(Object.entries(used).map(([id, each]) => [id, usageOf(each)]));
  return {
    usages,
    keyed: new Map(),
    queued: new Map([['w', { queued, deferred: 0, single: queued }]]),
    maxQueuedJobs: MAX_QUEUED,
    resting: new Resting([], 5000),
    rejecting: new Set(),
  };
}

/** Admission by counting a list of jobs. It checks one decision, and adds the job that it made. */
function expectDecision(decision, { request, match }, jobs, used, queuedBefore) {
  const owner = jobs.find(({ idempotencyKey: key }) => key && key === request.idempotencyKey);
  if (owner) {
    const samePlace = ['clientId', 'pool', 'capability'].every((field) => owner[field] === request[field]);
    const kind = owner.inputJson === request.inputJson ? 'existing' : 'respelled';
    const expected = samePlace
      ? { kind, jobId: owner.jobId }
      : { refusal: { reason: 'idempotency_conflict' } };
    return expect(decision).toMatchObject(expected);
  }
  const added = (id) => jobs.filter(({ holds }) => holds.includes(id)).length;
  const [slots, thisHour] = ['slots', 'thisHour'].map((field) => (id) => used[id][field] + added(id));
  const { placements = [], resource } = match;
  const withSlot = placements.filter((each) => slots(each.clientId) < each.maxConcurrentJobs);
  const free = withSlot
    .filter((each) => thisHour(each.clientId) < each.maxJobsPerHour)
    .map((each) => each.clientId);
  const noSeat =
    resource &&
    (slots('portal') >= (resource.seats || Infinity) ||
      thisHour('portal') >= (resource.maxJobsPerHour || Infinity));
  const obstacle =
    match.reason ??
    (free.length === 0 && (withSlot.length < placements.length ? 'concurrency_limit' : 'rate_limit'));
  const reason = obstacle || (noSeat && 'resource_limit');

  const queued = queuedBefore + jobs.filter(({ holds }) => holds.length === 0).length;
  if (request.queueMs && queued < MAX_QUEUED && (reason || queued > 0)) {
    jobs.push({ ...request, holds: [] });
    if (reason) expect(decision.lane.waitingFor.reason).toBe(reason);
    return expect([decision.kind, decision.lane.waitingFor]).toEqual([
      'queued',
      reason ? expect.not.objectContaining(ITS_TURN) : ITS_TURN,
    ]);
  }
  if (reason) return expect(decision.refusal.reason).toBe(request.queueMs ? 'queue_full' : reason);

  const { placement, number, resourceNumber } = decision.booking;
  expect(free).toContain(placement.clientId);
  expect(slots(placement.clientId)).toBe(Math.min(...free.map(slots)));
  expect(number).toBe(used[placement.clientId].older + thisHour(placement.clientId) + 1);
  expect(resourceNumber).toBe(resource && used.portal.older + thisHour('portal') + 1);
  jobs.push({ ...request, holds: [placement.clientId, resource?.id] });
}

test('a batch is decided as counting its jobs one by one would', () => {
  const property = fc.property(
    fc.array(call, { maxLength: 30 }),
    uses,
    fc.nat(MAX_QUEUED),
    (calls, used, queued) => {
      const [candidates, jobs] = [calls.map(candidateOf), []];
      decideBatch(candidates, stateOf(used, queued)).forEach((decision, index) =>
        expectDecision(decision, candidates[index], jobs, used, queued),
      );
    },
  );
  fc.assert(property, SEEDED);
});

test('concurrency_limit names ten holders at most, those admitted in the same batch too', () => {
  const call = { target: 'a', online: ['a'], limits: { maxConcurrentJobs: 12, maxJobsPerHour: 8 } };
  const state = stateOf({ a: { slots: 8, thisHour: 0, older: 0 } });

  const { refusal } = decideBatch(Array(5).fill(call).map(candidateOf), state).at(-1);

  expect(refusal.blockingJobIds.slice(7)).toEqual(['held7', 'job0', 'job1']);
});

test('jobs whose time has not come send no other job through the queue', () => {
  const idle = { slots: 0, thisHour: 0, older: 0 };
  const limits = { maxConcurrentJobs: 1, maxJobsPerHour: 1 };
  const candidate = candidateOf({ target: 'a', online: ['a'], limits, capability: 'x', queueMs: 1000 }, 0);
  const kindWith = (deferred) => {
    const queued = new Map([['w', { queued: 2, deferred, single: 2 }]]);
    return decideBatch([candidate], { ...stateOf({ a: idle }), queued })[0].kind;
  };
  expect([kindWith(2), kindWith(1)]).toEqual(['admitted', 'queued']);
});
