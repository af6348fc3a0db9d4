import { randomUUID } from 'node:crypto';
import { sharedStack } from '@karma-rpa/testkit';
import { ACK_SECONDS, applied, goOffline, job, passTime, RUN_THROUGH, sendList } from './scene.ts';
import { ONE_OF_EACH } from './stacks.ts';

/** Each reason's HTTP status, and how to get a request that meets it. */
const REFUSALS = {
  client_not_found: [404, () => job({ clientId: randomUUID() }, 'echo')],
  client_not_active: [409, async (workspace) => job({ clientId: (await workspace.register()).id }, 'echo')],
  client_revoked: [
    409,
    async (workspace, machine) => {
      await workspace.api().ok('POST', `/clients/${machine.clientId}/revoke`);
      return job(machine, 'echo');
    },
  ],
  client_offline: [
    409,
    async (workspace, machine) => {
      await goOffline(workspace, machine);
      return job(machine, 'echo');
    },
  ],
  capability_not_found: [404, (_, machine) => job(machine, 'absent')],
  capability_not_approved: [
    403,
    async (workspace, machine) => {
      await workspace.api().ok('PATCH', '/workspace', { defaultApproval: 'blocked' });
      return job(machine, 'echo');
    },
  ],
  invalid_input: [400, (_, machine) => job(machine, 'echo', { input: 'x'.repeat(1024 * 1024) })],
  concurrency_limit: [
    429,
    async (workspace, machine) => {
      await workspace.caller().dispatchJob(job(machine, 'hold'));
      return job(machine, 'echo');
    },
  ],
  rate_limit: [
    429,
    async (workspace, machine) => {
      await workspace.api().ok('PATCH', '/workspace', { maxJobsPerHour: 1 });
      await workspace.caller().runJob(job(machine, 'echo'));
      return job(machine, 'echo');
    },
  ],
  idempotency_conflict: [
    409,
    async (workspace, machine) => {
      await workspace.caller().runJob(job(machine, 'echo', { idempotencyKey: 'k' }));
      return job(machine, 'echo', { idempotencyKey: 'k', input: 2 });
    },
  ],
};

const shared = sharedStack(ONE_OF_EACH);

const accept = async ({ ack }, machine) => {
  ack({ accepted: true });
  await applied(machine);
};
const finishWith = (fields) => (offer, machine) => machine.finish(offer.jobId, fields);
const onceAccepted = (act) => async (offer, machine) => {
  await accept(offer, machine);
  await act(machine);
};
const revoke = ({ clientId }) => shared.workspace.api().ok('POST', `/clients/${clientId}/revoke`);

// not_delivered needs a fault, and silence_timeout a job that nobody waits for. They have tests of their own.
const ENDINGS = [
  ['rejected', 'failed', false, ({ ack }) => ack({ accepted: false })],
  ['ack_timeout', 'failed', true, (_, machine) => passTime(shared.stack, machine, ACK_SECONDS)],
  [null, 'succeeded', true, finishWith({})],
  ['capability_failed', 'failed', true, finishWith({ success: false })],
  ['client_restarted', 'failed', true, onceAccepted((machine) => sendList(machine, []))],
  ['client_revoked', 'failed', true, onceAccepted(revoke)],
  ['result_too_large', 'failed', true, finishWith({ output: 'x'.repeat(4 * 1024 * 1024) })],
  ['result_invalid', 'failed', true, finishWith({ success: 1 })],
  ['wait_timeout', 'timed_out', true, onceAccepted((machine) => passTime(shared.stack, machine, 600))],
];

describe.each(Object.entries(RUN_THROUGH))('over %s', (door, run) => {
  test.each(Object.entries(REFUSALS))(
    '%s is a refusal that creates no job',
    async (reason, [http, arrange]) => {
      const { workspace } = shared;
      const machine = await workspace.machine();
      const request = await arrange(workspace, machine);
      const before = await workspace.caller().listJobs();

      const answer = await run(workspace, request);

      const mayHaveRun = reason === 'idempotency_conflict';
      expect(answer).toMatchObject({
        success: false,
        reason,
        mayHaveRun,
        error: expect.stringMatching(/\w/),
      });
      expect(answer).toMatchObject(door === 'REST' ? { http } : { status: 'failed' });
      expect(answer.jobId).toBeUndefined();
      expect(await workspace.caller().listJobs()).toEqual(before);
    },
  );

  test.each(ENDINGS)(
    'a job ends with reason %s, as %s, mayHaveRun %s',
    async (reason, status, mayHaveRun, end) => {
      const machine = await shared.workspace.machine();
      const running = run(shared.workspace, job(machine, 'mute'));
      const offer = await machine.offer();

      await end(offer, machine);

      const answer = await running;
      expect(answer).toMatchObject({ jobId: offer.jobId, status, reason, mayHaveRun, success: !reason });
      expect(Boolean(answer.error)).toBe(Boolean(reason));
      if (door === 'REST') expect(answer.http).toBe(200);
    },
  );

  test('a client id that is no id is not found', async () => {
    const answer = await run(shared.workspace, { clientId: "x'; --", capability: 'echo' });
    expect(answer).toMatchObject({ reason: 'client_not_found', mayHaveRun: false });
  });
});
