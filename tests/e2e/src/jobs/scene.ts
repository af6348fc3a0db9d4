// What the tests of jobs do to a stack, beyond what the test kit does.
import { randomUUID } from 'node:crypto';
import { eventually, JobStatus } from '@karma-rpa/testkit';

export const { JOB_STATUS_DISPATCHED: DISPATCHED, JOB_STATUS_RUNNING: RUNNING } = JobStatus;
export const { JOB_STATUS_SUCCEEDED: SUCCEEDED, JOB_STATUS_FAILED: FAILED } = JobStatus;
export const { JOB_STATUS_TIMED_OUT: TIMED_OUT, JOB_STATUS_QUEUED: QUEUED } = JobStatus;
export const { JOB_STATUS_CANCELLED: CANCELLED } = JobStatus;

/** No deadline comes by itself, however slow the machine is. A test brings it on with `passTime`. */
export const ACK_SECONDS = 120;
export const UNACKED_SLOT_SECONDS = 900;
export const PATIENT = {
  KARMA_ACK_TIMEOUT_MS: String(ACK_SECONDS * 1000),
  KARMA_UNACKED_SLOT_MS: String(UNACKED_SLOT_SECONDS * 1000),
  KARMA_SWEEP_INTERVAL_MS: '50',
};

const TIMES = [
  ...['created_at', 'offered_at', 'accepted_at', 'ended_at', 'late_at', 'inquired_at'],
  ...['queue_deadline', 'ack_deadline', 'wait_deadline', 'silence_deadline'],
];

/** Makes a client's jobs, and all their deadlines, that much older. */
export function passTime(stack, { clientId }, seconds) {
  const older = TIMES.map((column) => `${column} = ${column} - $2 * interval '1 s'`);
  return stack.sql(`UPDATE dispatch.jobs SET ${older} WHERE client_id = $1`, [clientId, seconds]);
}

export function job({ clientId }, capability, more = {}) {
  return { clientId, capability, ...more };
}

export function times(count, make) {
  return Promise.all(Array.from({ length: count }, (_, index) => make(index)));
}

export function tally(answers) {
  const counts = {};
  for (const { reason } of answers) counts[reason || 'admitted'] = (counts[reason || 'admitted'] ?? 0) + 1;
  return counts;
}

/** Starts a job that the machine does not answer by itself. `answer` is what the caller gets in the end. */
export async function offerTo(machine, caller, more = {}) {
  const index = machine.offers.length;
  const answer = caller.runJob(job(machine, 'mute', { maxWaitSeconds: 600, ...more }));
  answer.catch(() => undefined);
  return { ...(await machine.offer(index)), answer };
}

/** With one dispatch replica, all that the machine has sent is applied once a later result is answered. */
export function applied(machine) {
  return machine.finish(randomUUID());
}

export async function sendList(machine, runningJobIds) {
  await applied(machine);
  await machine.socket.emitWithAck('rpa:heartbeat', { runningJobIds });
  await applied(machine);
}

export function jobBecomes(caller, jobId, expected) {
  return eventually(async () => {
    const found = await caller.getJob(jobId);
    expect(found).toMatchObject(expected);
    return found;
  });
}

export async function goOffline(workspace, machine) {
  machine.close();
  await eventually(async () =>
    expect(await workspace.api().ok('GET', `/clients/${machine.clientId}`)).toMatchObject({ online: false }),
  );
}

/** The same client on a new connection. */
export async function reconnect(workspace, machine, options) {
  machine.close();
  const next = workspace.connect(machine.credentials, options);
  await next.online;
  return next;
}

/** Waits until this many calls wait for a job on a dispatch replica. */
export function callersWait(replica, count) {
  return eventually(async () =>
    expect(await (await fetch(`${replica.opsUrl}/metrics`)).text()).toMatch(
      new RegExp(`^karma_waiting_callers(\\{.*\\})? ${count}$`, 'm'),
    ),
  );
}

/** Runs a job through gRPC or REST and returns the answer in one shape. */
export const RUN_THROUGH = {
  async gRPC(workspace, { input, ...request }) {
    const inputJson = JSON.stringify(input);
    const answer = await workspace.caller().runJob({ maxWaitSeconds: 600, inputJson, ...request });
    const status = JobStatus[answer.status].replace('JOB_STATUS_', '').toLowerCase();
    return { ...answer, status, jobId: answer.jobId || undefined, reason: answer.reason || null };
  },
  async REST(workspace, request) {
    const answer = await workspace.api().call('POST', '/jobs', { maxWaitSeconds: 600, ...request });
    return { ...(answer.data ?? answer), http: answer.status };
  },
};
