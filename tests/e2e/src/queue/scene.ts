import { eventually } from '@karma-rpa/testkit';
import { job, jobBecomes, QUEUED, times } from '../jobs/scene.ts';

export const MAX_QUEUED = 30;
export const POOL = 'erp';

export function change(workspace, { clientId }, settings) {
  return workspace.api().ok('PATCH', `/clients/${clientId}`, settings);
}

/** An online member of the pool. */
export async function member(workspace, options = {}) {
  const machine = await workspace.machine(options);
  await change(workspace, machine, { labels: [POOL] });
  return machine;
}

export function members(workspace, count, options = {}) {
  return times(count, (index) => member(workspace, { via: index % 2, ...options }));
}

export function poolJob(capability, more = {}) {
  return { pool: POOL, capability, ...more };
}

export function setApproval(workspace, { clientId }, capability, approval) {
  return workspace.api().ok('PUT', `/clients/${clientId}/capabilities/${capability}/approval`, { approval });
}

export function queueEmpties(workspace) {
  return eventually(async () =>
    expect(await workspace.api().ok('GET', '/queue')).toMatchObject({ queued: 0, items: [] }),
  );
}

export const rejectAll = (job) => job.ack({ accepted: false, error: 'The ERP is closed.' });

/** Queues jobs whose inputs are these numbers, in their order, and returns their ids. */
export async function queueAll(workspace, request, numbers) {
  const jobIds = [];
  for (const n of numbers) {
    const order = { ...request, inputJson: `${n}`, idempotencyKey: `order-${n}`, queueSeconds: 600 };
    jobIds.push((await workspace.caller().dispatchJob(order)).jobId);
  }
  return jobIds;
}

export function waitsFor(workspace, jobId, reason, message = /./) {
  const waitingFor = { reason, message: expect.stringMatching(message) };
  return jobBecomes(workspace.caller(), jobId, { status: QUEUED, waitingFor });
}

export async function allSucceed(workspace, jobIds) {
  for (const jobId of jobIds)
    await jobBecomes(workspace.caller(), jobId, { success: true, waitingFor: undefined });
}

/** A refill that began before a change may rightly use the old policy. Refills take turns, so this waits them out. */
export async function outwaitRefills(workspace) {
  const absent = await workspace.machine();
  await change(workspace, absent, { paused: true });
  for (const caller of [workspace.caller(0), workspace.caller(1)])
    await caller.cancelJob((await caller.dispatchJob(job(absent, 'echo', { queueSeconds: 600 }))).jobId);
}

/** As in a move between gateways: the route names one that does not hold the socket, or again the one that does. */
export function swapGateway(stack, { clientId }, movingUntil) {
  return stack.sql(
    `UPDATE registry.connections n SET moving_until = $2,
       gateway_id = (SELECT id FROM registry.gateways WHERE id <> n.gateway_id)
     WHERE client_id = $1`,
    [clientId, movingUntil],
  );
}

export const transient = (attempt = 1) => ({
  success: false,
  failure: 'transient',
  attempt,
  error: 'No login.',
});

/** A machine's `onJob`: it accepts each job, and reports what `resultOf` gives for the offer, if anything. */
export const answering = (resultOf) => (offer, machine) => {
  offer.ack({ accepted: true });
  const result = resultOf(offer);
  if (result) void machine.finish(offer.jobId, result);
};
