import { emptyRecords } from '../records.ts';
import { report } from '../report.ts';
import { check, hasPassed, MIN_SUCCEEDED } from './check.ts';
import { TRANSIT_MS } from './results.ts';

const ended = (jobId, fields) => ({
  ...{ jobId, status: 'failed', reason: '', mayHaveRun: true, holdsSlot: false, hasResult: false },
  ...fields,
});
const refusal = (reason) => ended('', { reason, mayHaveRun: false });
const call = (sentAt, answer) => ({ via: 'dispatch-1', sentAt, endedAt: sentAt + 100, answer });
const fault = (kind, target, startedAt, fields) => ({
  ...{ kind, target, clientIds: [], startedAt, endedAt: startedAt + 500 },
  ...fields,
});

const cancelCall = (sentAt, answer) => ({ ...call(sentAt, answer), isCancel: true });

/** Order n is cancelled as it runs, and its machine stops. */
function cancelRun({ orders, runs, final }, n) {
  const running = ended(`job-${n}`, { status: 'running', cancellation: 'requested' });
  orders[n].calls.push(cancelCall(n * 1000 + 20, running));
  runs[n].stopped = true;
  for (const job of [orders[n].calls[0].answer, final.jobs[n]])
    Object.assign(job, { status: 'cancelled', reason: 'cancelled' });
}

/** Order n runs from second n, on our client if n is even and on the spec-only one if it is odd. */
function cleanRecords(scenario = 'faults') {
  const records = emptyRecords(scenario);
  const limits = { maxConcurrentJobs: 1, maxJobsPerHour: 1000 };
  const copies = () => [{ startedAt: 0, online: true }];
  records.machines.push(
    { clientId: 'ours', kind: 'ours', ...limits, pool: 'erp', copies: copies() },
    { clientId: 'spec', kind: 'spec-by-hand', ...limits, copies: copies() },
  );
  for (let n = 0; n < 2 * MIN_SUCCEEDED; n++) {
    const [key, jobId, receipt, at] = [`order-${n}`, `job-${n}`, `receipt-${n}`, n * 1000];
    const clientId = n % 2 ? 'spec' : 'ours';
    const job = ended(jobId, { status: 'succeeded', hasResult: true });
    const gateways = ['gateway-1'];
    records.runs.push({
      clientId,
      jobId,
      capability: 'file_tax',
      key,
      receipt,
      startedAt: at + 10,
      endedAt: at + 50,
      gateways,
    });
    records.orders.push({ key, clientId, closing: false, calls: [call(at, { ...job, receipt })] });
    records.final.jobs.push(job);
  }
  records.faults.push(fault('roll', 'gateway-1', 51_000));
  if (scenario === 'faults') {
    const shutOut = [0, 500].map((startedAt) => ({ startedAt, online: false, revokedAt: 900 }));
    records.machines.push({ clientId: 'cloned', kind: 'ours', ...limits, copies: shutOut });
    records.final.revokedClientIds.push('cloned');
    records.resources.push({ capability: 'file_tax', seats: 1 });
    records.pauses.push({ clientIds: ['ours'], startedAt: 2500, endedAt: 3500 });
    Object.assign(records.orders.at(-2), { clientId: undefined, pool: 'erp', queueSeconds: 2 });
    cancelRun(records, 2 * MIN_SUCCEEDED - 4);
    const calls = [call(20, refusal('concurrency_limit')), call(200, refusal('resource_limit'))];
    records.orders.push({ key: 'refused', clientId: 'ours', closing: false, calls });
  }
  return records;
}

function loseResult(records, n) {
  records.final.jobs[n] = ended(`job-${n}`, { status: 'timed_out', reason: 'wait_timeout' });
  records.orders[n].calls[0].answer = { ...records.final.jobs[n] };
}

/** The result of order 51, which the spec-only machine sent at 51,050 through gateway-1, is lost. */
const lostBeside =
  (...faults) =>
  (records) => {
    loseResult(records, 51);
    records.faults.push(...faults);
  };

function judge(doctor, scenario) {
  const records = cleanRecords(scenario);
  doctor(records);
  const verdict = check(records);
  const counts = Object.entries(verdict.findings).flatMap(([name, found]) => found.map(() => name));
  return { records, verdict, counts };
}

const PLANTED = {
  runTwice: {
    'an order ran again as another job': ({ runs, final }) => {
      runs.push({ ...runs[4], jobId: 'other', receipt: 'receipt-999', startedAt: 4500, endedAt: 4600 });
      final.jobs.push({ ...final.jobs[4], jobId: 'other', receipt: 'receipt-999' });
    },
    'a job was offered twice': ({ runs }) => runs.push({ ...runs[4], startedAt: 4500, endedAt: 4600 }),
  },
  falseDenials: {
    'a job that ran ends up denied': ({ final }) => (final.jobs[4].mayHaveRun = false),
    'a retry is refused after the order ran': ({ orders }) =>
      orders[4].calls.push(call(4500, refusal('client_offline'))),
    'a call that was given up runs after its retry was refused': ({ orders, final }) => {
      orders[4].calls = [call(3000, undefined), call(3500, refusal('client_offline'))];
      final.jobs[4].receipt = 'receipt-4';
    },
  },
  ackedLost: {
    "our client's result is missing": (records) => loseResult(records, 4),
    'a result that a caller saw is gone': ({ final }) => (final.jobs[5].hasResult = false),
    "a caller got another job's result": ({ orders }) => (orders[4].calls[0].answer.receipt = 'receipt-6'),
  },
  capsExceeded: {
    'two jobs overlap under a cap of one': ({ runs }) =>
      Object.assign(runs[4], { endedAt: 6011, capability: 'place_order' }),
    'one job too many ran in the hour': ({ machines }) => (machines[0].maxJobsPerHour = MIN_SUCCEEDED - 1),
  },
  resourcesExceeded: {
    'two machines share one seat': ({ runs }) => (runs[4].endedAt = 5011),
    'one job too many used a resource in the hour': ({ resources }) =>
      (resources[0].maxJobsPerHour = 2 * MIN_SUCCEEDED - 1),
  },
  misplaced: {
    'a job runs on a client that it did not name': ({ orders }) => (orders[4].clientId = 'spec'),
    'a job runs outside its pool': ({ orders }) => (orders[5].pool = 'erp'),
    'a job is sent and started in a pause': ({ pauses }) => (pauses[0].endedAt = 4500),
  },
  droppedFromQueue: {
    'a job times out before its time': ({ orders }) =>
      orders.unshift({ key: 'other', queueSeconds: 2, calls: [call(0, refusal('queue_timeout'))] }),
  },
  brokenCancels: {
    'a machine is stopped unasked': ({ runs }) => (runs[4].stopped = true),
    'a job that ran to its end shows as cancelled': (records) => {
      cancelRun(records, 4);
      delete records.runs[4].stopped;
    },
    'a retry brings a cancelled order back': ({ orders }) =>
      orders[4].calls.unshift(cancelCall(3000, { ...refusal('cancelled'), status: 'cancelled' })),
    'a spec-only client is said to have been asked': ({ orders }) =>
      orders[5].calls.push(
        cancelCall(5020, ended('job-5', { status: 'running', cancellation: 'requested' })),
      ),
  },
  falseRevocations: {
    'an honest machine is told so': ({ machines }) => (machines[0].copies[0].revokedAt = 5),
    'an honest machine is listed so': ({ final }) => final.revokedClientIds.push('spec'),
    'a machine is revoked before its clone starts': ({ machines }) => (machines[2].copies[0].revokedAt = 499),
  },
  duplicatesMissed: {
    'a cloned credential stays valid': ({ final }) => final.revokedClientIds.pop(),
    'a revoked copy stays online': ({ machines }) => (machines[2].copies[0].online = true),
  },
  stuck: {
    'a job never ends': ({ final }) => final.jobs.push(ended('other', { status: 'running' })),
    'a job never leaves the queue': ({ final }) => final.jobs.push(ended('other', { status: 'queued' })),
    'the queue counts a job that has left it': ({ final }) => (final.queued = 1),
    'a slot is never freed': ({ final }) => (final.jobs[4].holdsSlot = true),
    'an order never gets an answer': ({ orders }) =>
      orders.push({ key: 'other', clientId: 'ours', calls: [call(0, undefined)] }),
    'a job that a caller saw is gone': ({ orders }) =>
      orders.push({ key: 'other', clientId: 'ours', calls: [call(0, ended('other'))] }),
    'a machine takes no job after the calm': ({ orders }) =>
      orders.push({ key: 'other', clientId: 'ours', closing: true, calls: [call(0, refusal('rate_limit'))] }),
  },
  specLost: {
    'its gateway only drained': lostBeside(),
    'its gateway only froze': lostBeside(fault('freeze', 'gateway-1', 51_000)),
    'only Postgres crashed': lostBeside(fault('crash', 'postgres', 51_000)),
    'another gateway was killed': lostBeside(fault('kill', 'gateway-2', 51_000)),
    'another machine was cut off': lostBeside(fault('cut', 'network', 51_020, { clientIds: ['ours'] })),
    'its gateway was killed long before': lostBeside(fault('kill', 'gateway-1', 50_000 - TRANSIT_MS)),
    'its gateway was killed long after': lostBeside(fault('kill', 'gateway-1', 52_000 + TRANSIT_MS)),
  },
  mishaps: {
    'a service exits': ({ mishaps }) =>
      mishaps.push({ process: 'registry-1', what: 'exited (code 1)', at: 5 }),
  },
  vacuous: {
    'too few jobs succeed': ({ orders, runs }) =>
      [orders, runs].map((list) => list.splice(0, MIN_SUCCEEDED + 1)),
    'one kind of machine does no work': ({ machines }) => (machines[2].kind = 'spec-callback'),
    'no duplicate is tried': ({ machines }) => machines.pop(),
    'no cap is reached': ({ orders }) => orders.at(-1).calls.shift(),
    'no seat is fought over': ({ orders }) => orders.at(-1).calls.pop(),
    'no pool is used': ({ orders }) => Object.assign(orders.at(-3), { clientId: 'ours', pool: undefined }),
    'no job may wait': ({ orders }) => delete orders.at(-3).queueSeconds,
    'nothing is paused': ({ pauses }) => pauses.pop(),
    'nothing is cancelled': ({ orders, runs }) => [orders.splice(-5, 1), runs.splice(-4, 1)],
    'nothing is broken': ({ faults }) => faults.pop(),
  },
};

describe.each(Object.entries(PLANTED))('%s, and nothing else, is counted when', (count, cases) => {
  test.each(Object.entries(cases))('%s', (_, doctor) => {
    const { verdict, counts } = judge(doctor);
    expect(counts).toEqual([count]);
    expect(hasPassed(verdict)).toBe(false);
  });
});

test.each(['faults', 'rolling'])('a clean %s run passes', (scenario) => {
  expect(hasPassed(check(cleanRecords(scenario)))).toBe(true);
});

test.each(
  Object.entries({
    'a refusal that a retry follows': ({ orders }) =>
      orders[4].calls.unshift(call(3000, refusal('client_offline'))),
    'a refusal beside a call that is still open': ({ orders }) =>
      orders[4].calls.push(call(4001, refusal('concurrency_limit'))),
    'a job that starts as the last one ends': ({ runs }) =>
      Object.assign(runs[4], { endedAt: 6010, capability: 'place_order' }),
    'an order that was on its way when the pause came': ({ pauses }) =>
      pauses.push({ clientIds: ['ours'], startedAt: 4005, endedAt: 5000 }),
    'a late result that no caller saw': (records) => {
      loseResult(records, 4);
      Object.assign(records.final.jobs[4], { hasResult: true, receipt: 'receipt-4' });
    },
  }),
)('%s is no fault', (_, doctor) => {
  expect(judge(doctor).counts).toEqual([]);
});

test.each(
  Object.entries({
    'its link was cut': lostBeside(fault('cut', 'network', 51_020, { clientIds: ['spec'] })),
    'its gateway was killed': lostBeside(fault('kill', 'gateway-1', 51_020)),
    'its gateway was killed while Postgres was away': lostBeside(
      fault('crash', 'postgres', 51_000, { endedAt: 70_000 }),
      fault('kill', 'gateway-1', 69_000),
    ),
  }),
)("a spec-only client's lost result is reported apart when %s", (_, doctor) => {
  const { verdict, counts } = judge(doctor);
  expect(counts).toEqual([]);
  expect(verdict.excused).toMatchObject([{ key: 'order-51' }]);
});

test.each([
  ['refused', refusal('client_offline')],
  ['unanswered', undefined],
])('a rolling restart fails on one %s call, even if a retry succeeds', (_, answer) => {
  const { counts } = judge(({ orders }) => orders[4].calls.unshift(call(3000, answer)), 'rolling');
  expect(counts).toEqual(['failedDispatches']);
});

test("the report tells a finding's story, with the faults around it", () => {
  const { records, verdict } = judge(lostBeside());
  const text = report(records, verdict);
  expect(text).toMatch(
    /order-51[^]*FAULT roll gateway-1[^]*ran job job-51[^]*in the end: job job-51 timed_out/,
  );
  expect(text).toMatch(/on a sound path +1\n[^]*FAILED/);
});
